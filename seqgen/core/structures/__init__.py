"""Shapes of game that have a fast method. A game declares one, or consists of one."""
