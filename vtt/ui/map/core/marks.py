"""Lines and rings drawn over the map. Each has a dark edge, so that it shows on any ground."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF

from vtt.engine import Outcome
from vtt.model import Point
from vtt.ui.map.core.labels import Pill
from vtt.ui.map.scenery.faces import polygon_of
from vtt.ui.map.scenery.paints import NO_BRUSH, NO_PEN, brush, pen
from vtt.ui.map.tokens.painting import INK, NIGHT

GOLD, RED, GREY, GREEN = "#ffc85a", "#ff6f5e", "#c9ced9", "#4fd596"
_FARTHEST = 6000
"""Dashing a line that runs far off the screen would take long."""


@lru_cache(maxsize=64)
def _bevelled(colour: str, width: float, alpha: float = 1.0, dashes: tuple[float, ...] = ()) -> QPen:
    """For thin lines with many corners, which look the same without round joins and are stroked sooner."""
    made = QPen(pen(colour, width, alpha, dashes))
    made.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
    return made


def line(painter: QPainter, points: Sequence[Point], colour: str, width: float, dashes: tuple[float, ...] = ()) -> None:
    shape = polygon_of(points)
    painter.setPen(_bevelled(NIGHT, width + 2, 0.55))
    painter.drawPolyline(shape)
    painter.setPen(_bevelled(colour, width, 1.0, dashes if math.dist(points[0], points[-1]) < _FARTHEST else ()))
    painter.drawPolyline(shape)


def ring(painter: QPainter, centre: Point, radius: float, colour: str, width: float, squash: float = 1.0) -> None:
    painter.setBrush(NO_BRUSH)
    for stroke in (pen(NIGHT, width + 2, 0.45), pen(colour, width)):
        painter.setPen(stroke)
        painter.drawEllipse(QPointF(*centre), radius, radius * squash)


def halo(painter: QPainter, centre: Point, radius: float, square: bool = False) -> None:
    """Round the selected token."""
    box = QRectF(centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius)
    corner = radius * (0.52 if square else 1)
    for stroke, fill in ((pen(GOLD, radius * 0.36, 0.35), NO_BRUSH), (pen(NIGHT, 1, 0.6), brush(GOLD))):
        painter.setPen(stroke)
        painter.setBrush(fill)
        painter.drawRoundedRect(box, corner, corner)


def outcome(painter: QPainter, centre: Point, radius: float, which: Outcome) -> None:
    """How a roll came out, in the shapes of the odds: a full diamond, a hollow one, or a crossed ring."""
    (x, y), width = centre, max(2.0, radius * 0.26)
    diamond = [(x + radius * dx, y + radius * dy) for dx, dy in ((0, -1), (1, 0), (0, 1), (-1, 0), (0, -1))]
    painter.setPen(pen(INK, 1.5))
    painter.setBrush(brush(NIGHT, 0.92))
    painter.drawEllipse(QPointF(x, y), radius * 1.4, radius * 1.4)
    if which == "failure":
        ring(painter, centre, radius * 0.9, RED, width * 0.8)
        for way in (radius * 0.42, -radius * 0.42):
            painter.drawLine(QPointF(x - way, y - radius * 0.42), QPointF(x + way, y + radius * 0.42))
        return
    painter.setPen(pen(GREEN if which == "success" else GOLD, width))
    painter.setBrush(brush(GREEN) if which == "success" else NO_BRUSH)
    painter.drawPolygon(polygon_of(diamond))


def burst(painter: QPainter, centre: Point, radius: float) -> None:
    """Rays round one who is struck."""
    for n in range(10):
        dx, dy, out = math.cos(n * math.tau / 10), math.sin(n * math.tau / 10), 1.35 if n % 2 else 1.2
        line(painter, [(centre[0] + dx * radius * by, centre[1] + dy * radius * by) for by in (1, out)], INK, 3)


def call(painter: QPainter, tip: Point, words: Pill) -> None:
    """A speech bubble whose tail ends at a point."""
    (x, y), tail = tip, words.high * 0.35
    painter.setPen(NO_PEN)
    painter.setBrush(brush(INK))
    painter.drawPolygon(polygon_of((tip, (x - tail * 0.4, y - tail - 2), (x + tail * 1.2, y - tail - 2))))
    painter.drawPixmap(round(x - words.wide / 2), round(y - tail - words.high), words.pixmap)


def target_corners(painter: QPainter, centre: Point, radius: float) -> None:
    """Four corners round the target."""
    x, y = centre
    for dx, dy in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        corner = [(x + dx * radius * a, y + dy * radius * b) for a, b in ((0.5, 1), (1, 1), (1, 0.5))]
        line(painter, corner, GOLD, max(2.0, radius * 0.1))


def arc(start: Point, end: Point, clear: float = 0.0, clear_end: float | None = None) -> list[Point]:
    """A missile's flight between two places on the screen, less what is within `clear` of either end."""
    rise = min(math.dist(start, end) * 0.22, 110)
    points = [
        (start[0] + (end[0] - start[0]) * t, start[1] + (end[1] - start[1]) * t - rise * 4 * t * (1 - t))
        for t in (n / 32 for n in range(33))
    ]
    clear_end = clear if clear_end is None else clear_end
    return [point for point in points if math.dist(point, start) >= clear and math.dist(point, end) >= clear_end]


def arrow(painter: QPainter, points: Sequence[Point], colour: str, width: float) -> None:
    if len(points) < 2:
        return
    line(painter, points[::2] if len(points) % 2 else [points[0], *points[1::2]], colour, width, (3, 2))
    (ax, ay), (bx, by) = points[-2:]
    way = math.atan2(by - ay, bx - ax)
    barbs = ((0, 2.2), (2.3, 3.2), (-2.3, 3.2))
    painter.setPen(pen(NIGHT, 1, 0.6))
    painter.setBrush(brush(colour))
    painter.drawPolygon(
        polygon_of(
            (bx + math.cos(way + turn) * width * out, by + math.sin(way + turn) * width * out) for turn, out in barbs
        )
    )


def tie(painter: QPainter, start: Point, end: Point, mark: str, radius: float) -> None:
    """What binds one creature to another."""
    if mark == "grip":
        line(painter, (start, end), "#ffb066", max(4.0, radius * 0.36), (0.9, 0.35))
    elif mark == "sight":
        way = math.atan2(end[1] - start[1], end[0] - start[0])
        dx, dy = -math.sin(way) * radius, math.cos(way) * radius
        painter.setPen(pen("#7845b8", 1.2, 0.9))
        painter.setBrush(brush("#c9a2ff", 0.42))
        painter.drawPolygon(polygon_of((start, (end[0] + dx, end[1] + dy), (end[0] - dx, end[1] - dy))))
    else:
        line(painter, (start, end), GREY if mark == "hidden" else INK, 1.5, (1.5, 3))


def tethers(painter: QPainter, hanging: Sequence[tuple[Point, Sequence[float]]], tick: float) -> None:
    """Upright lines with ticks. Each comes as its top, and the heights on the screen of its ticks and its foot."""
    lines = []
    for (x, top), rows in hanging:
        lines.append(QRectF(round(x) - 1, top, 2, rows[-1] - top))
        lines += [QRectF(round(x) - round(tick), y - 1, 2 * round(tick), 2) for y in rows[:-1]]
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(NO_PEN)
    # Rectangles fill many times faster than wide lines are stroked.
    for grow, colour, alpha in ((1, NIGHT, 0.45), (0, INK, 1.0)):
        painter.setBrush(brush(colour, alpha))
        painter.drawRects([each.adjusted(-grow, -grow, grow, grow) for each in lines])
    painter.restore()


def shadow(painter: QPainter, centre: Point, radius: float, squash: float) -> None:
    painter.setPen(pen(INK, alpha=0.6))
    painter.setBrush(brush(NIGHT, 0.45))
    painter.drawEllipse(QPointF(*centre), radius, radius * squash)


def highlight(painter: QPainter, shape: QPolygonF, colour: str, strength: float = 0.22) -> None:
    """A surface that is pointed at."""
    smooth = painter.testRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(NO_PEN)
    painter.setBrush(brush(colour, strength))
    painter.drawPolygon(shape)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
    painter.setPen(_bevelled(colour, 2.5))
    painter.setBrush(NO_BRUSH)
    painter.drawPolygon(shape)


def frame(painter: QPainter, box: QRect) -> None:
    for grow, fill in ((1, brush(NIGHT, 0.45)), (0, brush(GOLD))):
        for x, y in ((box.left(), box.top()), (box.right() - 1, box.bottom() - 1)):
            for side in (QRect(box.left(), y, box.width(), 2), QRect(x, box.top(), 2, box.height())):
                painter.fillRect(side.adjusted(-grow, -grow, grow, grow), fill)


def section_line(painter: QPainter, runs: Sequence[Sequence[Point]], ends: Sequence[Sequence[Point]]) -> None:
    """The side view's line: faint over the ground, and firm at its ends."""
    painter.save()
    painter.setPen(pen(NIGHT, 1, 0.4, (9, 4, 2, 4)))
    for start, end in runs:
        if math.dist(start, end) < _FARTHEST:
            painter.drawLine(QPointF(*start), QPointF(*end))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for bracket in ends:
        line(painter, bracket, INK, 2)
    painter.restore()


def gusts(painter: QPainter, box: QRectF) -> None:
    """Wind over a span."""
    size = min(box.width(), box.height() * 1.6) * 0.1
    for across, down in ((0.2, 0.36), (0.5, 0.56), (0.26, 0.74)):
        x, y = box.left() + box.width() * across, box.top() + box.height() * down
        curl = [(1 - n / 22, math.pi / 2 - n * 0.42) for n in range(15)]
        tail = [
            (x + size * (2.6 + 0.6 * r * math.cos(turn)), y + size * 0.6 * (r * math.sin(turn) - 1)) for r, turn in curl
        ]
        line(painter, [(x, y), *tail], "#e6f8ff", 2)


def heat_colour(share: float) -> str:
    return ("#ffe066", "#ffb13d", "#ff7a2e", "#e8392b")[min(3, max(0, int(share * 4)))]
