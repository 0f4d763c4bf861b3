"""Several creatures at once: choosing them, and the bar and menu that act on them."""
