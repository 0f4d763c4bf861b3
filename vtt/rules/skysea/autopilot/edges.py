"""What a successful Shove is worth beyond the Guard that it takes: a fall, or a gate forced."""

from vtt.engine import Play
from vtt.model import Spot
from vtt.rules.skysea.autopilot.routes import node_of, ways_of
from vtt.rules.skysea.character.sheet import sheet_of, stats
from vtt.rules.skysea.combat.damage import NOBODY_DIES
from vtt.rules.skysea.space.falling import drop_to, edges, lands_softly
from vtt.rules.skysea.space.movement import flies
from vtt.rules.skysea.space.range import friends_of

DROP = 2.0
"""What dropping a creature is worth, on top of the Life that it loses."""
_GATE = 1.5
_UNRESCUED = 0.6
"""Friends haul back most who plunge, though each try costs them a turn."""


def _harm(play: Play, who: str, to: Spot) -> float:
    sheet, drop = sheet_of(play, who), drop_to(play, who, to)
    if drop is None:
        slips = 2 / stats(play, who).dice["maneuver"]
        return 0 if play.house_rule(NOBODY_DIES) else slips * _UNRESCUED * (sheet.life + sheet.guard / 2 + DROP)
    if lands_softly(play, who):
        return 0
    return sheet.life + DROP if drop >= sheet.life else 1.5 * drop


def worst_edge(play: Play, who: str) -> tuple[float, Spot | None]:
    """Where being pushed over would harm a creature most, and how much, in points of Life."""
    if "unshakable" in stats(play, who).gifts or flies(play, who):
        return 0, None
    place, known = play.place(who), ways_of(play, who).edges
    if (node := node_of(place)) not in known:
        known[node] = edges(play, who)
    return max(((_harm(play, who, to), to) for to in known[node]), key=lambda each: each[0], default=(0, None))


def push_worth(play: Play, who: str) -> float:
    """What a successful Shove on a creature gains, to the nearest half, so that there are fewer scores to keep."""
    shields = play.place(who).threshold and friends_of(play, who)
    return round(2 * (worst_edge(play, who)[0] + _GATE * bool(shields))) / 2
