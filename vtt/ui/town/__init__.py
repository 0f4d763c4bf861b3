"""The town in the window."""
