"""The campaign's panel: the evening, the phase and goals, and the party's possessions."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QWidget

from vtt.engine.party.evenings import last_evening, this_evening, under_way
from vtt.engine.party.goals import STATES, KeepGoal, SetPhase, goals_in_order, is_known
from vtt.engine.party.possessions import LONGEST_NAME, KeepPossession, possessions_in_order
from vtt.model.party import MOST_POSSESSED, PHASES, Goal, Possession
from vtt.ui.evenings.dialogs import GoalDialog, PossessionDialog, phase_input
from vtt.ui.evenings.start import EveningControls
from vtt.ui.forms.inputs import FlagInput, LineInput
from vtt.ui.seat import QtSeat
from vtt.ui.shell.parts import Parts
from vtt.ui.widgets import button, clear, column, frame, heading, label, row, scrolling


def _words(text: str, role: str, under: str) -> QWidget:
    lines = [label(text, role, wrap=True), *([label(under, "muted", wrap=True)] if under else [])]
    for line in lines:
        line.setMinimumWidth(1)
    return frame(column(*lines, spacing=0))


def _more(name: str, slot: Callable[[], object]) -> QWidget:
    return button("", slot, "flat", icon="more", about=f"Edit {name}")


class CampaignPanel(QWidget):
    def __init__(self, seat: QtSeat, controls: EveningControls, parts: Parts) -> None:
        super().__init__()
        self.seat = seat
        self._shown: tuple[object, object] = (None, None)
        self.evening = label(wrap=True)
        self.start, self.end = button("Start", controls.start), button("End…", controls.end, about="End the evening")
        self.recap = button("Recap…", partial(parts.call, "evenings.recap:show_recap"))
        self.phase = phase_input("No phase").describe("Phase")
        self.phase.on_change(
            lambda phase: seat.do(SetPhase(phase=phase)) or self.phase.set_value(seat.play.campaign.phase)
        )
        self._meaning, self._goals, self._things = label(role="muted", wrap=True), column(), column(spacing=3)
        self.add_goal = button("+ Goal", lambda: GoalDialog(seat, self).open(), "chip")
        self.new = LineInput("Add a possession", LONGEST_NAME).describe("Add a possession")
        self.new.returnPressed.connect(self._add)
        page = column(
            column(heading("Evening"), self.evening, row(self.start, self.end, self.recap)),
            column(row(heading("Goals"), None, self.phase, self.add_goal), self._meaning, self._goals),
            column(heading("The party's possessions"), row(self.new, button("Add", self._add)), self._things),
            None,
            spacing=18,
        )
        self.setLayout(column(scrolling(frame(page)), margin=10))
        seat.changed.connect(self.refresh)
        self.refresh()

    def _add(self) -> None:
        if self.seat.do(KeepPossession(name=self.new.value())):
            self.new.clear()

    def _evening_words(self) -> str:
        campaign = self.seat.play.campaign
        if last := last_evening(campaign):
            return f"Evening {last.number} {'has ended' if last.ended else 'is under way'}."
        return "No evening has been started."

    def refresh(self) -> None:
        campaign, gm = self.seat.play.campaign, not self.seat.for_players
        self.evening.setText(self._evening_words())
        self.start.setVisible(gm and under_way(campaign) is None)
        self.start.setToolTip(f"Start evening {this_evening(campaign).number}")
        for each in (self.end, self.phase, self.add_goal):
            each.setVisible(gm)
        self.phase.set_value(campaign.phase)
        self._meaning.setText(f"{campaign.phase.title()}: {PHASES[campaign.phase]}" if campaign.phase else "")
        self._meaning.setVisible(bool(campaign.phase))
        was, self._shown = self._shown, ((campaign.goals, campaign.phase, gm), campaign.possessions)
        if was[0] != self._shown[0]:
            clear(self._goals)
            for goal in sorted(goals_in_order(campaign), key=lambda goal: goal.state != "open"):
                self._goals.addLayout(self._goal_row(goal))
            if not campaign.goals:
                self._goals.addWidget(label("None yet.", "muted"))
        if was[1] != self._shown[1]:
            clear(self._things)
            for thing in possessions_in_order(campaign):
                self._things.addLayout(self._possession_row(thing))

    def _goal_row(self, goal: Goal) -> QHBoxLayout:
        seat, known = self.seat, is_known(self.seat.play.campaign, goal)
        facts = [STATES[goal.state]] * (goal.state != "open")
        facts += ["Secret" if goal.secret else f"From the {str(goal.phase).title()} phase"] * (not known)
        words = _words(goal.text, "" if known and goal.state == "open" else "muted", " · ".join(facts))
        if seat.for_players:
            return row(words)
        tick = FlagInput("").describe(f"Achieved: {goal.text}", "Achieved").set_value(goal.state == "done")
        settle = KeepGoal.of(goal).but(state="open" if tick.value() else "done")
        tick.changed.connect(lambda: seat.do(settle) or tick.set_value(goal.state == "done"))
        made = row(tick, words, _more(goal.text, lambda: GoalDialog(seat, self, goal).open()), spacing=2)
        made.setStretch(1, 1)
        return made

    def _possession_row(self, thing: Possession) -> QHBoxLayout:
        made = row(_words(thing.title, "", thing.notes), spacing=2)
        for sign, by, words in (("−", -1, "One less"), ("+", 1, "One more")):
            change = KeepPossession.of(thing).but(count=min(MOST_POSSESSED, thing.count + by))
            step = button(sign, partial(self.seat.do, change), "chip", about=words)
            step.setAccessibleName(f"{words}: {thing.name}")
            made.addWidget(step)
        made.addWidget(_more(thing.name, lambda: PossessionDialog(self.seat, self, thing).open()))
        made.setStretch(0, 1)
        return made
