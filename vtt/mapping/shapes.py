"""Outlines as shapely polygons, and back."""

from collections.abc import Iterable
from functools import lru_cache

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from vtt.mapping.plane import Outline, edges, tidy

REMEMBERED = 16_384
"""Geometry is remembered by outline, so an edit pays only for the spans that it changed."""
SHORTEST_BORDER = 0.8
"""Spans that share less than this many metres only meet at a corner."""


def pieces(shape: BaseGeometry, least: float = 0.0) -> list[Polygon]:
    """The separate patches of a shape that have some area, the largest first."""
    parts = shapely.get_parts(shapely.get_parts(shape))
    found = [part for part in parts if isinstance(part, Polygon) and part.area > least]
    return sorted(found, key=lambda part: (-round(part.area, 3), part.bounds))


@lru_cache(maxsize=REMEMBERED)
def polygon(outline: Outline) -> Polygon:
    """A valid polygon: the largest loop of an outline that crosses itself, and empty for one with no area."""
    shape = Polygon(outline if len(outline) > 2 else None)
    return shape if shape.is_valid else next(iter(pieces(shapely.make_valid(shape))), Polygon())


def outline_of(shape: Polygon) -> Outline:
    """A polygon's outer edge as it is stored. Rounding can pinch a thin neck, so that is mended too."""
    for _ in range(3):
        outline = tuple(a for a, b in edges([tidy(point) for point in shape.exterior.coords]) if a != b)
        if len(outline) < 3 or Polygon(outline).is_valid:
            break
        shape = next(iter(pieces(without_slivers(polygon(outline)))), Polygon())
    return outline


def union(outlines: Iterable[Outline]) -> BaseGeometry:
    """The ground that outlines cover together, with the hairline cracks between them closed."""
    joined = shapely.union_all([polygon(outline) for outline in outlines])
    return joined.buffer(0.03, join_style="mitre").buffer(-0.03, join_style="mitre")


def without_slivers(shape: BaseGeometry, thinner_than: float = 0.3) -> BaseGeometry:
    core = shape.buffer(-thinner_than / 2, join_style="mitre")
    return core.buffer(thinner_than / 2, join_style="mitre")


@lru_cache(maxsize=REMEMBERED)
def shared_border(a: Outline, b: Outline, within: float) -> Outline:
    """The longest stretch of `a`'s edge that runs beside `b`; empty when they share none."""
    beside = polygon(a).exterior.intersection(polygon(b).buffer(within, quad_segs=2))
    lines = [part for part in shapely.get_parts(beside) if isinstance(part, LineString) and part.length]
    merged = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(lines)))
    longest = max(merged, key=lambda line: line.length, default=None)
    if longest is None or longest.length < SHORTEST_BORDER + 2 * within:
        return ()
    # The stretch runs on round the corner at each end for as long as it is near enough.
    trimmed = substring(longest, within, longest.length - within).simplify(0.02)
    return tuple(tidy(point) for point in trimmed.coords)


@lru_cache(maxsize=REMEMBERED)
def overlap(a: Outline, b: Outline) -> float:
    """Square metres that both cover."""
    return float(polygon(a).intersection(polygon(b)).area)


def welded(outlines: dict[str, Outline]) -> dict[str, Outline]:
    """Neighbours with the same corners along their borders, so that moving a corner moves it for all of them."""
    ids = list(outlines)
    result = dict(outlines)
    tree = shapely.STRtree([polygon(outlines[span]) for span in ids])
    for span in ids:
        shape = polygon(result[span])
        near = [ids[i] for i in sorted(tree.query(shape, "dwithin", 0.05)) if ids[i] != span]
        corners = {point for other in near for point in result[other]} - set(result[span])
        if corners:
            snapped = shapely.snap(shape, shapely.multipoints(sorted(corners)), 0.04)
            if snapped.is_valid and not snapped.equals_exact(shape, 0):
                result[span] = outline_of(snapped)
    return result
