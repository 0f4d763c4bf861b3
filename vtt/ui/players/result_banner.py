"""The latest result in large type, for the players' screen."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from vtt.engine import Event, Rolled
from vtt.ui import theme
from vtt.ui.dice import paint_die
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import column, label, row

_LOOK_BACK = 12
_MARKS = {"success": "◆", "partial": "◇", "failure": "⊗"}


class _LargeDie(QWidget):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.die: Rolled | None = None
        self.setFixedSize(size, size)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.die:
            with QPainter(self) as painter:
                paint_die(painter, QRectF(self.rect()), self.die.sides, str(self.die.face), "kept")


class ResultBanner(QFrame):
    """The roll that is being asked about, or else the last roll, fall or collapse, until the next round opens."""

    def __init__(self, seat: QtSeat, scale: float) -> None:
        super().__init__()
        self.seat = seat
        self.setProperty("role", "notice")
        self._die = _LargeDie(theme.px(58 * scale))
        self.title, self.result = label(role="title", wrap=True), label(wrap=True)
        words = column(None, self.title, self.result, None, spacing=0)
        layout = row(self._die, words, margin=round(7 * scale), spacing=round(8 * scale))
        layout.setStretchFactor(words, 1)
        self.setLayout(layout)
        seat.changed.connect(self.refresh)

    def _latest(self) -> Event | None:
        if self.seat.prompt and self.seat.prompt.rolled:
            return self.seat.prompt.rolled
        logged = self.seat.log(_LOOK_BACK)
        # A round's last blow is in the step that opens the next, and must still be seen.
        steps = list(dict.fromkeys(step for step, _ in logged))[-2:]
        recent = [event for step, event in reversed(logged) if step in steps]
        return next((e for e in recent if e.outcome or e.dice or e.ground or e.kind == "fall"), None)

    def refresh(self) -> None:
        """Call it once the widget has a parent."""
        event = self._latest()
        self.setVisible(event is not None)
        if event is None:
            return
        self._die.die = max(event.dice, key=lambda die: (die.kept, die.face), default=None)
        self._die.setVisible(bool(event.dice))
        self._die.update()
        self.title.setText(event.text[:120])
        # A roll ends in what it did. Anything else begins with that.
        last = event.lines[-1 if event.dice or event.outcome else 0].text if event.lines else event.reading
        last = "" if last in event.text else last
        self.result.setText(f"{_MARKS.get(event.outcome or '', '')} {last[:140]}".strip())
        self.result.setStyleSheet(f"color: {theme.colour(event.outcome or 'ink').name()}")
