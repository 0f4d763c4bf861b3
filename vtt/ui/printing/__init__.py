"""Character sheets, the foe list and the map on paper. It knows no game: see `sheet`."""
