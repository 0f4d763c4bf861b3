"""Notes and handouts, and one search over the campaign."""
