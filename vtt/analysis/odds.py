"""Exact odds, found by running a command once for each way that its dice can fall.

Nothing here knows a rule: it only answers the engine's requests.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from heapq import heappop, heappush
from itertools import product
from math import prod

from vtt.engine import Choose, Command, Play, Reply, Request, Roll, drive, perform

Chooser = Callable[[Choose], str]
Faces = tuple[int, ...]
MOST_RUNS = 50_000


@dataclass
class Odds:
    """The chances of what a command leads to. With `unresolved`, each table sums to 1."""

    results: dict[str, dict[str | int, Fraction]] = field(default_factory=dict)
    losses: dict[str, dict[int, Fraction]] = field(default_factory=dict)
    unresolved: Fraction = Fraction(0)

    def life_loss(self, who: str) -> dict[int, Fraction]:
        lost = self.losses.get(who, {})
        spared = 1 - self.unresolved - sum(lost.values())
        return dict(sorted({**lost, **({0: spared} if spared else {})}.items()))


@cache
def falls(sides: Faces, reads: str) -> list[tuple[Faces, int]]:
    groups: dict[object, Faces] = {}
    ways: Counter[Faces] = Counter()
    for faces in product(*(range(1, n + 1) for n in sides)):
        read = max(faces) if reads == "highest" else sum(faces) if reads == "sum" else faces
        ways[groups.setdefault(read, faces)] += 1
    return list(ways.items())


def endings(play: Play, command: Command, choose: Chooser) -> Iterator[tuple[Play, Fraction]]:
    waiting: list[tuple[Fraction, tuple[Faces, ...]]] = [(Fraction(-1), ())]
    for _ in range(MOST_RUNS):
        if not waiting:
            return
        chance, given = heappop(waiting)
        taken: list[Faces] = []

        def answer(request: Request, given: tuple[Faces, ...] = given, taken: list[Faces] = taken) -> Reply:
            nonlocal chance
            if not isinstance(request, Roll):
                return choose(request)
            if len(taken) < len(given):
                taken.append(given[len(taken)])
                return taken[-1]
            sides = tuple(die.sides for die in request.dice)
            (first, ways), *others = falls(sides, request.reads)
            for faces, count in others:
                heappush(waiting, (chance * count / prod(sides), (*taken, faces)))
            chance = chance * ways / prod(sides)
            taken.append(first)
            return first

        trial = play.fork()
        drive(perform(trial, command), answer)
        yield trial, -chance


def exact_odds(play: Play, command: Command, choose: Chooser) -> Odds:
    results: dict[str, dict[str | int, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
    losses: dict[str, dict[int, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
    left = Fraction(1)
    for end, chance in endings(play, command, choose):
        left -= chance
        for key, value in end.results.items():
            results[key][value] += chance
        for who in play.scene.placements:
            if who in end.scene.placements and end.creature(who) is not play.creature(who):
                was, now = play.ruleset.face(play, who).life, play.ruleset.face(end, who).life
                if was and now and was.value > now.value:
                    losses[who][was.value - now.value] += chance
    return Odds(dict(results), dict(losses), left)
