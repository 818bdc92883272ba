"""`census`, with its checkpoints and clusters."""
