"""A character: the sheet, its ranks, and edits to it."""
