"""Rolls: checks, ideals and lore, and the reactions that a roll opens."""
