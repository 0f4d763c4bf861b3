"""The actions that anyone can take. Importing a module registers its deeds."""

from vtt.rules.skysea.deeds import braces, challenges, compels, gear, maneuvers, moving, striking

__all__ = ["braces", "challenges", "compels", "gear", "maneuvers", "moving", "striking"]
