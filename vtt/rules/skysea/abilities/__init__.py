"""The abilities and techniques. Importing a module registers its behaviours and deeds."""
