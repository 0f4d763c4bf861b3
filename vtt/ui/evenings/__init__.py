"""The campaign's panel: evenings and their recaps, goals, and possessions."""
