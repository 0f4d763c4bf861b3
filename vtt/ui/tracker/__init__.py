"""The round and its creatures, along the top of the map."""
