"""One player's own seat, as a phone has it: what is on offer, its forms, and each page in words."""
