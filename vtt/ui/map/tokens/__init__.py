"""Tokens on the map."""
