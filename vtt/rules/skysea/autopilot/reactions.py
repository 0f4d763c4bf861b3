"""Which reactions the autopilot takes."""

from collections.abc import Sequence

from vtt.engine import Choose, Option, Play
from vtt.rules.skysea.autopilot.knowledge import known_to
from vtt.rules.skysea.autopilot.scoring import WORTH, Outline, Stances, ranked
from vtt.rules.skysea.autopilot.temperaments import temperament_of
from vtt.rules.skysea.autopilot.usual_reactions import follow_up
from vtt.rules.skysea.character.sheet import sheet_of, stats


def _worth_countering(play: Play, option: Option) -> bool:
    who, attacker = option.by or "", option.on
    temper = temperament_of(play, who)
    if option.cost == "free" or attacker is None or not temper.caution:
        return True
    view = known_to(play, who)
    if attacker not in view.scene.placements:
        return False
    foe = Outline.of(sheet_of(view, attacker), stats(view, attacker).armor)
    options = ranked(view, sheet_of(view, who), foe, Stances(0, 0))
    blow = next((worth for worth, each in options if each.act.action == "melee" and not each.act.options), 0)
    return blow > WORTH["guard"] * temper.defense


def react(play: Play, request: Choose, options: Sequence[Option]) -> Option | None:
    counter = next((option for option in options if option.offer == "counterattack"), None)
    if counter and _worth_countering(play, counter):
        return counter
    return follow_up(play, request, options)
