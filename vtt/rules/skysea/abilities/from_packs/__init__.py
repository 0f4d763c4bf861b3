"""Abilities that a pack builds from parts."""
