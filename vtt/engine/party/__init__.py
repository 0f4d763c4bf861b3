"""Goals, possessions, evenings and XP, which are the same in every game."""
