"""Skysea's own widgets: the sheet, the hero builder and the library."""
