"""Skysea, a virtual tabletop. Names that are not listed here are private."""
