"""The welcome, and the guides that teach the program by playing it."""
