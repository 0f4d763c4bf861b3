"""What a screen reader is told of the maps and of play. Only `start` is imported while there is none."""
