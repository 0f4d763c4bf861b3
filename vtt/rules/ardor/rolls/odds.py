"""The exact chances of a single, a double and a triple success, found by running the rule itself."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import cast

from vtt.engine import (
    Adjustment,
    Answered,
    Answerer,
    Choose,
    Command,
    Option,
    Outcome,
    Play,
    Progress,
    Reply,
    drive,
    perform,
)
from vtt.engine.advice import Advice, Calculation, Chance, OddsRules
from vtt.engine.branches import branches
from vtt.engine.standing_orders import standing_answer
from vtt.errors import Refused
from vtt.rules.ardor.actions.attacks import PoolAttack
from vtt.rules.ardor.actions.base import PoolAction, SkillTest
from vtt.rules.ardor.actions.close_in import MoveAndAttack
from vtt.rules.ardor.character.sheet import has_sheet
from vtt.rules.ardor.combat.state import conflict_of
from vtt.rules.ardor.content.catalog import SENSE, SNEAK
from vtt.rules.ardor.rolls.chances import MOST_SUCCESSES
from vtt.rules.ardor.rolls.pool import usual, with_free_invokes
from vtt.rules.ardor.rolls.reaction_window import EXTRA_REACTION, REACT, USUAL_POOL
from vtt.words import percent

Chances = tuple[Fraction, ...]
"""The chances of no success, then of one, two and three."""

DEGREE_NAMES = ("Failure", "Single", "Double", "Triple")
_MOST_RUNS = 20_000
_SHADES: tuple[Outcome, ...] = ("failure", "partial", "success", "success")


class _LikelyAnswers:
    """Answers as people likely will: by their standing orders, and with the usual reaction if it is free and helps."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self.reaction = ""
        """The reaction that was counted on, in words."""

    def __call__(self, request: Choose) -> str:
        free = (each.id for each in request.options if (each.offer, each.variant) == (REACT, USUAL_POOL) and each.on)
        answer = standing_answer(self.play.campaign, request) or next(free, request.default)
        taken = request.option(answer)
        if taken and taken.by and taken.variant == USUAL_POOL:
            self.reaction = f"{self.play.name(taken.by)} reacts{taken.label.removeprefix('React')}"
        return answer


def _success_chances(
    play: Play, pool_action: Command, given: Sequence[Reply] = (), adjusted: Mapping[str, Adjustment] | None = None
) -> Calculation[tuple[Chances | None, str]]:
    def trial(answerer: Answerer) -> Play:
        table, left = play.fork(), list(given)
        table.adjusted = adjusted or {}
        drive(perform(table, pool_action, waive=True), lambda request: left.pop(0) if left else answerer(request))
        return table

    answers, chances = _LikelyAnswers(play), [Fraction(0)] * (MOST_SUCCESSES + 1)
    try:
        for end in islice(branches(trial, answers), _MOST_RUNS):
            if end and "successes" in end.play.results:
                chances[int(end.play.results["successes"])] += Fraction(end.ways, end.out_of)
            yield
    except Refused:
        return None, ""
    return tuple(chances), answers.reaction


def reckon(play: Play, pool_action: Command) -> tuple[Chances | None, str]:
    """An action's chances, and the reaction that they count on. None if it can't be rolled."""
    calculation = _success_chances(play, pool_action)
    try:
        while True:
            next(calculation)
    except StopIteration as end:
        return cast("tuple[Chances | None, str]", end.value)


def _sneaks(play: Play, who: str) -> bool:
    conflict = conflict_of(play)
    return who in conflict.intruders if conflict and conflict.intruders else play.creature(who).in_party


def _aimed_roll(play: Play, who: str, target: str) -> Command | None:
    """What the line to a target stands for: the first attack on offer, or in a subterfuge Sneak against Sense."""
    conflict = conflict_of(play)
    if conflict and conflict.kind == "subterfuge":
        pool = with_free_invokes(play, who, [target], usual(play, who, SNEAK if _sneaks(play, who) else SENSE))
        return SkillTest(who=who, other=target, pool=pool) if _sneaks(play, who) != _sneaks(play, target) else None
    offered = (each.command for each in play.ruleset.actions(play, who, target) if not each.refusal)
    return next(
        (each for each in offered if isinstance(each, PoolAttack | MoveAndAttack) and each.other == target), None
    )


class PoolOdds(OddsRules[Chances]):
    def action(self, play: Play, command: Command) -> Calculation[Advice | None]:
        if not isinstance(command, PoolAction | MoveAndAttack):
            return None
        chances, reaction = yield from _success_chances(play, command)
        if chances is None:
            return None
        words = ", ".join(f"{name} {percent(float(each))}" for name, each in zip(DEGREE_NAMES, chances, strict=True))
        parts = tuple(Chance(_SHADES[count], float(chances[count]), str(count)) for count in range(1, len(chances)))
        return Advice(parts, words + (f", if {reaction}" if reaction else ""))

    def chance_to_hit(self, play: Play, who: str, target: str) -> Calculation[str]:
        roll = _aimed_roll(play, who, target) if has_sheet(play, who) and has_sheet(play, target) else None
        chances = (yield from _success_chances(play, roll))[0] if roll else None
        return percent(float(sum(chances[1:]))) if chances else ""

    def hit_word(self, play: Play, who: str) -> str:
        conflict = conflict_of(play)
        if conflict and conflict.kind == "subterfuge":
            return "to slip past" if _sneaks(play, who) else "to spot"
        return "to sway" if conflict and conflict.kind == "parley" else "hit"

    def prospect(self, start: Play, progress: Progress, option: Option | None) -> Calculation[Chances | None]:
        pool_action, replies = progress.issued.command, [e.reply for e in progress.entries if isinstance(e, Answered)]
        if not isinstance(pool_action, PoolAction | MoveAndAttack) or len(replies) < len(progress.entries):
            return None
        adjusted = progress.issued.adjusted
        if option is None:
            # The only dice that come before a reaction are a Dash's.
            dashed = [each for each in replies[:1] if isinstance(each, tuple)]
            return (yield from _success_chances(start, pool_action.but(may_react=False), dashed, adjusted))[0]
        if option.offer == "roll" or (option.offer in (REACT, EXTRA_REACTION) and option.variant == USUAL_POOL):
            return (yield from _success_chances(start, pool_action, [*replies, option.id], adjusted))[0]
        return None

    def worth(self, play: Play, option: Option, passing: Chances, taking: Chances) -> str:
        return f"it fails {percent(float(taking[0]))} of the time, not {percent(float(passing[0]))}"
