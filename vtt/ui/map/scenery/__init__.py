"""The land, and all that is built on it, as faces that can be painted at any tilt."""
