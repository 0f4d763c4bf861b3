"""The files that go in and out of a campaign: heroes, scenes, foe lists, maps and JSON."""
