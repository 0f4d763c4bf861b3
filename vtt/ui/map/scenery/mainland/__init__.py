"""How a mainland looks: its pieces, and the country round its spans."""
