"""The entries of content packs, the bestiary, and the library that lists them."""
