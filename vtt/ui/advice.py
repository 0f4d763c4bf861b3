"""What the panels can be told about the chances, without knowing how they are worked out."""

from typing import NamedTuple

from PySide6.QtCore import QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from vtt.engine import Command, Option, Outcome
from vtt.model import Spot
from vtt.ui import theme
from vtt.ui.widgets import write


class Chance(NamedTuple):
    """One part of an odds bar."""

    outcome: Outcome
    """Gives it its colour and its mark."""
    share: float
    name: str = ""
    """Stands in place of the mark, for a game with other outcomes: '2'."""


class Advice(NamedTuple):
    chances: tuple[Chance, ...]
    tip: str = ""


class Adviser(QObject):
    """Knows nothing. A subclass answers at once, or returns nothing for now and emits `ready` later."""

    ready = Signal()

    def on_action(self, command: Command) -> Advice | None:
        return None

    def on_option(self, option: Option) -> str:
        """What taking an offer of the open request buys, in a few words."""
        return ""

    def on_aim(self, who: str, target: str) -> str:
        """The chance of a plain attack: '48% hit'."""
        return ""

    def on_move(self, who: str, to: Spot) -> str:
        """That chance from a spot, set against the chance from here."""
        return ""


def percent(share: float) -> str:
    """A rounded share, never 0% for the possible nor 100% for the uncertain."""
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def paint_mark(painter: QPainter, centre: QPointF, outcome: Outcome) -> None:
    """A full diamond, a hollow one, or a crossed ring: outcomes differ by shape as well as colour."""
    ink, r = theme.colour(outcome), theme.px(4.5)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(ink, 1.3))
    painter.setBrush(ink if outcome == "success" else Qt.BrushStyle.NoBrush)
    if outcome == "failure":
        painter.drawEllipse(centre, r, r)
        for arm in (QPointF(r, r) * 0.6, QPointF(r, -r) * 0.6):
            painter.drawLine(centre - arm, centre + arm)
    else:
        painter.drawPolygon(QPolygonF([centre + QPointF(x, y) for x, y in ((0, -r), (r, 0), (0, r), (-r, 0))]))


def paint_chances(painter: QPainter, box: QRectF, chances: tuple[Chance, ...]) -> None:
    """A bar along the top of the box, and the figures under it."""
    x, thick, cell = box.left(), theme.px(7), box.width() / max(1, len(chances))
    for index, chance in enumerate(chances):
        ink, width = theme.colour(chance.outcome), box.width() * chance.share
        if width > 1:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(ink)
            painter.drawRoundedRect(QRectF(x, box.top(), max(1, width - 1.5), thick), 2, 2)
        x += width
        figure = QRectF(box.left() + index * cell, box.top() + thick + theme.px(4), cell, theme.px(18))
        if not chance.name:
            paint_mark(painter, QPointF(figure.left() + theme.px(5), figure.center().y()), chance.outcome)
            figure.setLeft(figure.left() + theme.px(13))
        text = f"{chance.name}: {percent(chance.share)}" if chance.name else percent(chance.share)
        write(painter, figure, text, theme.font(10 if chance.name or cell < theme.px(52) else 12, bold=index == 0), ink)


class OddsBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.chances: tuple[Chance, ...] = ()
        self.setFixedHeight(theme.px(30))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_chances(painter, QRectF(self.rect()), self.chances)
