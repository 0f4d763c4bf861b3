"""Clocks and triggers in play: finding and ticking them, firing them, and putting them into words."""
