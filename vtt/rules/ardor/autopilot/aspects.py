"""The aspects and injuries that any table would agree bear on a roll. The rest are left to the table."""

from collections.abc import Iterator

from vtt.engine import Play
from vtt.rules.ardor.character.sheet import Injury, key, sheet_of
from vtt.rules.ardor.content.catalog import book, sample_maneuver, skill_of
from vtt.rules.ardor.rolls.aspects import HIGH_GROUND, Ref, find
from vtt.rules.ardor.rolls.chances import MOST_SUCCESSES, Threat, mean_successes
from vtt.rules.ardor.rolls.pool import Choices, pool_of, use_of, used_as

_WORTH_AN_INVOKE = 0.2
"""The successes that a point of Ardor must be likely to add."""


def _hinders(play: Play, injury: Injury, skill: str) -> bool:
    """An example injury says what it hinders. Any other hinders fighting and running, or else talking."""
    sample = next((each for each in book().injuries if key(each.name) == key(injury.name)), None)
    if sample and sample.harm == "body":
        return skill in sample.hinders
    groups = ("social",) if injury.harm == "mind" else ("combat", "movement")
    return skill_of(play, skill).group in groups


def _setbacks(play: Play, who: str, choices: Choices) -> Iterator[Ref]:
    """What is in a character's way when they roll this pool."""
    sheet = sheet_of(play, who)
    for injury in sheet.injuries:
        if _hinders(play, injury, choices.skill):
            yield Ref(section="injuries", holder=who, name=injury.name)
    for aspect in sheet.aspects:
        sample = sample_maneuver(aspect.name)
        if aspect.temporary and sample and skill_of(play, choices.skill).group in sample.hinders:
            yield Ref(section="aspects", holder=who, name=aspect.name)


def endured(play: Play, who: str, choices: Choices) -> Choices:
    """The pool with the gravest penalty that bears on it, if that takes a die."""
    tries = [used_as(choices, ref, "endure") for ref in _setbacks(play, who, choices) if not use_of(choices, ref)]
    biting = [(pool.penalty.rank, each) for each in tries if (pool := pool_of(play, who, each)).earns and pool.penalty]
    return max(biting, key=lambda pair: pair[0])[1] if biting else choices


def _advantages(play: Play, who: str, target: str | None, skill: str) -> Iterator[Ref]:
    """One's own strengths and edges, higher ground, and the target's injuries and setbacks. None of it is secret."""
    for aspect in sheet_of(play, who).aspects:
        sample = sample_maneuver(aspect.name)
        if skill in aspect.skills or (aspect.temporary and sample and sample.on == "friend"):
            yield Ref(section="aspects", holder=who, name=aspect.name)
    if target is None:
        return
    talking, theirs = skill_of(play, skill).group == "social", sheet_of(play, target)
    for injury in theirs.injuries:
        if (injury.harm == "mind") == talking:
            yield Ref(section="injuries", holder=target, name=injury.name)
    for aspect in theirs.aspects:
        if aspect.temporary and (sample := sample_maneuver(aspect.name)) and sample.on == "foe":
            yield Ref(section="aspects", holder=target, name=aspect.name)
    height = Ref(section="scene", holder=play.place(who).span, name=HIGH_GROUND)
    if not talking and play.elevation(who) > play.elevation(target) and find(play, height):
        yield height


def invoked(play: Play, who: str, target: str | None, choices: Choices, most: int = MOST_SUCCESSES) -> Choices:
    """The pool with the best paid invoke, if one is worth its Ardor. Only `most` successes make a difference."""

    def worth(pool: Choices) -> float:
        return mean_successes(Threat(pool_of(play, who, pool).sides, most=most))

    unused = (ref for ref in _advantages(play, who, target, choices.skill) if not use_of(choices, ref))
    best = max((used_as(choices, ref, "invoke") for ref in unused), key=worth, default=choices)
    return best if worth(best) - worth(choices) >= _WORTH_AN_INVOKE else choices
