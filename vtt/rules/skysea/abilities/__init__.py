"""The abilities and techniques. Importing a module registers its behaviours, deeds and conditions."""

from vtt.rules.skysea.abilities import (
    arbiter,
    champion,
    implements,
    messenger,
    origins,
    sorcerer,
    talismans,
    techniques,
)
from vtt.rules.skysea.abilities.from_packs import behaviour

__all__ = [
    "arbiter",
    "behaviour",
    "champion",
    "implements",
    "messenger",
    "origins",
    "sorcerer",
    "talismans",
    "techniques",
]
