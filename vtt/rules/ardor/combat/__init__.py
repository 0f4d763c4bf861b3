"""Conflicts: their rounds and turns, and recovery."""
