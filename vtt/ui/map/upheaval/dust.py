"""Dust, mist and falling stones. Each is a function of time, so that every view shows the same."""

import math
from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from vtt.geometry import plane
from vtt.model import Point
from vtt.ui.map.core.camera import level_metres
from vtt.ui.map.core.painter import BoardPainter
from vtt.ui.map.scenery.faces import polygon_of
from vtt.ui.map.scenery.paints import CLIFF, OUTLINE, brush, lit, pen
from vtt.ui.map.scenery.sky import cloud

DUST, MIST = "#8a6a48", "#b9bfd8"
GRAVITY = 8.5
"""Vertical spans a second, each second: slow, since the things that fall are large."""


class Speck(NamedTuple):
    point: Point
    level: float
    start: float
    """Seconds into the animation."""
    size: float
    """In vertical spans."""
    luck: float
    """From 0 to 1, to make it unlike the others."""


def scatter(points: Sequence[tuple[Point, float]], count: int, start: float, end: float, size: float) -> list[Speck]:
    """Specks at some of these points and levels, which appear between two times."""
    random = Random(count)
    chosen = random.choices(points, k=count) if points else []
    return [Speck(*at, random.uniform(start, end), size * random.uniform(0.6, 1.3), random.random()) for at in chosen]


def along(line: Sequence[Point], level: float, count: int = 8) -> list[tuple[Point, float]]:
    """Points on a line, however few corners it has."""
    pairs = list(pairwise(line))
    each = max(1, count // max(1, len(pairs)))
    return [(plane.between(a, b, (n + 0.5) / each), level) for a, b in pairs for n in range(each)]


def level_pixels(view: BoardPainter) -> float:
    """How large a vertical span is on the screen."""
    return abs(view.xy((0, 0), 1)[1] - view.xy((0, 0), 0)[1]) if view.side else view.scale * level_metres(view.scene)


def paint_puffs(
    painter: QPainter, view: BoardPainter, puffs: Sequence[Speck], now: float, life: float, shade: str
) -> None:
    """Heaps of dust or cloud that swell, drift and thin away."""
    pixels = level_pixels(view)
    for point, level, start, size, luck in puffs:
        age = (now - start) / life
        if 0 < age < 1:
            wide = size * pixels * (0.7 + 1.5 * math.sqrt(age))
            x, y = view.xy(point, level)
            x, y = x + (luck - 0.5) * pixels * age, y - pixels * age * 0.35
            picture = cloud(int(luck * 3), shade)
            painter.setOpacity(min(1.0, age * 7) * (1 - age) * 0.95)
            painter.drawPixmap(QRectF(x - wide / 2, y - wide * 0.36, wide, wide * 0.62), picture, picture.rect())
    painter.setOpacity(1)


def paint_stones(painter: QPainter, view: BoardPainter, stones: Sequence[Speck], now: float, depth: float) -> None:
    """Stones that spring loose and tumble, for `depth` vertical spans."""
    pixels = level_pixels(view)
    painter.setPen(pen(OUTLINE, alpha=0.7))
    for point, level, start, size, luck in stones:
        time = now - start
        fallen = GRAVITY * 0.7 * time**2 - 1.8 * luck * time
        if time > 0 and fallen < depth:
            x, y = view.xy(point, level)
            x, y = x + (luck * 7 % 1 - 0.5) * pixels * time * 1.2, y + fallen * pixels * view.lift
            radius = size * pixels / (1 + max(0, fallen) * 0.25 * (1.3 - view.lift))
            painter.setOpacity(min(1.0, 3 * (1 - fallen / depth)))
            painter.setBrush(brush(lit(CLIFF, round(luck - 0.5, 1) * 0.6)))
            turn = time * 500 * (luck - 0.5)
            painter.drawPolygon(
                polygon_of(plane.toward((x, y), turn + n * 72, radius * (1 - n % 2 * 0.3)) for n in range(5))
            )
    painter.setOpacity(1)
