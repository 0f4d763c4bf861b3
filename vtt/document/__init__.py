"""The open campaign: commands in, changes out."""
