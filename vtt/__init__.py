"""Skysea, a virtual tabletop. Only the names in `__all__` are public: every submodule is private."""

from vtt.api import new_campaign, roll, roll_odds, run_scenarios, show_campaign
from vtt.errors import UserError

__all__ = ["UserError", "new_campaign", "roll", "roll_odds", "run_scenarios", "show_campaign"]
