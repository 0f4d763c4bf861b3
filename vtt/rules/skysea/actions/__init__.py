"""The actions that anyone can take. Importing a module registers its actions."""

from vtt.rules.skysea.actions import attacks, braces, challenges, compels, equipment, maneuvers, moves  # noqa: F401
from vtt.rules.skysea.combat import dying, strike_first  # noqa: F401
