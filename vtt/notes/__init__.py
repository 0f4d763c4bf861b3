"""What a note's text means: its links, dice and Markdown. Nothing here draws it."""
