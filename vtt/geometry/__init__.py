"""Outlines on the plan, and the span graph that is surveyed from them."""
