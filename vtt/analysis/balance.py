"""More or fewer foes, for a fight of the wanted difficulty."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from random import Random
from typing import ClassVar, NamedTuple

from vtt.analysis.fight import FightTally
from vtt.analysis.forecast import starting_table
from vtt.engine import Command, Giver, Play, Refusal
from vtt.engine.branches import at_random, trial_of
from vtt.engine.commands.autopilot import tactics_of
from vtt.engine.commands.creatures import RemoveCreature, add_creature
from vtt.engine.reveal import copy_is_unseen
from vtt.words import capitalised, unnumbered

DIFFICULTIES = {"easy": 0.95, "fair": 0.8, "hard": 0.6, "deadly": 0.35}
"""The share of fights that the heroes win."""
MOST_ADDED = 24
TRIAL_RUNS = 200
_NEAR_ENOUGH = 0.04


class Rebalance(Command):
    """Add a copy beside each foe of `more`, and take those of `fewer` off the map."""

    tag: ClassVar[str] = "rebalance"
    given_by: ClassVar[Giver] = "gm"
    more: tuple[str, ...] = ()
    fewer: tuple[str, ...] = ()

    def label(self, play: Play) -> str:
        changes = [
            f"{verb} " + ", ".join(f"{count} {kind}" for kind, count in kinds.items())
            for verb, foes in (("add", self.more), ("remove", self.fewer))
            if (kinds := Counter(unnumbered(play.name(who)) for who in foes))
        ]
        text = "; ".join(changes) or "leave it as it is"
        return capitalised(text)

    def barred(self, play: Play) -> Refusal | None:
        gone = any(who not in play.scene.placements for who in (*self.more, *self.fewer))
        return Refusal("One of these foes has left the scene.", waivable=False) if gone else None

    async def run(self, play: Play) -> None:
        for who in self.more:
            place = play.place(who)
            spot = place.spot.but(at=None, threshold=None)
            unseen = copy_is_unseen(play, place, spot.span)
            added = add_creature(play, play.creature(who), spot, place.stance, unseen=unseen)
            play.ruleset.effects.join(play, added)
        for who in self.fewer:
            await RemoveCreature(who=who).run(play)

    def applied(self, play: Play) -> Play:
        return trial_of(play, self)(at_random(Random(0)))


class Proposal(NamedTuple):
    change: Rebalance
    tally: FightTally


def _kinds(play: Play) -> list[list[str]]:
    """The foes on their feet by kind: the rank and file first, and in each kind the least hurt first."""
    kinds: dict[str, list[str]] = {}
    for creature in play.present():
        if creature.side == "foes" and tactics_of(play).fate(play, creature.id) == "up":
            kinds.setdefault(unnumbered(creature.name), []).append(creature.id)
    life = play.ruleset.life
    ranked = [sorted(kind, key=lambda who: -life(play, who)) for kind in kinds.values()]
    return sorted(ranked, key=lambda kind: (-len(kind), life(play, kind[0])))


def _ladder(kinds: list[list[str]], harder: bool) -> list[Rebalance]:
    """Ever larger changes that keep the mix of the fight. A leader is neither copied nor removed while others are."""
    if harder:
        common = [kind for kind in kinds if len(kind) > 1] or kinds[: max(1, len(kinds) - 1)]
        order = tuple(islice(cycle(kind[0] for kind in common), MOST_ADDED))
        return [Rebalance(more=order[:count]) for count in range(len(order) + 1)]
    left, gone = [list(kind) for kind in kinds], list[str]()
    while sum(map(len, left)) > 1:
        gone.append(max(left, key=len).pop())
    return [Rebalance(fewer=tuple(gone[:count])) for count in range(len(gone) + 1)]


def _one_more(kinds: list[list[str]], change: Rebalance, harder: bool) -> Iterator[Rebalance]:
    """The same change with one more foe of each kind in turn, for a finer step than the ladder's."""
    for kind in kinds[:4]:
        left = [who for who in kind if who not in change.fewer]
        if harder:
            yield change.but(more=(*change.more, kind[0]))
        elif left:
            yield change.but(fewer=(*change.fewer, left[-1]))


def balance(play: Play, target: float, weigh: Callable[[Play], FightTally]) -> Proposal:
    """The change, of those tried, that comes nearest to the heroes winning the target share of fights.

    `weigh` forecasts a table. Each is just what a forecast would start from, once that change was made to `play`.
    """
    tried: dict[Rebalance, FightTally] = {}

    def miss(change: Rebalance) -> float:
        if change not in tried:
            tried[change] = weigh(starting_table(change.applied(play)))
        return tried[change].share() - target

    if abs(miss(Rebalance())) > _NEAR_ENOUGH:
        kinds, harder = _kinds(starting_table(play)), miss(Rebalance()) > 0
        ladder = _ladder(kinds, harder)
        # Small changes are the likely ones and the quickest to play, so stride outward before halving.
        short, past = 0, None
        while (past or len(ladder)) - short > 1:
            rung = (short + past) // 2 if past else min(max(1, 2 * short), len(ladder) - 1)
            short, past = (rung, past) if (miss(ladder[rung]) > 0) == harder else (short, rung)
        for change in _one_more(kinds, ladder[short], harder) if past else ():
            if min(abs(miss(each)) for each in tried) > _NEAR_ENOUGH:
                miss(change)
    best = min(tried, key=lambda change: (round(abs(miss(change)), 2), len(change.more) + len(change.fewer)))
    return Proposal(best, tried[best])
