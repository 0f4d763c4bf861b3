"""The exact chances of a single, a double and a triple success, found by running the rule itself."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from PySide6.QtCore import QTimer

from vtt.analysis.odds import OddsSearch
from vtt.engine import Answered, Answerer, Choose, Command, Option, Outcome, Play, Reply, drive, perform
from vtt.engine.standing_orders import standing_answer
from vtt.errors import Refused
from vtt.rules.ardor.actions.attacks import PoolAttack
from vtt.rules.ardor.actions.base import MOST_SUCCESSES, PoolAction
from vtt.rules.ardor.character.sheet import has_sheet
from vtt.rules.ardor.rolls.reaction_window import EXTRA_REACTION, REACT, USUAL_POOL
from vtt.ui.advice import Advice, Adviser, Chance, percent
from vtt.ui.seat import QtSeat

Chances = tuple[Fraction, ...]
"""Of no success, then of one, two and three."""

DEGREE_NAMES = ("Failure", "Single", "Double", "Triple")
_SHADES: tuple[Outcome, ...] = ("failure", "partial", "success", "success")


class _LikelyAnswers:
    """Answers as people most likely will: by their standing orders, and with the usual reaction when it is free."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self.reaction = ""
        """The reaction that was counted on, in words."""

    def __call__(self, request: Choose) -> str:
        free = (each.id for each in request.options if (each.offer, each.variant) == (REACT, USUAL_POOL))
        answer = standing_answer(self.play.campaign, request) or next(free, request.default)
        taken = request.option(answer)
        if taken and taken.by and taken.variant == USUAL_POOL:
            self.reaction = f"{self.play.name(taken.by)} reacts{taken.label.removeprefix('React')}"
        return answer


def reckon(play: Play, pool_action: Command, given: Sequence[Reply] = ()) -> tuple[Chances | None, str]:
    """The chances after some first answers, and the reaction that they count on. None if it can't be rolled."""

    def trial(answerer: Answerer) -> Play:
        table, left = play.fork(), list(given)
        drive(perform(table, pool_action, waive=True), lambda request: left.pop(0) if left else answerer(request))
        return table

    table = _LikelyAnswers(play)
    try:
        found = OddsSearch(play.fork(), trial, table).finish().results["successes"]
    except Refused:
        return None, ""
    return tuple(found.get(count, Fraction(0)) for count in range(MOST_SUCCESSES + 1)), table.reaction


class PoolAdviser(Adviser):
    """Works between frames, so that selecting a token never waits for the odds."""

    def __init__(self, seat: QtSeat) -> None:
        super().__init__(seat)
        self.seat = seat
        self._play = seat.play
        self._known: dict[PoolAction, Advice | None] = {}
        self._wanted: dict[PoolAction, None] = {}
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work)

    def _keep_up(self) -> None:
        if self._play is not self.seat.play:
            self._play, self._known, self._wanted = self.seat.play, {}, {}

    def on_action(self, command: Command) -> Advice | None:
        self._keep_up()
        if not isinstance(command, PoolAction):
            return None
        if command not in self._known:
            self._wanted[command] = None
            self._timer.start()
        return self._known.get(command)

    def _work(self) -> None:
        self._keep_up()
        if self._wanted:
            pool_action, _ = self._wanted.popitem()
            self._known[pool_action] = self._advice(pool_action)
        if self._wanted:
            self._timer.start()
        else:
            self.ready.emit()

    def _advice(self, pool_action: PoolAction) -> Advice | None:
        chances, reaction = reckon(self._play, pool_action)
        if chances is None:
            return None
        words = ", ".join(f"{name} {percent(float(each))}" for name, each in zip(DEGREE_NAMES, chances, strict=True))
        parts = tuple(Chance(_SHADES[count], float(chances[count]), str(count)) for count in range(1, len(chances)))
        return Advice(parts, words + (f", if {reaction}" if reaction else ""))

    def on_aim(self, who: str, target: str) -> str:
        """The chance that the first attack on offer costs the target anything."""
        play = self.seat.play
        offered = play.ruleset.actions(play, who, target) if has_sheet(play, who) else ()
        attack = next((each for each in offered if isinstance(each.command, PoolAttack) and not each.refusal), None)
        advice = self.on_action(attack.command) if attack and attack.command.involves() == (who, target) else None
        return f"{percent(sum(chance.share for chance in advice.chances))} hit" if advice else ""

    def on_option(self, option: Option) -> str:
        unfinished, scene = self.seat.document.unfinished, self.seat.document.pending_scene
        reacts = option.offer == "roll" or (option.offer in (REACT, EXTRA_REACTION) and option.variant == USUAL_POOL)
        if not (unfinished and scene and reacts):
            return ""
        before, progress = unfinished
        pool_action, replies = progress.issued.command, [e.reply for e in progress.entries if isinstance(e, Answered)]
        if not isinstance(pool_action, PoolAction) or len(replies) < len(progress.entries):
            return ""
        after = partial(reckon, Play(self.seat.play.ruleset, before, scene))
        reacting, idle = after(pool_action, [*replies, option.id])[0], after(pool_action.but(may_react=False))[0]
        if reacting is None or idle is None:
            return ""
        return f"it fails {percent(float(reacting[0]))} of the time, not {percent(float(idle[0]))}"
