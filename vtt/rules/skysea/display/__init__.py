"""What the map and the panels show of this game, and what the players may see."""
