"""The lists and ready-made characters that ship with the game."""
