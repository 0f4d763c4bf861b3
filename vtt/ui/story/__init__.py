"""A scene's read-aloud text and its goal."""
