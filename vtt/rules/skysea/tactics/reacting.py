"""Which reactions the autopilot takes."""

from collections.abc import Sequence

from vtt.engine import Choose, Option, Play
from vtt.rules.skysea.sheet import sheet_of, stats
from vtt.rules.skysea.tactics.habits import follow_up
from vtt.rules.skysea.tactics.knowledge import known_to
from vtt.rules.skysea.tactics.sparring import WORTH, Footing, Outline, ranked
from vtt.rules.skysea.tactics.temperaments import temperament_of


def _worth_countering(play: Play, option: Option) -> bool:
    who, attacker = option.by or "", option.on
    temper = temperament_of(play, who)
    if option.cost == "free" or attacker is None or not temper.caution:
        return True
    view = known_to(play, who)
    if attacker not in view.scene.placements:
        return False
    foe = Outline.of(sheet_of(view, attacker), stats(view, attacker).armor)
    options = ranked(view, sheet_of(view, who), foe, Footing(0, 0))
    blow = next((worth for worth, bout in options if bout.act.deed == "melee" and not bout.act.options), 0)
    return blow > WORTH["guard"] * temper.defense


def react(play: Play, request: Choose, options: Sequence[Option]) -> Option | None:
    counter = next((option for option in options if option.offer == "counterattack"), None)
    if counter and _worth_countering(play, counter):
        return counter
    return follow_up(play, request, options)
