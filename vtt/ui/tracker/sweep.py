"""Choosing several creatures in the tracker, with Shift+click or by dragging across them."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QGuiApplication, QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from vtt.ui.group.members import Group
from vtt.ui.seat import QtSeat


def pick(seat: QtSeat, who: str) -> None:
    """A click opens a creature's sheet, or with Shift adds it to the group."""
    if not Group.of(seat).click(who, bool(QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier)):
        seat.look(who)


class TrackerSweep(QObject):
    """Watches a widget for a drag that covers two creatures or more. `boxes` says where each is on the screen."""

    def __init__(self, seat: QtSeat, widget: QWidget, boxes: Callable[[], Mapping[str, QRect]]) -> None:
        super().__init__(widget)
        self._group, self._boxes = Group.of(seat), boxes
        self._start: QPoint | None = None
        self._kept: tuple[str, ...] = ()
        self._sweeping = False
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        at, left = event.globalPosition().toPoint(), event.button() == Qt.MouseButton.LeftButton
        if event.type() == QEvent.Type.MouseButtonPress and left:
            self._start, self._sweeping = at, False
            self._kept = self._group.members if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else ()
        elif event.type() == QEvent.Type.MouseMove and self._start is not None:
            swept = QRect(self._start, self._start).united(QRect(at, at))
            covered = [who for who, box in self._boxes().items() if box.intersects(swept)]
            self._sweeping = self._sweeping or len(covered) > 1
            if self._sweeping:
                self._group.choose([*self._kept, *covered])
        elif event.type() == QEvent.Type.MouseButtonRelease and left:
            self._start, swept_any, self._sweeping = None, self._sweeping, False
            if swept_any and isinstance(watched, QAbstractButton):
                watched.setDown(False)
            return swept_any
        return False
