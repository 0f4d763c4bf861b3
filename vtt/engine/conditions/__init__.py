"""Conditions that work, in any game. docs/improvising.md has their rules."""
