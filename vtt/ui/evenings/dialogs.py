"""The forms for a goal and for a possession."""

from functools import partial

from PySide6.QtWidgets import QWidget

from vtt.engine import Command
from vtt.engine.party.goals import STATES, DeleteGoal, KeepGoal
from vtt.engine.party.possessions import LONGEST_NAME, LONGEST_NOTES, KeepPossession
from vtt.model.party import MOST_POSSESSED, PHASES, Goal, Possession
from vtt.ui.forms.choices import ChoiceInput, SegmentsInput
from vtt.ui.forms.groups import Form
from vtt.ui.forms.inputs import FlagInput, LineInput, NumberInput
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import button, column
from vtt.ui.widgets.dialog import CommandDialog


def phase_input(none: str) -> ChoiceInput:
    return ChoiceInput({phase: phase.title() if phase else none for phase in (None, *PHASES)})


class _RecordDialog(CommandDialog):
    """A form for the fields of a command, with a button that runs its `removal` instead."""

    def __init__(
        self, seat: QtSeat, parent: QWidget, title: str, form: Form, start: Command, removal: Command | None
    ) -> None:
        super().__init__(seat, parent, title, "Save")
        self.form, self._start = form.set_value(start.model_dump()), start
        form.changed.connect(self.check)
        remove = [button("Remove", partial(self._remove, removal))] if removal else []
        self.lay_out(column(form, None), 520, 80 + 38 * len(form.inputs), *remove)
        next(iter(form.inputs.values())).setFocus()

    def _remove(self, removal: Command) -> None:
        if self.seat.do(removal):
            self.accept()

    def command(self) -> Command:
        return self._start.checked(**self.form.value())


class GoalDialog(_RecordDialog):
    def __init__(self, seat: QtSeat, parent: QWidget, goal: Goal | None = None) -> None:
        form = Form()
        form.add("text", "Goal", LineInput("What the party is after", 300))
        phases = phase_input("Any")
        form.add("phase", "Phase", phases, "The players see the goal once its phase has begun.")
        form.add("state", "State", SegmentsInput(STATES))
        form.add("secret", "Secret", FlagInput("Keep it from the players"))
        start = KeepGoal.of(goal) if goal else KeepGoal(text="", phase=seat.play.campaign.phase)
        super().__init__(seat, parent, "Goal", form, start, DeleteGoal(goal=goal.id) if goal else None)


class PossessionDialog(_RecordDialog):
    def __init__(self, seat: QtSeat, parent: QWidget, old: Possession) -> None:
        form, start = Form(), KeepPossession.of(old)
        form.add("name", "What", LineInput(longest=LONGEST_NAME))
        form.add("count", "How many", NumberInput(0, MOST_POSSESSED))
        form.add("notes", "Notes", LineInput("Who carries it, or what it is for", LONGEST_NOTES))
        super().__init__(seat, parent, "Possession", form, start, start.but(count=0))
