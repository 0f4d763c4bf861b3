"""What each word of an ability's `when` means."""

from collections.abc import Callable

from vtt.engine import Play
from vtt.rules.skysea.character.sheet import sheet_of, stats
from vtt.rules.skysea.combat.state import find
from vtt.rules.skysea.combat.turns import has_moved
from vtt.rules.skysea.content.ability_schema import Circumstance
from vtt.rules.skysea.space.range import airborne, covers, friends_of, on_high, within


def _wounded(play: Play, who: str) -> bool:
    return sheet_of(play, who).life < stats(play, who).most["life"]


def _ally_near(play: Play, who: str) -> bool:
    return any(within(play, who, friend, 1) for friend in friends_of(play, who))


_OF_OWNER: dict[Circumstance, Callable[[Play, str], object]] = {
    "flying": lambda play, who: airborne(play, play.place(who)),
    "in-threshold": lambda play, who: play.place(who).threshold,
    "in-cover": covers,
    "standing-fast": lambda play, who: find(play, "standing-fast", who),
    "wind": lambda play, who: find(play, "wind", who),
    "wounded": _wounded,
    "unhurt": lambda play, who: not _wounded(play, who),
    "hands-free": lambda play, who: stats(play, who).free_hands == 2,
    "shield": lambda play, who: stats(play, who).shield,
    "no-heavy-armor": lambda play, who: not stats(play, who).heavy,
    "moved": has_moved,
    "ally-near": _ally_near,
    "alone": lambda play, who: not _ally_near(play, who),
    "holding": lambda play, who: find(play, "held", by=who) or find(play, "grip", by=who),
    "held": lambda play, who: find(play, "held", who),
}
_OF_BOTH: dict[Circumstance, Callable[[Play, str, str], object]] = {
    "on-high": on_high,
    "below": lambda play, who, other: on_high(play, other, who),
    "hidden": lambda play, who, other: (
        play.in_ambush(who) or find(play, "hidden", who, None if other == who else other)
    ),
    "target-held": lambda play, who, other: find(play, "held", other) or find(play, "grip", other, who),
    "target-wounded": lambda play, who, other: _wounded(play, other),
    "target-unguarded": lambda play, who, other: not sheet_of(play, other).guard,
    "target-flying": lambda play, who, other: airborne(play, play.place(other)),
    "target-spellbound": lambda play, who, other: find(play, "spellbound", other),
}


def unmet(play: Play, when: tuple[Circumstance, ...], who: str, other: str) -> Circumstance | None:
    """The first circumstance that doesn't hold. With no target, `other` is the owner."""
    for word in when:
        if not (_OF_OWNER[word](play, who) if word in _OF_OWNER else _OF_BOTH[word](play, who, other)):
            return word
    return None
