"""Quick chances of one pool against another, for choices that are made in the middle of a roll."""

from functools import lru_cache
from math import prod
from typing import NamedTuple

from vtt.rules.ardor.character.ranks import USUAL_TARGET

MOST_SUCCESSES = 3
TIES_TO_REACTOR = "ties-to-reactor"


class Threat(NamedTuple):
    """A pool that is about to be rolled against someone."""

    sides: tuple[int, ...]
    target: int = USUAL_TARGET
    bonus: int = 0
    """What is added to each die."""
    most: int = MOST_SUCCESSES
    """The successes that make a difference: a maneuver needs only one."""


@lru_cache(maxsize=4096)
def _unopposed(threat: Threat) -> float:
    shares = [1.0] + [0.0] * threat.most
    for sides in threat.sides:
        reaches = min(1, max(0, (sides + threat.bonus - threat.target + 1) / sides))
        after = [share * (1 - reaches) for share in shares]
        for count, share in enumerate(shares):
            after[min(count + 1, threat.most)] += share * reaches
        shares = after
    return sum(count * share for count, share in enumerate(shares))


@lru_cache(maxsize=4096)
def mean_successes(threat: Threat, reaction: tuple[int, ...] = (), edge: int = 0) -> float:
    """The successes to expect, against a reaction's dice if there are any. `edge` is added to the highest of those."""
    if not reaction:
        return _unopposed(threat)

    def at_most(face: int) -> float:
        return prod(min(1, face / sides) for sides in reaction)

    return sum(
        (at_most(face) - at_most(face - 1)) * _unopposed(threat._replace(target=face + edge))
        for face in range(1, max(reaction) + 1)
    )


def spoils(threat: Threat, reaction: tuple[int, ...], edge: int = 0) -> bool:
    """Whether reacting leaves the threat worse off. Small dice don't: they lower the target."""
    return mean_successes(threat, reaction, edge) < mean_successes(threat) - 1e-9
