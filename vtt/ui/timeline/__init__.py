"""Looking back along the log, rewinding, and exporting it."""
