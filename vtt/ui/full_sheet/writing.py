"""A text of a creature's that is saved as it is typed."""

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QPlainTextEdit

from vtt.engine.commands.creatures import Edit
from vtt.seats import Seat
from vtt.seats.gm_seat import GMSeat
from vtt.ui.drafts import Draft
from vtt.ui.seat import QtSeat

_PAUSE = 3000
"""Milliseconds without a key, after which the typing is saved, as one step of history."""


class CreatureText(QPlainTextEdit):
    def __init__(self, seat: QtSeat, gm: GMSeat, field: str, title: str, placeholder: str) -> None:
        super().__init__(tabChangesFocus=True, placeholderText=placeholder)
        self.seat, self.field, self.title = seat, field, title
        self._who, self._saving, self._gm = "", False, gm
        self._writer: Seat = seat
        """The seat that the typing was done in. What the GM typed is still saved once the view is table-safe."""
        self.setAccessibleName(title)
        self._draft = Draft(self, self.save)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self.save)
        self.textChanged.connect(self._draft.begin)
        self.textChanged.connect(self._pause.start)

    def _edit(self) -> Edit:
        title = f"Write {self._writer.play.name(self._who)}'s {self.field.replace('_', ' ')}"
        values = {self.field: self.toPlainText()}
        return Edit(key=("creatures", self._who), values=values, title=title)

    def follow(self, who: str) -> None:
        """Show the creature's text, unless newer typing waits to be saved."""
        seat = self.seat
        if who != self._who:
            self._draft.end()
            self._who = who
        text = getattr(seat.play.creature(who), self.field)
        if not self._draft.waiting:
            self._writer = seat if seat.for_players else self._gm
        if not self._draft.waiting and text != self.toPlainText():
            with QSignalBlocker(self):
                self.setPlainText(text)
        self.setReadOnly(bool(seat.read_only) or seat.past is not None or not seat.may_do(self._edit()))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.save()

    def save(self) -> None:
        """Typing that is refused stays in the box."""
        self._pause.stop()
        if self._draft.waiting and not self._saving and self._who in self._writer.play.campaign.creatures:
            self._saving = True
            with self.seat.telling():
                if self._writer.do(self._edit()):
                    self._draft.end()
            self._saving = False
