"""The commands that edit a map, and the geometry behind each."""
