"""The bestiary, the ready heroes, and how this game is written in packs and spreadsheets."""
