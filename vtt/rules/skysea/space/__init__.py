"""Spans: range, height, movement and falling."""
