"""Making a hero by the book, and growing one with XP."""
