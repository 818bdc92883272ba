"""The back ends, the one list that chooses among them, and what a result rests on."""
