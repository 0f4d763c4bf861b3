"""A character: the sheet, armaments, creation and advancement."""
