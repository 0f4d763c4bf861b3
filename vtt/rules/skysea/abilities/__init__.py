"""The abilities and techniques. Importing a module registers its behaviours, deeds and conditions."""

from vtt.rules.skysea.abilities import (
    arbiter,
    homebrew,
    implements,
    martial,
    messenger,
    origins,
    sorcerer,
    talismans,
    techniques,
)

__all__ = [
    "arbiter",
    "homebrew",
    "implements",
    "martial",
    "messenger",
    "origins",
    "sorcerer",
    "talismans",
    "techniques",
]
