"""Scenes made from the floor plans of Universal VTT maps."""
