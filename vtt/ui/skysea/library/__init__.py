"""The library panel, and the editors and imports that add to it."""
