"""The odds that the action bar, the strip and the map show. All come from what the seat itself sees."""

from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from vtt.engine import Choose, Command, Option, Play, Progress
from vtt.engine.advice import Advice, Calculation, Chance, OddsRules
from vtt.model import Campaign, Spot
from vtt.ui.idle_tasks import IdleTasks

if TYPE_CHECKING:
    from vtt.ui.seat import QtSeat


class Adviser(QObject):
    """A seat's odds. A question gets no answer until it is worked out between frames; `ready` then says so."""

    ready = Signal()

    def __init__(self, seat: "QtSeat", *, silent: bool = False) -> None:
        super().__init__(seat)
        self.seat, self._silent = seat, silent
        self.tasks = IdleTasks(self)
        self.tasks.done.connect(self.ready)
        self._play: Play | None = None

    @property
    def _rules(self) -> OddsRules[Any]:
        from vtt.analysis.advice import OutcomeOdds

        return self.seat.play.ruleset.odds or OutcomeOdds()

    def _table(self) -> Play | None:
        """The table that the remembered odds are for; None when this audience gets no odds."""
        # Panels may hear of a change before this object would, so it looks for itself.
        if self._play is not self.seat.play:
            self._play = self.seat.play
            self.tasks.forget()
        return self._play if not self._silent and self.seat.sees_odds and self.seat.past is None else None

    def on_action(self, command: Command) -> Advice | None:
        play, command = self._table(), self.seat.adjusted(command)
        if play is None or command.is_edit:
            return None
        return self.tasks.result(repr(command), lambda: self._rules.action(play, command))

    def chances(self, command: Command) -> tuple[Chance, ...]:
        """An action's bar alone, which is known much sooner than all that is at stake."""
        play = self._table()
        if play is None or command.is_edit:
            return ()
        return self.tasks.result(("bar", repr(command)), lambda: self._rules.chances(play, command)) or ()

    def on_aim(self, who: str, target: str) -> str:
        """The chance of a plain attack: '48% hit'."""
        # With something added to the next roll, only the card has the true chance.
        play = None if any(self.seat.adjustment) else self._table()
        chance = play and self.tasks.result((who, target), lambda: self._rules.chance_to_hit(play, who, target))
        return f"{chance} {self._rules.hit_word(play, who)}" if play and chance else ""

    def on_move(self, who: str, to: Spot) -> str:
        """The chance to hit from a spot, set against the chance from here."""
        play = self._table()
        if play is None or play.creature(who).sheet is None:
            return ""
        spot, target = to.but(at=None), self.seat.target if who == self.seat.selected else None
        if spot == play.place(who).spot.but(at=None):
            return ""
        return self.tasks.result((who, spot, target), lambda: self._rules.move(play, who, spot, target)) or ""

    def on_option(self, option: Option) -> str:
        """What taking an offer of the open request gains, in a few words."""
        play, request, unfinished = self._table(), self.seat.request, self.seat.unfinished
        if play is None or unfinished is None or not isinstance(request, Choose) or request.secret:
            return ""
        passing, taking = (
            self.tasks.result(("answer", each and each.id), partial(self._prospect, *unfinished, each))
            for each in (None, option)
        )
        return self._rules.worth(play, option, passing, taking) if passing and taking else ""

    def _prospect(self, before: Campaign, progress: Progress, option: Option | None) -> Calculation[Any]:
        """How the action may end. For players it is replayed without what they can't see, and may then not fit."""
        start = Play(self.seat.play.ruleset, before, progress.issued.scene)
        return self._rules.prospect(start, progress, option)
