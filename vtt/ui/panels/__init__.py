"""The panels that every game shares."""
