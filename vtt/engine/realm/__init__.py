"""The realm as every layer reads it: its islands, the passing of days, and what the players know of it."""
