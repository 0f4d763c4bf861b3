"""The autopilot's buttons and menu entries."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from vtt.engine import Command
from vtt.engine.commands.autopilot import PlayRound, PlayTurn, tactics_of
from vtt.engine.commands.creatures import Edit
from vtt.seats import ChangeSet
from vtt.seats.gm_seat import GMSeat
from vtt.seats.viewer import FOR_THE_GM
from vtt.ui import theme
from vtt.ui.odds.thinking import THINKING, FoesThinking
from vtt.ui.panels.creature_menu import AUTOPILOT
from vtt.ui.seat import QtSeat
from vtt.ui.shell.notices import Banners
from vtt.ui.widgets import button, row, tip
from vtt.ui.widgets.popups import add_tick, submenu

_BANNER = "suggestion"
_PAUSE_MS = 600
"""Time to see the last result before foes that play themselves go on."""
_SUGGEST = "What the autopilot would do with the selected creature, or the next who is due, and why."
_TURN = "The autopilot plays the selected creature, or the next who is due. One undo takes it back."
_ROUND = "The autopilot plays every foe who has yet to act. One undo takes it back."
_STOP = "The foes are working out their round. Click to stop them, and leave the table as it is."


class AutopilotControls(QWidget):
    def __init__(self, seat: QtSeat, gm: GMSeat, banners: Banners, thinking: FoesThinking) -> None:
        super().__init__()
        self.seat, self._gm, self._banners = seat, gm, banners
        self.setAccessibleName("Autopilot")
        self.solo = False
        """The foes play their rounds and their reactions unasked."""
        self._suggested: str | None = None
        """Whose turn the banner is about."""
        self.thinking = thinking
        self.suggest_button = button("Suggest", self.suggest, "chip")
        self.turn_button = button("Play turn", self.play_turn, "chip")
        self.round_button = button("Play foes", self._play_or_stop, "chip")
        self.setLayout(row(self.round_button, self.suggest_button, self.turn_button, spacing=3))
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._go_on)
        self.seat.changed.connect(self._on_change)
        self.seat.selection_changed.connect(self.refresh)
        self.seat.mode_changed.connect(self._withdraw)
        thinking.changed.connect(self.refresh)
        thinking.ended.connect(self._schedule_turn)

    def _why_not(self, command: Command) -> str:
        seat = self.seat
        if seat.past is not None:
            return "This is the past. Return to the present first."
        if self.thinking.busy:
            return THINKING
        if seat.pending:
            return "An action is waiting for an answer."
        if not seat.may_do(command):
            return FOR_THE_GM
        bar = command.barred(seat.play)
        return bar.reason if bar else ""

    def _why_no_turn(self, who: str | None) -> str:
        return self._why_not(PlayTurn(who=who)) if who else "Select a creature first."

    def _due(self) -> str | None:
        """The selected creature; or, if it can't take a turn, the next who can, so that F8 after F8 plays a round."""
        seat = self.seat
        if seat.selected and not self._why_no_turn(seat.selected):
            return seat.selected
        return next((who for who in tactics_of(seat.play).waiting(seat.play) if seat.may_play(who)), seat.selected)

    def refresh(self) -> None:
        def offer(made: QPushButton, about: str, why_not: str) -> None:
            made.setEnabled(not why_not)
            made.setToolTip(tip(f"{about}\n\n{why_not}".strip()))

        due = self._due()
        no_turn = self._why_no_turn(due)
        offer(self.suggest_button, _SUGGEST, no_turn)
        offer(self.turn_button, _TURN, no_turn)
        busy = self.thinking.busy
        offer(self.round_button, _STOP if busy else _ROUND, "" if busy else self._why_not(PlayRound()))
        self.round_button.setText("Thinking…" if busy else "Play foes")
        self.round_button.setVisible(self.seat.may_do(PlayRound()))

    def _withdraw(self) -> None:
        self._banners.take(_BANNER)

    def _on_change(self, change: ChangeSet) -> None:
        self._withdraw()
        self.refresh()
        self._schedule_turn()

    def suggest(self, who: str | None = None) -> None:
        who = who or self._due()
        if (why_not := self._why_no_turn(who)) or who is None:
            self.seat.say(why_not)
            return
        play = self.seat.play
        plan = tactics_of(play).plan(play, who)
        aimed_at = [other for step in reversed(plan.steps) for other in step.involves()[1:]]
        self.seat.select(who, next((other for other in aimed_at if other != who), None))
        choices = [(f"Do it · {plan.cost}" if plan.cost else "Do it", partial(self.seat.do, PlayTurn(who=who)))]
        if plan.cost:
            choices.append(("Spend nothing", partial(self.seat.do, PlayTurn(who=who, free=True))))
        self._banners.put(_BANNER, plan.reason, choices, dismiss="Dismiss")
        self._suggested = who

    def play_turn(self, who: str | None = None) -> None:
        who = who or self._due()
        if (why_not := self._why_no_turn(who)) or who is None:
            self.seat.say(why_not)
        elif self._cost_is_unseen(who):
            self.suggest(who)
        else:
            self.seat.select(who)
            self.seat.do(PlayTurn(who=who))

    def _cost_is_unseen(self, who: str) -> bool:
        """Whether the turn would spend something that the banner is not showing."""
        play = self.seat.play
        shown = self._suggested == who and _BANNER in self._banners.shown
        return not shown and tactics_of(play).has_costs and bool(tactics_of(play).plan(play, who).cost)

    def play_round(self) -> None:
        if why_not := self._why_not(PlayRound()):
            self.seat.say(why_not)
        else:
            self.seat.do(PlayRound())

    def _play_or_stop(self) -> None:
        if self.thinking.busy:
            self.thinking.stop()
        else:
            self.play_round()

    def set_solo(self, solo: bool) -> None:
        self.solo = solo
        self._schedule_turn()

    def toggle_solo(self) -> None:
        self.set_solo(not self.solo)

    def take_over(self, old: "AutopilotControls") -> None:
        self.set_solo(old.solo)

    def _schedule_turn(self) -> None:
        if self.solo:
            self._pause.start(_PAUSE_MS if theme.animations() and not self.seat.pending else 0)

    def _go_on(self) -> None:
        if self.solo and not (self.seat.building or self.thinking.busy):
            with self.seat.telling():
                self._gm.play_foes(self.seat)

    def fill_menu(self, menu: QMenu, who: str) -> None:
        seat, play = self.seat, self.seat.play
        creature, tactics = play.creature(who), tactics_of(play)
        if creature.sheet is None or not seat.may_play(who):
            return
        own = submenu(menu, AUTOPILOT)
        own.setToolTipsVisible(True)
        why_not = self._why_no_turn(who)
        for text, slot in (("Suggest a turn", self.suggest), ("Play this turn", self.play_turn)):
            entry = own.addAction(text, partial(slot, who))
            entry.setEnabled(not why_not)
            entry.setToolTip(tip(why_not))
        if seat.for_players:
            return
        own.addSeparator()
        unset = play.fork()
        unset.put(creature.but(temperament=""))
        suited = tactics.temperament(unset, who)
        choices = [("", f"Whatever suits it ({suited})", "Chosen from its arms and attributes.")]
        for value, text, about in choices + [(each.id, each.label, each.text) for each in tactics.temperaments]:
            edit = Edit(
                key=("creatures", who), values={"temperament": value}, title=f"Set {creature.name}'s temperament"
            )
            add_tick(own, text, partial(seat.do, edit), creature.temperament == value).setToolTip(tip(about))
