"""The offers that the autopilot takes by habit, with no need to weigh them."""

from collections.abc import Sequence

from vtt.engine import Choose, Option, Play
from vtt.rules.skysea.character.armaments import melee_arms
from vtt.rules.skysea.character.sheet import sheet_of, stats
from vtt.rules.skysea.content import catalog
from vtt.rules.skysea.content.schema import Arm

_NEVER = frozenset({"counterattack", "untether", "invoke"})


def _after_grab(play: Play, options: Sequence[Option], pushes: bool) -> Option:
    """A wrestler holds, and someone quicker with a blade stabs, unless there is an edge or a gate to push at."""
    who, offered = options[0].by or "", {option.offer: option for option in reversed(options)}
    dice, blade = stats(play, who).dice, "blunted" not in melee_arms(play, who, close=True)[0].properties
    liking = ("close-attack", "hold") if blade and dice["attack"] > dice["brace"] else ("hold", "shove")
    return next((offered[offer] for offer in (("shove",) if pushes else liking) if offer in offered), options[0])


def follow_up(play: Play, request: Choose, options: Sequence[Option], *, pushes: bool = False) -> Option | None:
    """Whatever could change the result is taken, apart from a few offers that are seldom worth their price."""
    options = [option for option in options if option.matters and option.offer not in _NEVER]
    if not options:
        return None
    if request.about == "grabbed":
        return _after_grab(play, options, pushes)
    if options[0].offer == "blade-hook":
        arm = catalog.find(play.campaign, Arm, options[0].variant)
        return options[0] if arm and stats(play, options[0].by or "").dice["brace"] + 2 * arm.guard >= 10 else None
    if request.about == "strike-first":
        spare = sheet_of(play, options[0].by or "").awareness > 0
        return next((option for option in options if option.variant == "awareness" and spare), options[0])
    return options[0]
