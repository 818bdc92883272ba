"""`solve`: single positions and sums."""
