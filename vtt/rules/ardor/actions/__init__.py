"""The actions that a character can take."""
