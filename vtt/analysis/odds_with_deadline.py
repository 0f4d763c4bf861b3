"""Odds for someone who is waiting: exact where that is quick enough, and from seeded tries where it is not."""

from collections.abc import Callable
from itertools import islice
from random import Random
from typing import Protocol, TypeVar

from vtt.engine.advice import Calculation
from vtt.engine.branches import Chooser, Ending, Trial, at_random, branches

MOST_RUNS = 800
TRIES = 200
_GIVE_UP_AFTER = 150
"""Runs, if none has reached an ending by then."""
_CLOSE_ENOUGH = 0.995


class _Adds(Protocol):
    def add(self, end: Ending) -> None: ...


A = TypeVar("A", bound=_Adds)


def add_up(trial: Trial, choose: Chooser, blank: Callable[[], A]) -> Calculation[tuple[A, bool]]:
    """The sum of a trial's endings, and whether they are only tries."""
    total, covered = blank(), 0.0
    for runs, end in enumerate(islice(branches(trial, choose), MOST_RUNS)):
        if end:
            total.add(end)
            covered += end.ways / end.out_of
        elif runs > _GIVE_UP_AFTER and not covered:
            break
        yield
    if covered >= _CLOSE_ENOUGH:
        return total, False
    total = blank()
    for number in range(TRIES):
        # Two answers that are compared meet the same dice, so that their difference is not lost in the noise.
        total.add(Ending(trial(at_random(Random(number), choose)), 1, TRIES))
        yield
    return total, True
