"""The campaign file: its tables, history, lock, migrations and backups."""
