"""What a game is: positions, spaces, structures, measures, the budget and the registry."""
