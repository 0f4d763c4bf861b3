"""Rolls: pools, the aspects that add to them, and reactions."""
