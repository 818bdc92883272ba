"""From a move function's source to machine code, or the reason why not."""
