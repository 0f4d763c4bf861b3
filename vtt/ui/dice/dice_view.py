"""Where the dice land: those of the latest roll that this seat may see."""

import math

from PySide6.QtCore import QEasingCurve, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from vtt.engine import Event, Rolled
from vtt.engine.commands.dice import FUDGE
from vtt.seats import ChangeSet
from vtt.ui import theme
from vtt.ui.dice.shapes import blend, paint_die
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import CENTRE, tip, write

MOST_SHOWN = 30
_LOOK_BACK = 30
_TUMBLE_MS = 420


class DiceView(QWidget):
    """Display only. `scale` enlarges it for the players' screen."""

    def __init__(self, seat: QtSeat, scale: float = 1.0) -> None:
        super().__init__()
        self.seat, self.scale = seat, scale
        self.roll: Event | None = None
        self.note: tuple[str, str] | None = None
        """Words, and their theme colour, in place of the roll's."""
        self.covered = False
        """A chart lies over the place of the dice."""
        self._tumble = QVariantAnimation(self)
        self._tumble.setStartValue(0.0)
        self._tumble.setEndValue(1.0)
        self._tumble.setDuration(_TUMBLE_MS)
        self._tumble.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._tumble.valueChanged.connect(self._tumbled)
        self.setAccessibleName("Dice rolled")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        seat.changed.connect(self._on_change)
        self._show(self._lying() or self._latest())

    def _px(self, length: float) -> int:
        return theme.px(length * self.scale)

    def sizeHint(self) -> QSize:
        return QSize(self._px(260), self._px(100))

    def minimumSizeHint(self) -> QSize:
        return QSize(self._px(120), self._px(62))

    def say(self, note: tuple[str, str] | None, *, covered: bool = False) -> None:
        self.note, self.covered = note, covered
        self._show(self.roll)

    def _latest(self) -> Event | None:
        if self.seat.past is not None:
            return None
        return next((event for _, event in reversed(self.seat.log(_LOOK_BACK)) if event.dice), None)

    def _lying(self) -> Event | None:
        """The roll that the strip is asking about."""
        return self.seat.prompt.rolled if self.seat.prompt else None

    def _on_change(self, change: ChangeSet) -> None:
        lying = self._lying()
        if lying:
            fresh = None if lying == self.roll else lying
        else:
            fresh = next((event for event in reversed(change.events) if event.dice), None)
        self._show(lying or fresh or self._latest())
        if fresh and theme.animations() and self.isVisible():
            self._tumble.stop()
            self._tumble.start()

    def _tumbled(self) -> None:
        self.update()

    def _show(self, roll: Event | None) -> None:
        self.roll = roll
        words = self.note[0] if self.note else f"{roll.text}\n{roll.reading}" if roll else ""
        self.setToolTip(tip(words))
        self.setAccessibleDescription(words)
        self.update()

    def _words(self) -> tuple[str, str]:
        if self.note:
            return self.note
        if self.roll is None:
            return "Rolls land here", "muted"
        return ("Private: " if self.roll.private else "") + (self.roll.reading or self.roll.text), "ink"

    def areas(self) -> tuple[QRectF, QRectF]:
        """Where the dice lie, and where the words go: on one line, or two where there is room."""
        inner = QRectF(self.rect()).adjusted(self._px(10), self._px(7), -self._px(10), -self._px(5))
        metrics = QFontMetrics(theme.font(12 * self.scale))
        long = metrics.horizontalAdvance(self._words()[0][:500]) > inner.width()
        height = metrics.height() * (2 if long and (self.note or inner.height() > self._px(80)) else 1) + 2
        return inner.adjusted(0, 0, 0, -height), inner.adjusted(0, inner.height() - height, 0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        table, line = self.areas()
        text, ink = self._words()
        font, cloth = theme.font(12 * self.scale), blend(theme.colour("ground"), theme.colour("foe_tint"), 0.6)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(cloth)
            painter.setPen(QPen(blend(cloth, theme.colour("bronze"), 0.4), self._px(3)))
            rim = self._px(3) / 2
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(rim, rim, -rim, -rim), self._px(10), self._px(10))
            if self.roll and not self.note:
                self._paint_dice(painter, table, self.roll.dice)
            elif not self.covered:
                line = table.united(line)
            metrics = QFontMetrics(font)
            rows = max(1, int(line.height() // metrics.height()))
            # The total is at the end, so a long reading gives way in the middle.
            text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, int(line.width() * (0.85 * rows + 0.15) - 1))
            painter.setFont(font)
            painter.setPen(theme.colour(ink))
            painter.drawText(line, CENTRE | Qt.TextFlag.TextWordWrap, text)

    def _paint_dice(self, painter: QPainter, table: QRectF, dice: tuple[Rolled, ...]) -> None:
        rolling = self._tumble.state() == QVariantAnimation.State.Running
        left = 1 - float(self._tumble.currentValue()) if rolling else 0.0
        boxes = _places(table, min(len(dice), MOST_SHOWN), self._px(70))
        for index, (die, box) in enumerate(zip(dice, boxes, strict=False)):
            if index == MOST_SHOWN - 1 and len(dice) > MOST_SHOWN:
                write(painter, box, f"+{len(dice) - index}", theme.font(9 * self.scale), theme.colour("ink"), CENTRE)
                break
            settled = left < 0.04
            face = die.face if settled else 1 + (index * 5 + int(left * 14) * 7) % die.sides
            text = "−0+"[(face + 1) % 3] if die.name == FUDGE else str(face)
            hop = abs(math.sin(left * 2.5 * math.pi)) * left * (box.top() - table.top() + 3)
            where = box.translated(-left * (box.left() - table.left()) * 0.7, -hop)
            spin = left * (-400 - 70 * (index % 3))
            paint_die(painter, where, die.sides, text, "kept" if die.kept or not settled else "dropped", spin)


def _places(table: QRectF, count: int, largest: float) -> list[QRectF]:
    """Squares for the dice, in as many centred rows as makes them largest."""

    def size(rows: int) -> float:
        return min(largest, table.height() / rows, table.width() / math.ceil(count / rows))

    rows = max(range(1, count + 1), key=size)
    cell, across = size(rows), math.ceil(count / rows)
    pitch = min(cell * 1.2, table.width() / across)
    boxes = []
    for index in range(count):
        row, column = divmod(index, across)
        in_row = min(across, count - row * across)
        x = table.center().x() + (column - (in_row - 1) / 2) * pitch - cell / 2
        boxes.append(QRectF(x, table.center().y() + (row - rows / 2) * cell, cell, cell))
    return boxes
