"""The players: who they are, the table-safe view, and their own screen."""
