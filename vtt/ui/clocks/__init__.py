"""Clocks and triggers in the window: dials, the panel that lists them, and their forms."""
