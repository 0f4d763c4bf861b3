"""The geometry of the side view: the line that it looks across, the ground on that line, and its rows."""

import math
from bisect import bisect_right
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from vtt.geometry import plane
from vtt.model import Point, Span
from vtt.ui.map.core.board import Board
from vtt.ui.map.core.camera import turned
from vtt.ui.map.core.places import Places


class Axis(NamedTuple):
    """A line on the plan, which runs from left to right in the side view."""

    origin: Point
    way: Point

    def along(self, point: Point) -> float:
        return (point[0] - self.origin[0]) * self.way[0] + (point[1] - self.origin[1]) * self.way[1]

    def across(self, point: Point) -> float:
        return (point[1] - self.origin[1]) * self.way[0] - (point[0] - self.origin[0]) * self.way[1]

    def point(self, along: float, across: float = 0.0) -> Point:
        (x, y), (dx, dy) = self
        return x + dx * along - dy * across, y + dy * along + dx * across

    def facing(self, turn: int) -> "Axis":
        """The same line, running the way that agrees with a map turned so."""
        u, v = turned(self.way, turn)
        return self if (u if abs(u) > 0.05 else v) > 0 else Axis(self.origin, (-self.way[0], -self.way[1]))


def axis_along(origin: Point, bearing: float) -> Axis:
    x, y = plane.toward((0, 0), bearing, 1)
    return Axis(origin, (round(x, 6), round(y, 6)))


class Slab(NamedTuple):
    """A stretch of a span, in metres along the line."""

    span: Span
    start: float
    end: float
    cut: bool
    """The line runs through it. Otherwise it lies before or behind the line, and is drawn faint."""


def axis_of(board: Board, turn: int) -> Axis:
    """The side view's line. No selection moves it, but in Build mode it runs through the span in focus."""
    bearing = board.places.long_axis[1] if board.side_bearing is None else board.side_bearing
    through = plane.middle(board.scene.spans[board.focus].outline) if board.focus else board.side_through
    return (axis_along(through, bearing) if through else _across_island(board.places, bearing)).facing(turn)


@lru_cache(maxsize=4)
def _across_island(places: Places, bearing: float) -> Axis:
    """A line through the island's middle, moved aside a little if it would only graze the spans along it."""
    middle = axis_along(places.long_axis[0], bearing)
    lines = [Axis(middle.point(0, share * places.span_metres), middle.way) for share in (0, 0.25, -0.25, 0.5, -0.5)]

    def worth(slab: Slab) -> float:
        """A line through low ground is best, since the high ground then shows behind it."""
        return (slab.end - slab.start) ** 2 / (1 + abs(slab.span.level - places.bases.get(slab.span.body, 0)))

    return max(lines, key=lambda line: round(sum(map(worth, cuts(places, line)))))


@lru_cache(maxsize=4)
def cuts(places: Places, axis: Axis) -> list[Slab]:
    found = []
    for name, (centre, radius) in places.rounds.items():
        span = places.spans[name]
        if span.sky or abs(axis.across(centre)) > radius:
            continue
        ring = [(axis.along(point), axis.across(point)) for point in span.outline]
        ends = sorted(a + (b - a) * p / (p - q) for (a, p), (b, q) in plane.edges(ring) if (p > 0) != (q > 0))
        runs: list[list[float]] = []
        for start, end in zip(ends[::2], ends[1::2], strict=True):
            # A line that grazes a ragged border goes in and out many times.
            if runs and start - runs[-1][1] < 2 * places.unit:
                runs[-1][1] = end
            else:
                runs.append([start, end])
        found += [Slab(span, start, end, True) for start, end in runs if end - start > 0.3 * places.unit]
    return found


def whole(span: Span, axis: Axis) -> Slab:
    ends = [axis.along(point) for point in span.outline]
    return Slab(span, min(ends), max(ends), False)


class Rows:
    """A row for each vertical span. Where they would be too thin, runs of empty ones fold into one."""

    def __init__(self, needed: Collection[int], top: float, bottom: float, least: float, most: float) -> None:
        low, high, fit = min(needed), max(needed), max(1, int((bottom - top) / least))
        if high - low <= fit:
            high += high - low < min(fit, int((bottom - top) / most) + 1)
            self.levels = list(range(low, max(high, low + min(3, fit)) + 1))
        else:
            self.levels = sorted(needed)
        self.bottom = bottom
        self.height = min(most, (bottom - top) / max(1, len(self.levels) - 1))

    def y(self, elevation: float) -> float:
        levels = self.levels
        row = max(0, bisect_right(levels, elevation) - 1)
        step = levels[row + 1] - levels[row] if levels[0] <= elevation < levels[-1] else 1
        return self.bottom - (row + (elevation - levels[row]) / step) * self.height

    def elevation(self, y: float) -> float:
        levels, rows = self.levels, (self.bottom - y) / self.height
        row = min(max(0, math.floor(rows)), len(levels) - 1)
        step = levels[row + 1] - levels[row] if 0 <= rows < len(levels) - 1 else 1
        return levels[row] + (rows - row) * step

    def folds(self) -> Iterable[float]:
        """Where rows are left out."""
        pairs = zip(self.levels, self.levels[1:], strict=False)
        return (self.y(low) - self.height / 2 for low, high in pairs if high - low > 1)
