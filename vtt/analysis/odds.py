"""Exact odds of what a command leads to. Nothing here knows a rule: it only answers the engine's requests."""

from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from math import lcm
from typing import TypeVar

from vtt.engine import Answerer, Choose, Command, Play, drive, perform
from vtt.engine.branches import Chooser, Ending, Trial, branches, declining, trial_of
from vtt.engine.standing_orders import standing_answer, worth_asking
from vtt.model.record import differing

__all__ = ["Chooser", "Odds", "Trial", "by_standing_orders", "declining", "exact_odds"]

MOST_RUNS = 20_000

K = TypeVar("K", bound=Hashable)
_Results = tuple[tuple[str, str | int], ...]
_Losses = tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Odds:
    """The chances of what a command leads to."""

    results: dict[str, dict[str | int, Fraction]]
    """The chance of each value of each of `Play.results`, such as `outcome`."""
    losses: dict[str, dict[int, Fraction]]
    """The chance of each loss of Life above 0, by creature."""
    unresolved: Fraction
    """The chance of the branches that were cut. Any other chance may be too low by at most this."""

    def life_loss(self, who: str) -> dict[int, Fraction]:
        """The chance of each amount that is possible, 0 too."""
        lost = self.losses.get(who, {})
        spared = 1 - self.unresolved - sum(lost.values())
        return {**({0: spared} if spared else {}), **dict(sorted(lost.items()))}

    def loses(self, who: str, at_least: int = 1) -> Fraction:
        """The chance that a creature loses so much Life or more."""
        return sum((chance for loss, chance in self.losses.get(who, {}).items() if loss >= at_least), Fraction(0))


def _shares(ways: dict[str, Counter[K]], out_of: int) -> dict[str, dict[K, Fraction]]:
    return {name: {value: Fraction(count, out_of) for value, count in each.items()} for name, each in ways.items()}


class OddsTotal:
    """A sum of endings, which gives odds."""

    def __init__(self, start: Play) -> None:
        self._start = start
        self._endings: Counter[tuple[_Results, _Losses, int]] = Counter()

    def add(self, end: Ending) -> None:
        self._endings[tuple(end.play.results.items()), losses(self._start, end.play), end.out_of] += end.ways

    def odds(self) -> Odds:
        """The odds so far."""
        results: dict[str, Counter[str | int]] = {}
        lost: dict[str, Counter[int]] = {}
        left = whole = lcm(*(out_of for _, _, out_of in self._endings))
        for (headlines, harm, out_of), ways in self._endings.items():
            share = ways * (whole // out_of)
            left -= share
            for key, value in headlines:
                results.setdefault(key, Counter())[value] += share
            for who, loss in harm:
                lost.setdefault(who, Counter())[loss] += share
        return Odds(_shares(results, whole), _shares(lost, whole), Fraction(left, whole))


class _OutcomeKnown(Exception):
    """A run has come to its first outcome."""


class _UntilOutcome(dict[str, str | int]):
    """A play's results, which end the run as soon as a rule notes its first outcome."""

    def setdefault(self, key: str, value: str | int, /) -> str | int:
        kept = super().setdefault(key, value)
        if key == "outcome":
            raise _OutcomeKnown
        return kept


def until_outcome(play: Play, command: Command) -> Trial:
    """A trial that leaves out all that follows the first outcome: damage, counterattacks and falls."""
    start, allowed = play.fork(), command.barred(play) is None

    def trial(answerer: Answerer) -> Play:
        table = start.fork()
        table.results = _UntilOutcome()
        with suppress(_OutcomeKnown):
            drive(perform(table, command, allowed=allowed), answerer)
        return table

    return trial


def odds_of(start: Play, trial: Trial, choose: Chooser, most_runs: int = MOST_RUNS) -> Odds:
    """The odds of a trial, from its first `most_runs` runs."""
    total = OddsTotal(start)
    for end in filter(None, islice(branches(trial, choose), most_runs)):
        total.add(end)
    return total.odds()


def losses(start: Play, end: Play) -> _Losses:
    """Who has less Life at the end, and by how much."""
    before, after, life, lost = start.campaign.creatures, end.campaign.creatures, start.ruleset.life, []
    for who in differing(after, before):
        if who in before and before[who].sheet is not None and after[who].sheet is not None:
            loss = life(start, who) - life(end, who)
            if loss > 0:
                lost.append((who, loss))
    return tuple(lost)


def by_standing_orders(play: Play) -> Chooser:
    """Reactions follow standing orders. Where there is none, foes take what their game expects, and others pass."""
    campaign, tactics = play.campaign, play.ruleset.tactics
    expected = tactics.expected_of_foes if tactics else ()

    def choose(request: Choose) -> str:
        ordered = standing_answer(campaign, request)
        if ordered is not None:
            return ordered
        for option in worth_asking(campaign, request):
            if option.offer in expected and option.by and campaign.creatures[option.by].side == "foes":
                return option.id
        return request.default

    return choose


def exact_odds(play: Play, command: Command, choose: Chooser = declining, most_runs: int = MOST_RUNS) -> Odds:
    """A command's odds, with `choose` to answer its offers. Raises Refused if the rules don't allow it."""
    return odds_of(play, trial_of(play, command), choose, most_runs)
