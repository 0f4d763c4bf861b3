"""The Realm mode: the islands round the cyclone, for the window, the players' screen and phones."""
