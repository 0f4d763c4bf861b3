"""Combat: rounds and turns, attacks, damage, conditions and recovery."""
