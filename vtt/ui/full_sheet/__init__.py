"""A creature's sheet as a full page, in words."""
