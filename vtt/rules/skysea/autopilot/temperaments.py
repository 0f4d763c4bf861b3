"""The five ways in which the autopilot plays."""

from typing import NamedTuple

from vtt.engine import Play, Topic
from vtt.rules.skysea.character.armaments import shoots
from vtt.rules.skysea.character.sheet import sheet_of, stats


class Temperament(NamedTuple):
    """Tastes, in the unit of the scoring: 1 is a point of Life."""

    topic: Topic
    caution: float
    """What a creature gives up to have one enemy fewer in reach."""
    defense: float
    """How much a creature makes of guarding itself, against attacking."""
    runs: bool = False
    """The creature runs at an enemy who is far off, where others walk and keep their Guard."""
    climbs: bool = False
    hides: bool = False
    holds: bool = False
    flees: bool = False


BRUTE = Temperament(Topic("brute", "Brute", "Runs at the nearest enemy and hits as hard as it can."), 0, 0.6, runs=True)
SKIRMISHER = Temperament(
    Topic("skirmisher", "Skirmisher", "Picks on the weakest, keeps out of crowds, and strikes from cover or above."),
    0.06,
    1,
    hides=True,
)
ARCHER = Temperament(
    Topic("archer", "Archer", "Takes high ground, shoots, and steps away from whoever comes close."),
    0.25,
    0.8,
    climbs=True,
    hides=True,
)
GUARDIAN = Temperament(
    Topic("guardian", "Guardian", "Holds a gate or its ground, stands fast, and lets the enemy come."),
    0.03,
    1.2,
    holds=True,
)
COWARD = Temperament(
    Topic("coward", "Coward", "Keeps its distance. Hurt or left alone, it runs, and gives up when cornered."),
    0.35,
    1.2,
    hides=True,
    flees=True,
)
TEMPERAMENTS = {each.topic.id: each for each in (BRUTE, SKIRMISHER, ARCHER, GUARDIAN, COWARD)}


def temperament_of(play: Play, who: str) -> Temperament:
    """A creature's own temperament; or else the one that its arms, its place and its wits suggest."""
    creature = play.creature(who)
    if creature.temperament in TEMPERAMENTS:
        return TEMPERAMENTS[creature.temperament]
    if any(shoots(arm) for arm in stats(play, who).held):
        return ARCHER
    if play.place(who).threshold:
        return GUARDIAN
    return SKIRMISHER if creature.side == "heroes" or sheet_of(play, who).intellect > 1 else BRUTE
