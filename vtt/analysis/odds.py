"""Exact odds, found by running a command once for each way that its dice can fall.

Nothing here knows a rule: it only answers the engine's requests. A paused rule can't be copied, so each branch
is run from the start. Rolls that the rule reads alike are one branch, and the likeliest branches go first.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from heapq import heappop, heappush
from math import prod

from vtt.engine import Answerer, Choose, Command, Play, Reply, Request, Roll, drive, perform

Chooser = Callable[[Choose], str]
Trial = Callable[[Answerer], Play]
"""Runs the same thing afresh, with these answers, and returns the table as it ends."""
Faces = tuple[int, ...]

MOST_RUNS = 20_000
NEGLIGIBLE = 1e-9
"""A chain with no end is cut where a branch is less likely than this."""


@dataclass(frozen=True)
class Odds:
    """The chances of what a command leads to."""

    results: dict[str, dict[str | int, Fraction]]
    """For each of `Play.results`, such as `outcome`, the chance of each value."""
    losses: dict[str, dict[int, Fraction]]
    """For each creature that may lose Life, the chance of each amount above 0."""
    unresolved: Fraction
    """The chance of the branches that were cut. Any other chance may be too low by at most this."""

    def life_loss(self, who: str) -> dict[int, Fraction]:
        """The chance of each amount that is possible, 0 too."""
        lost = self.losses.get(who, {})
        spared = 1 - self.unresolved - sum(lost.values())
        return {**({0: spared} if spared else {}), **dict(sorted(lost.items()))}

    def mean_loss(self, who: str) -> Fraction:
        return sum((loss * chance for loss, chance in self.losses.get(who, {}).items()), Fraction(0))


@lru_cache(maxsize=512)
def _falls(sides: Faces, reads: str, at_least: int) -> list[tuple[Faces, int]]:
    """One fall of the dice for each reading, with the number of falls that read the same."""
    falls: list[tuple[Faces, int]] = [((), 1)]
    for die in sides:
        merged: dict[object, tuple[Faces, int]] = {}
        for start, ways in falls:
            for face in range(1, die + 1):
                faces = (*start, face)
                reading = _reading(faces, reads, at_least)
                example, so_far = merged.get(reading, (faces, 0))
                merged[reading] = example, so_far + ways
        falls = list(merged.values())
    return falls


def _reading(faces: Faces, reads: str, at_least: int) -> object:
    if reads == "count":
        return sum(face >= at_least for face in faces)
    return max(faces) if reads == "highest" else sum(faces) if reads == "sum" else faces


class Reckoning:
    """The odds of a trial, worked out one run at a time so that a window can fit it between frames."""

    def __init__(self, start: Play, trial: Trial, choose: Chooser, most_runs: int = MOST_RUNS) -> None:
        self._start, self._trial, self._choose = start, trial, choose
        self._runs_left = most_runs
        self._waiting: list[tuple[float, tuple[Faces, ...], int, int]] = [(-1.0, (), 1, 1)]
        self._endings: Counter[tuple[tuple[tuple[str, str | int], ...], tuple[tuple[str, int], ...], int]] = Counter()
        self._rolls: list[Faces] = []
        self._rolled, self._ways, self._out_of = 0, 1, 1

    @classmethod
    def of(cls, play: Play, command: Command, choose: Chooser, most_runs: int = MOST_RUNS) -> "Reckoning":
        def trial(answerer: Answerer) -> Play:
            table = play.fork()
            drive(perform(table, command), answerer)
            return table

        return cls(play.fork(), trial, choose, most_runs)

    @property
    def finished(self) -> bool:
        return not (self._waiting and self._runs_left and -self._waiting[0][0] >= NEGLIGIBLE)

    def advance(self) -> None:
        """Follow the likeliest branch to an ending. Raises Refused if the rules don't allow the command."""
        _, given, self._ways, self._out_of = heappop(self._waiting)
        self._rolls, self._rolled = list(given), 0
        self._runs_left -= 1
        end = self._trial(self._answer)
        self._endings[tuple(end.results.items()), self._losses(end), self._out_of] += self._ways

    def _answer(self, request: Request) -> Reply:
        if not isinstance(request, Roll):
            return self._choose(request)
        if self._rolled == len(self._rolls):
            sides = tuple(die.sides for die in request.dice)
            *others, (faces, ways) = _falls(sides, request.reads, request.at_least)
            self._out_of *= prod(sides)
            for other, count in others:
                share = self._ways * count
                heappush(self._waiting, (-share / self._out_of, (*self._rolls, other), share, self._out_of))
            self._ways *= ways
            self._rolls.append(faces)
        self._rolled += 1
        return self._rolls[self._rolled - 1]

    def _losses(self, end: Play) -> tuple[tuple[str, int], ...]:
        start, after, losses = self._start, end.campaign.creatures, []
        for who, creature in start.campaign.creatures.items():
            now = after.get(who)
            if now is not creature and now and now.sheet and creature.sheet:
                loss = start.ruleset.life(start, who) - start.ruleset.life(end, who)
                if loss > 0:
                    losses.append((who, loss))
        return tuple(losses)

    def odds(self) -> Odds:
        """The odds so far."""
        results: dict[str, dict[str | int, Fraction]] = {}
        losses: dict[str, dict[int, Fraction]] = {}
        unresolved = Fraction(1)
        for (headlines, lost, out_of), ways in self._endings.items():
            chance = Fraction(ways, out_of)
            unresolved -= chance
            for key, value in headlines:
                values = results.setdefault(key, {})
                values[value] = values[value] + chance if value in values else chance
            for who, loss in lost:
                amounts = losses.setdefault(who, {})
                amounts[loss] = amounts[loss] + chance if loss in amounts else chance
        return Odds(results, losses, unresolved)

    def finish(self) -> Odds:
        while not self.finished:
            self.advance()
        return self.odds()


def declining(request: Choose) -> str:
    """Pass on every offer, and take the suggestion where one must choose."""
    return request.default


def exact_odds(play: Play, command: Command, choose: Chooser = declining, most_runs: int = MOST_RUNS) -> Odds:
    """A command's odds, with `choose` to answer its offers. Raises Refused if the rules don't allow it."""
    return Reckoning.of(play, command, choose, most_runs).finish()
