"""Outlines as shapely polygons, and back."""

import math
from collections.abc import Iterable
from functools import lru_cache, partial
from random import Random

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from vtt.geometry.plane import Outline, edges, tidy
from vtt.model import Point

REMEMBERED = 16_384
"""Geometry is remembered by outline, so an edit pays only for the spans that it changed."""
SMALLEST = 3.0
"""The square metres of the smallest span."""
SHORTEST_BORDER = 0.8
"""Spans that share less than this many metres only meet at a corner."""
_WELD = 0.04


def pieces(shape: BaseGeometry, least: float = 0.0) -> list[Polygon]:
    """The separate patches of a shape that have some area, the largest first."""
    # Simplifying can leave a hole that touches the edge, which the next operation would choke on.
    parts = shapely.get_parts(shapely.get_parts(shape if shape.is_valid else shapely.make_valid(shape)))
    found = [part for part in parts if isinstance(part, Polygon) and part.area > least]
    return sorted(found, key=lambda part: (-round(part.area, 3), part.bounds))


def whole_pieces(shape: BaseGeometry, least: float = 0.0) -> list[Polygon]:
    """A shape's `pieces`, without holes: an outline can't have one, so a ring comes in halves."""
    found = []
    for part in pieces(shape, least):
        hole = max((Polygon(ring) for ring in part.interiors), key=lambda ring: ring.area, default=Polygon())
        if hole.area < 0.1:
            found.append(Polygon(part.exterior))
        else:
            west, north, east, south = part.bounds
            x = hole.representative_point().x
            halves = (shapely.box(west, north, x, south), shapely.box(x, north, east, south))
            found += [piece for half in halves for piece in whole_pieces(part.intersection(half), min(least, SMALLEST))]
    return found


def cells(shape: Polygon, count: int, random: Random) -> list[Polygon]:
    """A shape divided into about so many rounded patches of like size."""
    west, north, east, south = shape.bounds
    scattered = [(random.uniform(west, east), random.uniform(north, south)) for _ in range(60 * count)]
    seeds = [point for point in scattered if shapely.contains_xy(shape, *point)][:count]
    patches = [shape]
    for _ in range(8 if len(seeds) > 1 else 0):
        regions = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(seeds), extend_to=shape))
        patches = [patch for region in shapely.intersection(regions, shape) for patch in pieces(region)]
        seeds = [tidy(patch.centroid.coords[0]) for patch in sorted(patches, key=lambda patch: -patch.area)[:count]]
    return sorted(patches, key=lambda patch: tidy(patch.centroid.coords[0]))


@lru_cache(maxsize=REMEMBERED)
def polygon(outline: Outline) -> Polygon:
    """A valid polygon: the largest loop of an outline that crosses itself, and empty for one with no area."""
    shape = Polygon(outline if len(outline) > 2 else None)
    return shape if shape.is_valid else next(iter(pieces(shapely.make_valid(shape))), Polygon())


def outline_of(shape: BaseGeometry) -> Outline:
    """A polygon's outer edge as it is stored. Rounding can pinch a thin neck, so that is mended too."""
    assert isinstance(shape, Polygon)
    outline = tuple(a for a, b in edges([tidy(point) for point in shape.exterior.coords]) if a != b)
    if len(outline) > 2 and Polygon(outline).is_valid:
        return outline
    mended = pieces(shapely.set_precision(shapely.make_valid(shape), 0.01))
    return tuple(tidy(point) for point in mended[0].exterior.coords[:-1]) if mended else ()


def union(outlines: Iterable[Outline], cracks: float = 0.06) -> BaseGeometry:
    """The ground that outlines cover together, with the hairline cracks between them closed."""
    joined = shapely.union_all([polygon(outline) for outline in outlines])
    return joined.buffer(cracks / 2, join_style="mitre").buffer(-cracks / 2, join_style="mitre")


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
    corners = sorted({point for outline in outlines.values() for point in outline})
    if not corners:
        return outlines
    tree = shapely.STRtree(shapely.points(corners))
    same: dict[Point, Point] = {}
    for i, j in sorted(tree.query(tree.geometries, "dwithin", _WELD).T.tolist()):
        same.setdefault(corners[j], same.get(corners[i], corners[i]))
    result = {}
    for span, outline in outlines.items():
        sides = [(same[a], same[b]) for a, b in edges(outline) if same[a] != same[b]]
        met: list[set[Point]] = [{a} for a, _ in sides]
        for side, corner in tree.query(shapely.linestrings(sides), "dwithin", _WELD).T.tolist() if sides else ():
            if same[corners[corner]] not in outline:
                met[side].add(same[corners[corner]])
        runs = (sorted(points - {b}, key=partial(math.dist, a)) for (a, b), points in zip(sides, met, strict=True))
        result[span] = tuple(dict.fromkeys(point for run in runs for point in run))
    return result
