"""The campaign between scenes: its calendar, islands, vessels and travel, and the list of scenes."""
