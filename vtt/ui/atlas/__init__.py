"""The campaign's scenes: the list of them, imports and exports, travel, and the realm view."""
