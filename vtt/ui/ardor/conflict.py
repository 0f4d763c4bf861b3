"""Beginning a conflict: its kind, who takes part and in what order, its stakes, and a subterfuge's stages."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QListWidget, QListWidgetItem, QWidget

from vtt.engine import Command, Play
from vtt.rules.ardor.actions.subterfuge import suggested_stages
from vtt.rules.ardor.character.sheet import LONGEST_NAME, shortened
from vtt.rules.ardor.combat.rounds import BeginConflict, PlanStages, Reorder
from vtt.rules.ardor.combat.state import KINDS, Kind, Stage, span_name
from vtt.rules.ardor.combat.turns import everyone
from vtt.rules.ardor.content.catalog import rule
from vtt.rules.ardor.display.action_list import beginning
from vtt.ui import theme
from vtt.ui.forms.choices import ChoiceInput, MenuInput, SegmentsInput
from vtt.ui.forms.groups import Values
from vtt.ui.forms.inputs import LineInput
from vtt.ui.forms.lists import ListInput, ListRow
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import (
    button,
    called,
    column,
    frame,
    heading,
    label,
    row,
    scrolling,
    ticked,
)
from vtt.ui.widgets.dialog import CommandDialog

_WHO = Qt.ItemDataRole.UserRole
_STAKES = {0: "No injury at stake", 8: "Each loser takes a d8 injury", 12: "Each loser takes a d12 injury"}
_ABOUT: dict[Kind, str] = {
    "combat": "Blows cost Vigor, and injure the body. It ends when one side is out, or gives in.",
    "parley": "Words cost Vigor as blows do, and injure the mind or one's standing.",
    "subterfuge": rule("subterfuge"),
}


class TurnOrder(QWidget):
    """Everyone in the scene: a tick to take part, and a place in the list."""

    changed = Signal()

    def __init__(self, play: Play) -> None:
        super().__init__()
        self.play = play
        self.list = called("Turn order", QListWidget())
        self.list.ensurePolished()
        self.list.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemChanged.connect(lambda: self.changed.emit())
        self.earlier = button("Earlier", partial(self._shift, -1), "chip", about="Or drag a name up the list")
        self.later = button("Later", partial(self._shift, 1), "chip", about="Or drag a name down the list")
        self.setLayout(column(row(heading("Turn order"), None, self.earlier, self.later), self.list))

    def show_order(self, order: Sequence[str]) -> None:
        play = self.play
        self.list.clear()
        for who in dict.fromkeys((*order, *everyone(play))):
            item = QListWidgetItem(f"{play.name(who)[:60]} · {span_name(play, play.place(who).span)[:60]}")
            item.setData(_WHO, who)
            item.setForeground(theme.side_colour(play.creature(who).side))
            item.setCheckState(Qt.CheckState.Checked if who in order else Qt.CheckState.Unchecked)
            self.list.addItem(item)
        self.list.setCurrentRow(0)

    def order(self) -> tuple[str, ...]:
        return ticked(self.list)

    def _shift(self, by: int) -> None:
        index = self.list.currentRow()
        if index >= 0 and 0 <= index + by < self.list.count():
            self.list.insertItem(index + by, self.list.takeItem(index))
            self.list.setCurrentRow(index + by)


class StageCard(ListRow):
    def __init__(self, play: Play) -> None:
        super().__init__("the stage")
        self.name = self.hold("name", "Name of the stage", LineInput(longest=LONGEST_NAME))
        guards = MenuInput(lambda: {who: play.name(who) for who in everyone(play)}, "Guards: ", "nobody", 200)
        self.hold("guards", "Guards", guards).setMinimumWidth(theme.px(120))
        self._spans = {each.id: f"Leads to {span_name(play, each.id)}" for each in play.scene.ground_spans()}
        self.beyond = self.hold("beyond", "Leads to", ChoiceInput({None: "Nobody is moved"} | self._spans, 12))
        lower = row(guards, self.beyond)
        lower.setStretch(0, 1)
        lower.setStretch(1, 1)
        self.setLayout(column(frame(column(row(self.name, self.remove), lower, margin=8), "card")))

    def _show(self, value: Values | None) -> None:
        """A stage that led to a span which has since gone now leads nowhere."""
        super()._show(value if not value or value.get("beyond") in self._spans else value | {"beyond": None})

    def stage(self) -> Stage:
        return Stage(**self.value() | {"name": shortened(self.name.value()) or "Post"})


class ConflictDialog(CommandDialog):
    def __init__(self, seat: QtSeat, first: BeginConflict, parent: QWidget) -> None:
        super().__init__(seat, parent, "Begin a conflict", "Begin")
        self.kind = first.kind
        self.kinds = SegmentsInput({kind: kind.capitalize() for kind in KINDS}).on_change(self._choose_kind)
        self.about = label(role="muted", wrap=True)
        self.order = TurnOrder(seat.play)
        self.stakes = LineInput("What the winners get", LONGEST_NAME).describe("Stakes")
        self.injury = ChoiceInput(letters=24).offer(_STAKES, first.stakes_rank).describe("Injury at stake")
        self.sneaking = ChoiceInput({True: "The party sneaks in", False: "The party keeps watch"}, 17)
        self.sneaking.describe("Who sneaks").on_change(self._choose_intruders)
        self.stages: ListInput[StageCard] = ListInput(
            "stage", partial(StageCard, seat.play), lambda: {"name": f"Stage {len(self.stages.rows) + 1}"}
        )
        self.stages.changed.connect(self._check)
        self._free_form = label("With no stages, it is played in turns like any other conflict.", "muted", wrap=True)
        cards = scrolling(frame(column(self.stages, self._free_form, None)))
        self._stages_pane = frame(column(row(heading("Stages"), None, self.sneaking, self.stages.add), cards))
        self.plan = button("Keep the stages for later", self._plan, about="Save them with the scene, and begin nothing")
        lists = row(self.order, self._stages_pane, spacing=16)
        lists.setStretch(0, 2)
        lists.setStretch(1, 3)
        stakes = row(label("At stake", "muted"), self.stakes, self.injury)
        body = column(row(label("Begin a conflict", "title"), None, self.kinds), self.about, lists, stakes, spacing=10)
        body.setStretchFactor(lists, 1)
        self.lay_out(body, 860, 580, self.plan)
        self._show(first)
        self.order.changed.connect(self._check)
        self.go.setFocus()
        seat.changed.connect(self.reject)

    def _choose_kind(self, kind: Kind) -> None:
        self.sneaking.set_value(True)
        self._show(beginning(self.seat.play, kind))

    def _choose_intruders(self, party: bool) -> None:
        play = self.seat.play
        intruders = self._intruders(everyone(play))
        stages = suggested_stages(play, intruders)
        guards = [who for stage in stages for who in stage.guards]
        self._show(BeginConflict(kind=self.kind, order=(*intruders, *guards), stages=stages))

    def _intruders(self, among: Sequence[str]) -> tuple[str, ...]:
        return tuple(who for who in among if self.seat.play.creature(who).in_party == self.sneaking.value())

    def _show(self, command: BeginConflict) -> None:
        self.kind = command.kind
        self.kinds.set_value(self.kind)
        self.about.setText(_ABOUT[self.kind])
        self.order.show_order(command.order)
        self.stages.set_value(tuple(map(dict, command.stages)))
        for part in (self._stages_pane, self.plan):
            part.setVisible(self.kind == "subterfuge")
        self._check()

    def command(self) -> BeginConflict:
        order = self.order.order()
        return BeginConflict(
            kind=self.kind,
            order=order,
            stakes=self.stakes.value(),
            stakes_rank=self.injury.value(),
            intruders=self._intruders(order),
            stages=tuple(card.stage() for card in self.stages.rows),
        )

    def _plan(self) -> None:
        if self.seat.do(PlanStages(stages=self.command().stages)):
            self.accept()

    def _check(self) -> None:
        self._free_form.setVisible(not self.stages.rows)
        self.stages.setVisible(bool(self.stages.rows))
        self.check()


class OrderDialog(CommandDialog):
    def __init__(self, seat: QtSeat, first: Reorder, parent: QWidget) -> None:
        super().__init__(seat, parent, "The turn order", "Save")
        self.order = TurnOrder(seat.play)
        self.order.show_order(first.order)
        self.lay_out(column(self.order), 420, 480)
        seat.changed.connect(self.reject)

    def command(self) -> Command:
        return Reorder(order=self.order.order())
