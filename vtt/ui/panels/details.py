"""A creature's free text: conditions, belongings, and for the GM its notes."""

from typing import Any

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from vtt.engine.commands.creatures import Edit
from vtt.ui import theme
from vtt.ui.drafts import Draft
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import button, column, label, row
from vtt.ui.widgets.dialog import Dialog


def edit_creature(seat: QtSeat, who: str, title: str, *, logged: bool = False, **values: Any) -> bool:
    return seat.do(Edit(key=("creatures", who), values=values, title=title, logged=logged))


class DetailsDialog(Dialog):
    def __init__(self, seat: QtSeat, who: str, parent: QWidget | None) -> None:
        super().__init__(parent, seat.play.name(who))
        self.seat, self.who = seat, who
        creature = seat.play.creature(who)
        self.conditions = QPlainTextEdit("\n".join(creature.conditions))
        self.belongings = QPlainTextEdit("\n".join(creature.belongings))
        self.notes = QPlainTextEdit(creature.notes)
        layout, draft = column(margin=16), Draft(self, self._save)
        self.finished.connect(draft.end)
        boxes = {"Conditions, one to a line": self.conditions, "Belongings, one to a line": self.belongings}
        for name, box in (boxes if seat.for_players else {**boxes, "GM's notes": self.notes}).items():
            box.setAccessibleName(name)
            box.setTabChangesFocus(True)
            box.textChanged.connect(draft.begin)
            layout.addWidget(label(name, "muted"))
            layout.addWidget(box)
        layout.addLayout(row(None, button("Cancel", self.reject), button("Save", self._save, "primary")))
        self.setLayout(layout)
        self.resize(theme.px(440), theme.px(440))

    def _save(self) -> None:
        values: dict[str, Any] = {
            name: tuple(dict.fromkeys(filter(None, map(str.strip, box.toPlainText().splitlines()))))
            for name, box in (("conditions", self.conditions), ("belongings", self.belongings))
        }
        if not self.seat.for_players:
            values["notes"] = self.notes.toPlainText()
        if edit_creature(self.seat, self.who, f"Edit {self.windowTitle()}'s details", **values):
            self.accept()


def show_details(seat: QtSeat, who: str, parent: QWidget | None) -> None:
    DetailsDialog(seat, who, parent).open()
