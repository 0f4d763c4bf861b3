"""What lies beyond each stretch of a span's outline, and the ragged edge of its drops."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt

from vtt.geometry.plane import between, edges
from vtt.model import Point, Span
from vtt.ui.map.scenery.faces import polygon_of

_MOST_STEPS = 200


class Stretch(NamedTuple):
    """A part of an outline, clockwise, with the same level beyond it all the way."""

    line: tuple[Point, ...]
    beyond: int | None
    """The level of the ground beyond the stretch; None at the island's rim."""


def chance(point: Point, salt: int = 0) -> float:
    """A number from 0 to 1 that depends only on a place, so that all who meet there agree on it."""
    return math.sin(round(point[0], 1) * 12.9898 + round(point[1], 1) * 78.233 + salt * 37.719) * 43758.5453 % 1


def clockwise(outline: Sequence[Point]) -> Sequence[Point]:
    return outline if sum(a[0] * b[1] - b[0] * a[1] for a, b in edges(outline)) >= 0 else outline[::-1]


def outward(a: Point, b: Point) -> Point:
    """The way that an edge of a clockwise outline looks."""
    length = math.dist(a, b) or 1
    return (b[1] - a[1]) / length, (a[0] - b[0]) / length


def stretches(span: Span, neighbours: Sequence[Span], unit: float, *, ragged: bool) -> list[Stretch]:
    """The whole outline. Drops only ever bulge outward, so no crack opens between neighbours."""
    shapes = [(polygon_of(other.outline), other.level) for other in neighbours]
    sides = list(edges(clockwise(span.outline)))
    step = max(1.7 * unit, sum(math.dist(a, b) for a, b in sides) / _MOST_STEPS)
    bits: list[tuple[Point, Point, int | None]] = []
    for a, b in sides:
        count, (dx, dy) = math.ceil(math.dist(a, b) / step), outward(a, b)
        for n in range(count):
            start, end = between(a, b, n / count), between(a, b, (n + 1) / count)
            probe = QPointF((start[0] + end[0]) / 2 + dx * 0.3, (start[1] + end[1]) / 2 + dy * 0.3)
            beyond = next(
                (level for shape, level in shapes if shape.containsPoint(probe, Qt.FillRule.OddEvenFill)), None
            )
            bits.append((start, end, beyond))
    found = []
    for beyond, group in groupby(bits, key=lambda bit: bit[2]):
        run = list(group)
        line = [run[0][0], *(end for _, end, _ in run)]
        if ragged and (beyond is None or beyond < span.level):
            line = _bulged(line, unit * (0.75 if beyond is None else 0.3))
        found.append(Stretch(tuple(line), beyond))
    return found


def _bulged(line: list[Point], most: float) -> list[Point]:
    moved = []
    for before, point, after in zip(line, line[1:], line[2:], strict=False):
        (dx, dy), by = outward(before, after), min(most, math.dist(before, after) / 3) * chance(point)
        moved.append((point[0] + dx * by, point[1] + dy * by))
    return [line[0], *moved, line[-1]]
