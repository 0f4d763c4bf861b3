"""The actions that anyone can take. Importing a module registers its actions."""

from vtt.rules.skysea.actions import attacks, braces, challenges, compels, equipment, maneuvers, moves
from vtt.rules.skysea.combat import dying, strike_first

__all__ = ["attacks", "braces", "challenges", "compels", "dying", "equipment", "maneuvers", "moves", "strike_first"]
