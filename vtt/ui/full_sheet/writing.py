"""A text of a creature's that is saved as it is typed."""

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QPlainTextEdit

from vtt.engine.commands.creatures import Edit
from vtt.ui.drafts import Draft
from vtt.ui.seat import QtSeat

_PAUSE = 3000
"""Milliseconds without a key, after which the typing is saved, as one step of history."""


class CreatureText(QPlainTextEdit):
    def __init__(self, seat: QtSeat, field: str, title: str, placeholder: str) -> None:
        super().__init__(tabChangesFocus=True, placeholderText=placeholder)
        self.seat, self.field, self.title = seat, field, title
        self._who = ""
        self.setAccessibleName(title)
        self._draft = Draft(self, self.save)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self.save)
        self.textChanged.connect(self._draft.begin)
        self.textChanged.connect(self._pause.start)

    def _edit(self) -> Edit:
        title = f"Write {self.seat.play.name(self._who)}'s {self.field.replace('_', ' ')}"
        values = {self.field: self.toPlainText()}
        return Edit(key=("creatures", self._who), values=values, title=title)

    def follow(self, who: str) -> None:
        """Show the creature's text, unless newer typing waits to be saved."""
        seat = self.seat
        if who != self._who:
            self.save()
            self._draft.end()
            self._who = who
        text = getattr(seat.play.creature(who), self.field)
        if not self._draft.waiting and text != self.toPlainText():
            with QSignalBlocker(self):
                self.setPlainText(text)
        self.setReadOnly(bool(seat.read_only) or seat.past is not None or not seat.may_do(self._edit()))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.save()

    def save(self) -> None:
        self._pause.stop()
        here = self._who in self.seat.play.campaign.creatures
        if self._draft.waiting and (not here or self.seat.do(self._edit())):
            self._draft.end()
