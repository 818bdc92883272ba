"""Numbers as typed, files, the machine, progress and arithmetic. Nothing here knows of games."""
