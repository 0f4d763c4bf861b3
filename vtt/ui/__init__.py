"""The window, and all that decodes or paints a picture."""
