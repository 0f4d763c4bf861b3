"""The hero builder."""
