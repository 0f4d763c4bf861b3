"""The side view."""
