"""Ardor's own widgets: the sheet, the pool builder, conflicts and the cast."""
