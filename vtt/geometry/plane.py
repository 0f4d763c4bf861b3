"""Points and outlines on the plan. Plain arithmetic, so that it costs nothing at start-up."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from vtt.model import Link, Point, Scene, Span, Spot

Outline = tuple[Point, ...]


def tidy(point: Sequence[float]) -> Point:
    """A point to the centimetre, which is how points are stored."""
    return (round(point[0], 2) + 0.0, round(point[1], 2) + 0.0)


def shifted(point: Point, by: Point) -> Point:
    return tidy((point[0] + by[0], point[1] + by[1]))


def offset(start: Point, end: Point) -> Point:
    return (end[0] - start[0], end[1] - start[1])


def between(a: Point, b: Point, share: float = 0.5) -> Point:
    return (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)


def toward(start: Point, degrees: float, metres: float) -> Point:
    angle = math.radians(degrees)
    return (start[0] + metres * math.cos(angle), start[1] + metres * math.sin(angle))


def bearing(start: Point, end: Point) -> float:
    """Degrees clockwise from east."""
    return round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])), 1) % 360


def edges(outline: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return pairwise((*outline, *outline[:1]))


def area(outline: Sequence[Point]) -> float:
    return abs(sum(a[0] * b[1] - b[0] * a[1] for a, b in edges(outline))) / 2


def width(outline: Sequence[Point]) -> float:
    """How many metres across it would be if it were round."""
    return 2 * math.sqrt(area(outline) / math.pi)


def bounds(points: Iterable[Point]) -> tuple[Point, Point]:
    xs, ys = zip(*points, strict=True)
    return (min(xs), min(ys)), (max(xs), max(ys))


def _crossings(outline: Sequence[Point], y: float) -> list[float]:
    return sorted(
        a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) for a, b in edges(outline) if (a[1] > y) != (b[1] > y)
    )


def contains(outline: Sequence[Point], point: Point) -> bool:
    return sum(x > point[0] for x in _crossings(outline, point[1])) % 2 == 1


def middle(outline: Sequence[Point]) -> Point:
    """A point well inside an outline, even one that is bent like a horseshoe."""
    if not outline:
        return (0.0, 0.0)
    low, high = bounds(outline)
    x, y = between(low, high)
    xs = _crossings(outline, y)
    left, right = max(zip(xs[::2], xs[1::2], strict=True), key=lambda run: run[1] - run[0], default=(x, x))
    return tidy(((left + right) / 2, y))


def nearest_on(segments: Iterable[tuple[Point, Point]], point: Point) -> Point:
    def foot(a: Point, b: Point) -> Point:
        (dx, dy), (px, py) = offset(a, b), offset(a, point)
        return between(a, b, min(1, max(0, (px * dx + py * dy) / (dx * dx + dy * dy or 1))))

    return min((foot(a, b) for a, b in segments), key=lambda near: math.dist(near, point), default=point)


def distance(outline: Sequence[Point], point: Point) -> float:
    """How far a point is outside an outline; 0 inside it."""
    return 0.0 if contains(outline, point) else math.dist(nearest_on(edges(outline), point), point)


def step_inside(outline: Sequence[Point], edge: Point, metres: float = 1.0) -> Point:
    """A point a step in from a point on an outline's edge."""
    steps = (tidy(toward(edge, degrees, metres)) for degrees in range(0, 360, 20))
    inside = (step for step in steps if contains(outline, step))
    return max(inside, key=lambda step: math.dist(step, nearest_on(edges(outline), step)), default=middle(outline))


def pulled_inside(outline: Sequence[Point], point: Point) -> Point:
    """The point itself if it is inside, else one just within the nearest edge."""
    if not outline or contains(outline, point):
        return point
    return step_inside(outline, nearest_on(edges(outline), point))


def length(line: Sequence[Point]) -> float:
    return sum(math.dist(a, b) for a, b in pairwise(line))


def halfway(line: Sequence[Point]) -> Point:
    """The point half way along a line."""
    left = length(line) / 2
    for a, b in pairwise(line):
        step = math.dist(a, b)
        if 0 < step >= left:
            return tidy(between(a, b, left / step))
        left -= step
    return line[0]


def closest_ends(a: Outline, b: Outline) -> tuple[Point, Point]:
    """A point just inside each of two outlines, where a bridge between them would be short."""
    start = nearest_on(edges(a), middle(b))
    end = nearest_on(edges(b), start)
    start = nearest_on(edges(a), end)
    return step_inside(a, start), step_inside(b, end)


def doorway(scene: Scene, link: Link, span: str, near: Point | None = None) -> tuple[Point, float]:
    """Where a threshold on a link stands, on the side of one of its spans, and its angle."""
    outline = scene.spans[span].outline
    if not link.border:
        return middle(outline), 0.0
    if link.added:
        return link.border[0 if span == link.a else -1], (bearing(link.border[0], link.border[-1]) + 90) % 180
    point = nearest_on(pairwise(link.border), near) if near else halfway(link.border)
    along = _course(link.border, point)
    square_on = (tidy(toward(point, along + turn, 1.0)) for turn in (90, -90))
    return next((at for at in square_on if contains(outline, at)), None) or step_inside(outline, point), along % 180


def _course(line: Sequence[Point], point: Point, reach: float = 2.0) -> float:
    """The bearing of a line that bends, over so many metres on each side of a point on it."""
    steps = [between(a, b, n / 16) for a, b in pairwise(line) for n in range(17)]
    near = [step for step in steps if math.dist(step, point) <= reach]
    if len(set(near)) > 1:
        return bearing(near[0], near[-1])
    return bearing(*min(pairwise(line), key=lambda side: math.dist(nearest_on([side], point), point)))


def position(scene: Scene, spot: Spot) -> Point:
    """Where on the plan a spot is, even one that leaves the choice to the map."""
    feature = scene.feature_at(spot)
    return feature.at if feature else spot.at or middle(scene.spans[spot.span].outline)


def spans_at(scene: Scene, point: Point) -> list[Span]:
    """The spans above one another at a point, from the top down to the sky. A street comes before a house in it."""
    found = [span for span in scene.spans.values() if contains(span.outline, point)]
    return sorted(found, key=lambda span: (span.sky, -span.level, span.roofed))
