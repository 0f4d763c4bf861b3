"""Pointer and keyboard input on the map: tools, token moves and drops."""
