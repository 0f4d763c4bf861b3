"""The campaign between scenes: its calendar, travel, and the list of scenes."""
