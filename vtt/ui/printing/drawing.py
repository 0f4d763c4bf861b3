"""Type and shapes for white paper. Lengths are in points."""

import math
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPolygonF, QTextLayout, QTextOption

from vtt.ui import theme
from vtt.ui.widgets import CENTRE, LEFT
from vtt.words import one_line

INK, GREY, RULE, WASH = "#232833", "#646a75", "#c9c0ac", "#f7f2e6"
METERS = {"life": "#c23b45", "guard": "#2a6db2", "stamina": "#b8621b", "spirit": "#7845b8", "awareness": "#127c6b"}
_FINE = 10
"""Fonts have whole-number sizes, so text is set this many times too large and scaled down."""
_CORNERS = {4: (3, 0), 6: (4, 45), 8: (4, 0), 10: (5, 180), 12: (5, 0), 20: (6, 0)}
"""A die's outline: how many corners, and how far it is turned."""


class TextStyle(NamedTuple):
    size: float
    colour: str = INK
    bold: bool = False
    serif: bool = False
    spaced: bool = False

    @property
    def leading(self) -> float:
        return self.size * 1.35

    def width(self, text: str) -> float:
        return QFontMetricsF(_font(self)).horizontalAdvance(text) / _FINE


BODY = TextStyle(8.5)
STRONG = TextStyle(8.5, bold=True)
SMALL = TextStyle(7.3, GREY)
CAPTION = TextStyle(6.3, GREY, bold=True, spaced=True)


@cache
def _font(style: TextStyle) -> QFont:
    font = theme.font(10, style.bold, style.serif)
    font.setPixelSize(round(style.size * _FINE))
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    if style.spaced:
        font.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 106)
    return font


def write(painter: QPainter, box: QRectF, text: str, style: TextStyle, align: Qt.AlignmentFlag = LEFT) -> None:
    """One line. A long one is set smaller, and only then cut."""
    line = one_line(text, 600)
    if (needed := style.width(line)) > box.width():
        style = style._replace(size=math.floor(style.size * max(0.7, box.width() / needed) * _FINE - 1) / _FINE)
    fine = QRectF(box.topLeft() * _FINE, box.size() * _FINE)
    line = QFontMetricsF(_font(style)).elidedText(line, Qt.TextElideMode.ElideRight, fine.width() + 2)
    painter.save()
    painter.scale(1 / _FINE, 1 / _FINE)
    painter.setFont(_font(style))
    painter.setPen(QColor(style.colour))
    painter.drawText(fine, align | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip, line)
    painter.restore()


def wrapped(text: str, style: TextStyle, width: float) -> list[str]:
    option, lines = QTextOption(), []
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    for paragraph in text.strip().splitlines():
        layout = QTextLayout(paragraph, _font(style))
        layout.setTextOption(option)
        # Qt counts in UTF-16 units, and an emoji is two.
        units = paragraph.encode("utf-16-le")
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth((width - 1) * _FINE)
            lines.append(units[2 * line.textStart() : 2 * (line.textStart() + line.textLength())].decode("utf-16-le"))
        layout.endLayout()
    return lines


def outline(painter: QPainter, edge: str | None, fill: str | None = None, weight: float = 0.7) -> None:
    """Set the pen and the brush for the next shape."""
    painter.setPen(QPen(QColor(edge), weight) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)


def rule(painter: QPainter, start: float, end: float, y: float, colour: str = RULE, weight: float = 0.5) -> None:
    outline(painter, colour, None, weight)
    painter.drawLine(QPointF(start, y), QPointF(end, y))


def die(painter: QPainter, centre: QPointF, radius: float, sides: int, text: str, colour: str) -> None:
    """A die in its own shape, with a word on it."""
    corners, turn = _CORNERS.get(sides, (12, 0))
    if sides == 4:
        centre, radius = centre + QPointF(0, radius * 0.24), radius * 1.16
    angles = [math.radians(turn + 360 * n / corners) for n in range(corners)]
    outline(painter, colour, WASH, max(0.6, radius / 18))
    painter.drawPolygon(QPolygonF([centre + QPointF(math.sin(a), -math.cos(a)) * radius for a in angles]))
    size = radius * (0.62 if radius < 12 else 0.5) * (0.86 if sides == 4 else 1)
    box = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
    write(painter, box, text, TextStyle(round(size, 1), bold=True), CENTRE)


def pips(painter: QPainter, start: QPointF, room: float, value: int, most: int, colour: str, size: float) -> None:
    """A circle for each point, struck through where it is lost. Nothing, where they would not fit."""
    count = max(value, most)
    step = min(size * 1.3, room / max(1, count))
    if step < 4:
        return
    radius = min(size, step * 0.85) / 2
    for index in range(count):
        centre = start + QPointF(radius + index * step, 0)
        outline(painter, colour if index < value else RULE, None, 0.9)
        painter.drawEllipse(centre, radius, radius)
        if index >= value:
            outline(painter, GREY)
            painter.drawLine(centre + QPointF(-radius, radius), centre + QPointF(radius, -radius))
