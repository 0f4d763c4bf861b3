"""The bar that shows an action's chances, and the marks of the outcomes."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from vtt.engine import Outcome
from vtt.engine.advice import Chance
from vtt.ui import theme
from vtt.ui.widgets import RIGHT, write
from vtt.words import percent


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


def _paint_bar(painter: QPainter, box: QRectF, chances: tuple[Chance, ...]) -> None:
    x = box.left()
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour("ground"))
    painter.drawRoundedRect(box, 2, 2)
    for chance in chances:
        width = box.width() * chance.share
        if width > 1:
            painter.setBrush(theme.colour(chance.outcome))
            painter.drawRoundedRect(QRectF(x, box.top(), max(1, width - 1.5), box.height()), 2, 2)
        x += width


def paint_odds_line(painter: QPainter, box: QRectF, chances: tuple[Chance, ...]) -> None:
    """The bar, and beside it the chance of a success: of one or more, where they are counted."""
    share = sum(chance.share for chance in chances if chance.outcome == "success" or chance.name)
    font, thick = theme.font(11, bold=True), theme.px(6)
    figure = QFontMetrics(font).horizontalAdvance("100%") + theme.px(2)
    write(painter, box, percent(share), font, theme.colour("success"), RIGHT)
    paint_mark(painter, QPointF(box.right() - figure - theme.px(4), box.center().y()), "success")
    width = box.width() - figure - theme.px(13)
    _paint_bar(painter, QRectF(box.left(), box.center().y() - thick / 2, width, thick), chances)


def paint_chances(painter: QPainter, box: QRectF, chances: tuple[Chance, ...]) -> None:
    """A bar along the top of the box, and the figures under it."""
    thick, cell = theme.px(7), box.width() / max(1, len(chances))
    _paint_bar(painter, QRectF(box.left(), box.top(), box.width(), thick), chances)
    for index, chance in enumerate(chances):
        ink = theme.colour(chance.outcome)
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
