"""The File menu, and all that keeps a campaign safe in the window."""
