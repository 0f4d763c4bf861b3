"""Odds on the action bar, the strip and the map; the autopilot; and the forecast."""
