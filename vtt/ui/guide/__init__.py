"""A few hints that teach the program by playing it."""
