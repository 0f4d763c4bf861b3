"""The abilities and techniques. Importing a module registers its behaviours, actions and conditions."""

from vtt.rules.skysea.abilities import (  # noqa: F401
    arbiter,
    champion,
    implements,
    mastermind,
    messenger,
    origins,
    sorcerer,
    talismans,
    techniques,
    wanderer,
)
from vtt.rules.skysea.abilities.from_packs import behaviour  # noqa: F401
