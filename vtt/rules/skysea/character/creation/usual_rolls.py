"""The rolls that a hero will often make, to judge a build by."""

from vtt.rules.skysea.character.sheet import Stats
from vtt.rules.skysea.terms import ACTION_DICE, ActionDie

_PAIRS: dict[str, tuple[ActionDie, ...]] = {"Attack from on high or hiding": ("attack", "maneuver")}
_PAIRS_BY_ABILITY: dict[str, tuple[ActionDie, ...]] = {
    "mighty-blow": ("attack", "brace"),
    "protective-coloration": ("maneuver", "compel"),
    "sticky-skin": ("brace", "compel"),
    "iron-orb": ("brace", "compel"),
}


def usual_rolls(stats: Stats) -> dict[str, tuple[ActionDie, ...]]:
    """The usual rolls by name, each with the dice of which the best counts."""
    single: dict[str, tuple[ActionDie, ...]] = {die.title(): (die,) for die in ACTION_DICE}
    return single | _PAIRS | {a.name: _PAIRS_BY_ABILITY[a.id] for a in stats.abilities if a.id in _PAIRS_BY_ABILITY}
