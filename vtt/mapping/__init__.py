"""Span geometry, map edits and the island generator."""
