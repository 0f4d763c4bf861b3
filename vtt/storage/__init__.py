"""The campaign file, backups, packs and importers."""
