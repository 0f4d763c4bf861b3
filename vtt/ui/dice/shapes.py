"""Each die has a shape of its own."""

import math
from functools import cache
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QLinearGradient, QPainter, QPen, QPolygonF

from vtt.ui import theme
from vtt.ui.widgets import CENTRE

Look = Literal["outline", "lit", "kept", "dropped"]
"""A die on a sheet, the same under the pointer or chosen, one that counts, and one that doesn't."""


def _regular(corners: int, radius: float, drop: float = 0.0) -> list[tuple[float, float]]:
    turns = (math.tau * corner / corners for corner in range(corners))
    return [(radius * math.sin(turn), drop - radius * math.cos(turn)) for turn in turns]


@cache
def _corners(sides: int) -> list[tuple[float, float]]:
    """An outline within the square from −1 to 1."""
    if sides == 4:
        return [(0, -0.92), (1, 0.78), (-1, 0.78)]
    if sides in (3, 6):
        return [(-0.76, -0.76), (0.76, -0.76), (0.76, 0.76), (-0.76, 0.76)]
    if sides == 8:
        return _regular(4, 1)
    if sides in (10, 100):
        return [(0, -1), (0.94, -0.02), (0.8, 0.5), (0, 0.96), (-0.8, 0.5), (-0.94, -0.02)]
    if sides == 12:
        return _regular(5, 1, 0.06)
    return _regular(6, 1) if sides == 20 else _regular(24, 0.88)


def blend(a: QColor, b: QColor, share: float) -> QColor:
    """`share` of the way from one colour to another."""
    pairs = ((a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue()))
    return QColor(*(round(start + (end - start) * share) for start, end in pairs))


def paint_die(
    painter: QPainter, box: QRectF, sides: int, text: str | None = None, look: Look = "outline", turn: float = 0.0
) -> None:
    """Paint a die as large as fits the box, turned by so many degrees. Its text is 'd8' unless given."""
    radius = min(box.width(), box.height()) / 2 - 1
    text = f"d{sides}" if text is None else text
    gold, dark = theme.colour("gold"), min(theme.colour("ink"), theme.colour("ground"), key=QColor.lightness)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(box.center())
    painter.rotate(turn)
    if look in ("outline", "lit"):
        painter.setBrush(theme.colour("chosen" if look == "lit" else "card"))
        edge, ink = theme.colour("bronze"), theme.colour("ink")
    else:
        base = gold if look == "kept" else blend(gold, theme.colour("faint"), 0.7)
        shine = QLinearGradient(0, -radius, 0, radius)
        shine.setColorAt(0, blend(base, QColor(Qt.GlobalColor.white), 0.55 if look == "kept" else 0.12))
        shine.setColorAt(1, blend(base, QColor(Qt.GlobalColor.white), 0.2 if look == "kept" else 0))
        painter.setBrush(shine)
        edge, ink = base.darker(115), dark
    painter.setPen(QPen(edge, max(1.2, radius / 20), j=Qt.PenJoinStyle.RoundJoin))
    painter.drawPolygon(QPolygonF([QPointF(x * radius, y * radius) for x, y in _corners(sides)]))
    font = theme.font(12, bold=True)
    font.setPixelSize(max(7, round(min(radius * 0.66, 4 + radius * 0.52))))
    room = radius * (1.05 if sides == 4 else 1.4)
    if (width := QFontMetricsF(font).horizontalAdvance(text)) > room:
        font.setPixelSize(max(5, int(font.pixelSize() * room / width)))
    painter.setFont(font)
    painter.setPen(ink)
    drop = radius * {4: 0.28, 10: 0.1, 100: 0.1, 12: 0.06}.get(sides, 0)
    painter.drawText(QRectF(-radius, drop - radius, 2 * radius, 2 * radius), CENTRE, text)
    painter.restore()
