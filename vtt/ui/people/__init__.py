"""People in the window: the count, the list, and their menus and dialogs."""
