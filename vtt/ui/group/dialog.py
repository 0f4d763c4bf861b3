"""Any effects, for a group."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from vtt.engine.commands.groups import AffectGroup, group_name
from vtt.engine.effects import Effect
from vtt.ui.forms.effects import EffectsInput
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import column, frame, label, scrolling
from vtt.ui.widgets.dialog import CommandDialog


class GroupEffectsDialog(CommandDialog):
    def __init__(self, seat: QtSeat, parent: QWidget, creatures: Sequence[str], effects: Sequence[Effect]) -> None:
        title = f"Effects on {group_name(seat.play, creatures)}"
        super().__init__(seat, parent, title, "Apply")
        self.creatures = tuple(creatures)
        named = {"whom": "named", "creatures": self.creatures}
        self.effects = EffectsInput(seat.play, lambda: named).set_value(tuple(each.but(**named) for each in effects))
        self.effects.changed.connect(self.check)
        self.lay_out(column(label(title, "strong", wrap=True), scrolling(frame(column(self.effects, None)))), 720, 300)
        self.check()
        if text := self.effects.findChild(QLineEdit):
            text.setFocus()

    def command(self) -> AffectGroup:
        return AffectGroup(creatures=self.creatures, effects=self.effects.value())
