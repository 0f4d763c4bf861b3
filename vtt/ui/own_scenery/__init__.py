"""The GM's own scenery: pieces from pictures, roads, lettering, and the pen."""
