"""What a pool comes to: its dice, and its odds."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from vtt.rules.ardor.rolls.odds import DEGREE_NAMES, Chances
from vtt.rules.ardor.rolls.pool import Pool
from vtt.ui import theme
from vtt.ui.dice import paint_die
from vtt.ui.widgets import CENTRE, plate, tip, write
from vtt.words import percent

_INKS = ("failure", "partial", "success", "guard")
_HEIGHT = 104
_NOT_YET = "No odds until it can be rolled"


class PoolView(QWidget):
    """Each die over where it came from. Those that the cap or a penalty took are struck through."""

    def __init__(self) -> None:
        super().__init__()
        self.pool: Pool | None = None
        self.setAccessibleName("The pool")
        self.setFixedHeight(theme.px(_HEIGHT))

    def show_pool(self, pool: Pool | None) -> None:
        self.pool = pool
        self.setAccessibleDescription(pool.in_words() if pool else "")
        self.setToolTip(tip(self.accessibleDescription()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        px, dice = theme.px, self.pool.dice if self.pool else ()
        step = min(px(112), (self.width() - px(12)) / max(1, len(dice)))
        left, size = (self.width() - step * len(dice)) / 2, min(px(56), step)
        with QPainter(self) as painter:
            plate(painter, self.rect(), "ground", "line")
            for index, die in enumerate(dice):
                cell = QRectF(left + index * step, px(9), step, px(56))
                box = QRectF(cell.center().x() - size / 2, cell.center().y() - size / 2, size, size)
                paint_die(painter, box, die.sides, look="dropped" if die.lost else "kept")
                if die.lost:
                    painter.setPen(QPen(theme.colour("failure"), px(2.5), c=Qt.PenCapStyle.RoundCap))
                    painter.drawLine(box.bottomLeft() + QPointF(4, -4), box.topRight() + QPointF(-4, 4))
                line = QRectF(cell.left() + px(2), cell.bottom() + px(3), step - px(4), px(16))
                write(painter, line, die.source, theme.font(11), theme.colour("muted" if die.lost else "ink"), CENTRE)
                write(painter, line.translated(0, px(15)), die.lost, theme.font(10), theme.colour("failure"), CENTRE)


class OddsView(QWidget):
    """A bar, and under it each result as a percentage and as an exact fraction."""

    def __init__(self) -> None:
        super().__init__()
        self.chances: Chances | None = None
        self._why_none = _NOT_YET
        self.setAccessibleName("Odds")
        self.setFixedHeight(theme.px(_HEIGHT))

    def show_chances(self, chances: Chances | None, *, secret: bool = False) -> None:
        self.chances = chances
        self._why_none = "No odds while the foe's numbers are secret" if secret else _NOT_YET
        words = (f"{name}: {chance}" for name, chance in zip(DEGREE_NAMES, chances or (), strict=False))
        self.setAccessibleDescription(", ".join(words))
        self.setToolTip(tip(self.accessibleDescription()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        px = theme.px
        inner = QRectF(self.rect()).adjusted(px(12), px(12), -px(12), -px(6))
        with QPainter(self) as painter:
            plate(painter, self.rect(), "ground", "line")
            if self.chances is None:
                write(painter, inner, self._why_none, theme.font(12), theme.colour("muted"), CENTRE)
                return
            x, step = inner.left(), inner.width() / len(self.chances)
            for index, chance in enumerate(self.chances):
                ink, width = theme.colour(_INKS[index] if chance else "faint"), inner.width() * float(chance)
                if chance:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(ink)
                    painter.drawRoundedRect(QRectF(x, inner.top(), max(1, width - 2), px(9)), 3, 3)
                x += width
                line = QRectF(inner.left() + index * step, inner.top() + px(17), step, px(18))
                write(painter, line, DEGREE_NAMES[index], theme.font(12), theme.colour("muted"), CENTRE)
                figure = line.adjusted(0, px(17), 0, px(27))
                write(painter, figure, percent(float(chance)), theme.font(20, bold=True), ink, CENTRE)
                write(painter, line.translated(0, px(46)), str(chance), theme.font(11), theme.colour("muted"), CENTRE)
