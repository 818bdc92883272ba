"""Where computed terms meet a reference."""
