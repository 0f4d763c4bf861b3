"""The actions that anyone can take. Importing a module registers its actions."""

from vtt.rules.skysea.actions import attacks, braces, challenges, compels, equipment, maneuvers, moves

__all__ = ["attacks", "braces", "challenges", "compels", "equipment", "maneuvers", "moves"]
