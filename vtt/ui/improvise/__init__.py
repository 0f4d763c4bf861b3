"""What the GM makes up in play: conditions, challenges, and additions to a roll."""
