"""Unpainted widgets that stand for what a map draws, so that Qt gives them to a screen reader like any others."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QRect, Qt, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from vtt.ui.seat import QtSeat

_PAUSE_MS = 200
_AT_ONCE = 12


class DrawnThing(NamedTuple):
    key: tuple[str, str]
    """Its kind and its id."""
    name: str
    about: str
    box: QRect
    press: Callable[[], object] | None = None


class _Pressable(QAbstractButton):
    def paintEvent(self, event: QPaintEvent) -> None:
        """The map has painted it."""


class StandIns(QWidget):
    """They follow the view once it has come to rest, a few at a time, so that no frame waits for them."""

    def __init__(self, view: QWidget, seat: QtSeat, name: str, things: Callable[[], Iterator[DrawnThing]]) -> None:
        super().__init__(view)
        self._view, self._things = view, things
        self._made: dict[tuple[str, str], QWidget] = {}
        self._work: Iterator[None] | None = None
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setUpdatesEnabled(False)
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._go_on)
        view.installEventFilter(self)
        seat.changed.connect(self._start_over)
        seat.selection_changed.connect(self._start_over)
        # At once, since the table-safe view may have begun.
        seat.mode_changed.connect(self._forget)
        self._start_over()
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide:
            self._forget()
        elif event.type() == QEvent.Type.Paint:
            self._start_over()
        return False

    def _forget(self) -> None:
        self._drop(set(self._made))
        self._start_over()

    def _drop(self, keys: set[tuple[str, str]]) -> None:
        for widget in map(self._made.pop, keys):
            widget.hide()
            widget.setAccessibleName("")
            widget.setAccessibleDescription("")
            widget.deleteLater()

    def _start_over(self) -> None:
        self._work = None
        self.timer.start(_PAUSE_MS)

    def _go_on(self) -> None:
        self._work = self._work or self._follow()
        if self._view.isVisible() and list(islice(self._work, _AT_ONCE)):
            self.timer.start(0)

    def _follow(self) -> Iterator[None]:
        self.setGeometry(self._view.rect())
        order = []
        for thing in self._things():
            widget = self._made.get(thing.key) or self._make(thing)
            order.append(thing.key)
            # Qt tells the reader of each of these, changed or not.
            if widget.accessibleName() != thing.name:
                widget.setAccessibleName(thing.name)
            if widget.accessibleDescription() != thing.about:
                widget.setAccessibleDescription(thing.about)
            widget.setGeometry(thing.box)
            widget.show()
            yield
        self._drop(self._made.keys() - order)
        # A reader that follows the pointer takes the first child that is under it: so tokens come before spans.
        if order != list(self._made):
            self._made = {key: self._made[key] for key in order}
            for widget in self._made.values():
                widget.raise_()

    def _make(self, thing: DrawnThing) -> QWidget:
        widget = self._made[thing.key] = _Pressable(self) if thing.press else QLabel(self)
        widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if isinstance(widget, _Pressable) and (press := thing.press):
            widget.clicked.connect(lambda: press())
        return widget
