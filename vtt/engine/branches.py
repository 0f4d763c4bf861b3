"""Every way that the dice of an action can fall, found by answering its requests.

A paused rule can't be copied, so each branch is run from the start. Falls that a roll `reads` alike are one branch,
and branches that the rule has since read alike (`Roll.read_as`) are merged before their next roll.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import lru_cache
from math import prod
from random import Random
from typing import NamedTuple

from vtt.engine.command import Command, drive, perform
from vtt.engine.play import Play
from vtt.engine.requests import Answerer, Choose, Reply, Request, Roll

Chooser = Callable[[Choose], str]
Trial = Callable[[Answerer], Play]
"""A function that runs an action afresh, with these answers, and returns the table as it ends."""
Faces = tuple[int, ...]

NEGLIGIBLE = 10**9
"""A chain with no end is cut where a branch has less than one chance in so many."""


class Ending(NamedTuple):
    """The table after an action, and its chance: `ways` out of `out_of`."""

    play: Play
    ways: int
    out_of: int


class _Branch(NamedTuple):
    rolled: tuple[Faces, ...]
    ways: int
    out_of: int


def declining(request: Choose) -> str:
    """Pass on every offer, and take the suggestion where one must choose."""
    return request.default


def at_random(random: Random, choose: Chooser = declining) -> Answerer:
    """Follows one branch, as the dice fall."""
    return lambda request: request.at_random(random) if isinstance(request, Roll) else choose(request)


def trial_of(play: Play, command: Command) -> Trial:
    start, allowed = play.fork(), command.barred(play) is None

    def trial(answerer: Answerer) -> Play:
        table = start.fork()
        drive(perform(table, command, allowed=allowed), answerer)
        return table

    return trial


def _reading(faces: Faces, reads: str, at_least: int) -> object:
    if reads == "count":
        return sum(face >= at_least for face in faces)
    return max(faces) if reads == "highest" else sum(faces) if reads == "sum" else faces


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


class _Paused(Exception):
    """A run has come to a roll that its branch has no faces for."""


class _Replay:
    """Answers a run with one branch's faces."""

    def __init__(self, rolled: tuple[Faces, ...], choose: Chooser) -> None:
        self.rolled, self.choose = rolled, choose
        self.rolls: list[Roll] = []
        self.choices: list[str] = []

    def __call__(self, request: Request) -> Reply:
        if not isinstance(request, Roll):
            self.choices.append(self.choose(request))
            return self.choices[-1]
        self.rolls.append(request)
        if len(self.rolls) > len(self.rolled):
            raise _Paused
        return self.rolled[len(self.rolls) - 1]

    def memory(self) -> Hashable:
        """All that the rest of the run can depend on."""
        read = [tuple(roll.readings) or faces for roll, faces in zip(self.rolls, self.rolled, strict=False)]
        return (*read, *self.choices, *[(roll.by, roll.dice, bool(roll.readings)) for roll in self.rolls])


def _after(branch: _Branch, roll: Roll) -> Iterator[_Branch]:
    sides = tuple(die.sides for die in roll.dice)
    out_of = branch.out_of * prod(sides)
    for faces, ways in _falls(sides, roll.reads, roll.at_least):
        yield _Branch((*branch.rolled, faces), branch.ways * ways, out_of)


def branches(trial: Trial, choose: Chooser) -> Iterator[Ending | None]:
    """One item for each run, the shortest first: its ending, or None when it led to another roll.

    Stop at any point: the chances of the endings so far are exact, and what they lack of 1 is unresolved.
    """
    level: Iterator[_Branch] | None = iter([_Branch((), 1, 1)])
    while level is not None:
        paused: dict[Hashable, tuple[_Branch, Roll]] = {}
        for branch in level:
            replay, end = _Replay(branch.rolled, choose), None
            with suppress(_Paused):
                end = Ending(trial(replay), branch.ways, branch.out_of)
            if end is None:
                memory = replay.memory()
                alike = paused[memory][0] if memory in paused else branch._replace(ways=0)
                paused[memory] = alike._replace(ways=alike.ways + branch.ways), replay.rolls[-1]
            yield end
        likely = [each for each in paused.values() if each[0].ways * NEGLIGIBLE >= each[0].out_of]
        likely.sort(key=lambda each: -each[0].ways / each[0].out_of)
        level = (after for branch, roll in likely for after in _after(branch, roll)) if likely else None
