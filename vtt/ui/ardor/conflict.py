"""Beginning a conflict: its kind, who takes part and in what order, its stakes, and a subterfuge's stages."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QListWidget, QListWidgetItem, QMenu, QPushButton, QWidget

from vtt.engine import Command, Play
from vtt.rules.ardor.actions.subterfuge import suggested_stages
from vtt.rules.ardor.character.sheet import LONGEST_NAME, shortened
from vtt.rules.ardor.combat.rounds import BeginConflict, PlanStages, Reorder
from vtt.rules.ardor.combat.state import KINDS, Kind, Stage, span_name
from vtt.rules.ardor.combat.turns import everyone
from vtt.rules.ardor.content.catalog import rule
from vtt.rules.ardor.display.action_list import beginning
from vtt.ui import theme
from vtt.ui.ardor.choosers import ChoiceBox, Segments
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import (
    button,
    called,
    caption,
    clear,
    column,
    discard,
    frame,
    heading,
    label,
    row,
    scrolling,
    ticked,
)
from vtt.ui.widgets.dialog import CommandDialog
from vtt.ui.widgets.popups import add_tick

_WHO = Qt.ItemDataRole.UserRole
_STAKES = ((0, "No injury at stake"), (8, "Each loser takes a d8 injury"), (12, "Each loser takes a d12 injury"))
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


class StageCard(QWidget):
    changed = Signal()

    def __init__(self, play: Play, stage: Stage, remove: Callable[["StageCard"], object]) -> None:
        super().__init__()
        self.play, self._guards = play, list(stage.guards)
        self.name = called("Name of the stage", QLineEdit(stage.name, maxLength=LONGEST_NAME))
        self.guards = called("Guards", QPushButton(autoDefault=False))
        self.guards.setMinimumWidth(theme.px(120))
        menu = QMenu(self.guards)
        for who in everyone(play):
            add_tick(menu, play.name(who), partial(self._toggle, who), who in stage.guards)
        self.guards.setMenu(menu)
        spans = [(each.id, f"Leads to {span_name(play, each.id)}") for each in play.scene.ground_spans()]
        self.beyond = ChoiceBox("Leads to").offer([(None, "Nobody is moved"), *spans], stage.beyond)
        self.remove = button("", partial(remove, self), "flat", icon="close", about="Remove the stage")
        lower = row(self.guards, self.beyond)
        lower.setStretch(0, 1)
        lower.setStretch(1, 1)
        self.setLayout(column(frame(column(row(self.name, self.remove), lower, margin=8), "card")))
        self._show_guards()

    def _toggle(self, who: str) -> None:
        self._guards = [each for each in self._guards if each != who] if who in self._guards else [*self._guards, who]
        self._show_guards()
        self.changed.emit()

    def _show_guards(self) -> None:
        names = "Guards: " + (", ".join(map(self.play.name, self._guards)) or "nobody")
        self.guards.setText(caption(self.fontMetrics().elidedText(names, Qt.TextElideMode.ElideRight, theme.px(200))))

    def stage(self) -> Stage:
        name = shortened(self.name.text().replace("\0", "")) or "Post"
        return Stage(name=name, guards=tuple(self._guards), beyond=self.beyond.value)


class ConflictDialog(CommandDialog):
    def __init__(self, seat: QtSeat, first: BeginConflict, parent: QWidget) -> None:
        super().__init__(seat, parent, "Begin a conflict", "Begin")
        self.kind = first.kind
        self.kinds = Segments({kind: kind.capitalize() for kind in KINDS}, self._choose_kind)
        self.about = label(role="muted", wrap=True)
        self.order = TurnOrder(seat.play)
        self.stakes = called("Stakes", QLineEdit(maxLength=LONGEST_NAME, placeholderText="What the winners get"))
        self.injury = ChoiceBox("Injury at stake", letters=24).offer(_STAKES, first.stakes_rank)
        sides = ((True, "The party sneaks in"), (False, "The party keeps watch"))
        self.sneaking = ChoiceBox("Who sneaks", self._choose_intruders, 17).offer(sides, True)
        self.cards: list[StageCard] = []
        self._cards = column()
        self.add = button("+ Add stage", lambda: self._add(Stage(name=f"Stage {len(self.cards) + 1}")), "chip")
        self._free_form = label("With no stages, it is played in turns like any other conflict.", "muted", wrap=True)
        cards = scrolling(frame(column(self._cards, self._free_form, None)))
        self._stages = frame(column(row(heading("Stages"), None, self.sneaking, self.add), cards))
        self.plan = button("Keep the stages for later", self._plan, about="Save them with the scene, and begin nothing")
        lists = row(self.order, self._stages, spacing=16)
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
        self.sneaking.setCurrentIndex(0)
        self._show(beginning(self.seat.play, kind))

    def _choose_intruders(self, party: bool) -> None:
        play = self.seat.play
        intruders = self._intruders(everyone(play))
        stages = suggested_stages(play, intruders)
        guards = [who for stage in stages for who in stage.guards]
        self._show(BeginConflict(kind=self.kind, order=(*intruders, *guards), stages=stages))

    def _intruders(self, among: Sequence[str]) -> tuple[str, ...]:
        return tuple(who for who in among if self.seat.play.creature(who).in_party == self.sneaking.value)

    def _show(self, command: BeginConflict) -> None:
        self.kind = command.kind
        self.kinds.buttons[self.kind].setChecked(True)
        self.about.setText(_ABOUT[self.kind])
        self.order.show_order(command.order)
        clear(self._cards)
        self.cards = []
        for stage in command.stages:
            self._add(stage)
        for part in (self._stages, self.plan):
            part.setVisible(self.kind == "subterfuge")
        self._check()

    def _add(self, stage: Stage) -> None:
        self.cards.append(StageCard(self.seat.play, stage, self._remove))
        self.cards[-1].changed.connect(self._check)
        self._cards.addWidget(self.cards[-1])
        self._check()

    def _remove(self, card: StageCard) -> None:
        self.cards.remove(card)
        discard(card)
        self._check()

    def command(self) -> BeginConflict:
        order = self.order.order()
        return BeginConflict(
            kind=self.kind,
            order=order,
            stakes=self.stakes.text(),
            stakes_rank=self.injury.value,
            intruders=self._intruders(order),
            stages=tuple(card.stage() for card in self.cards),
        )

    def _plan(self) -> None:
        if self.seat.do(PlanStages(stages=self.command().stages)):
            self.accept()

    def _check(self) -> None:
        self._free_form.setVisible(not self.cards)
        bar = self.command().barred(self.seat.play)
        self.show_fault(bar.reason if bar else "")


class OrderDialog(CommandDialog):
    def __init__(self, seat: QtSeat, first: Reorder, parent: QWidget) -> None:
        super().__init__(seat, parent, "The turn order", "Save")
        self.order = TurnOrder(seat.play)
        self.order.show_order(first.order)
        self.lay_out(column(self.order), 420, 480)
        seat.changed.connect(self.reject)

    def command(self) -> Command:
        return Reorder(order=self.order.order())
