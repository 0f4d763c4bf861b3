"""Odds, search and forecast, for any ruleset."""
