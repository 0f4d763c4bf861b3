"""People: who they follow, how they are saved or lost, and what the players know of them."""
