"""The open air round and between islands, divided into spans on a fixed grid of hexagons."""

import math
from collections.abc import Sequence
from functools import lru_cache

import shapely
from shapely import Polygon

from vtt.errors import Refused
from vtt.geometry.plane import Outline, length, tidy, toward
from vtt.geometry.shapes import (
    REMEMBERED,
    outline_of,
    overlap,
    pieces,
    polygon,
    shared_border,
    union,
    without_slivers,
)
from vtt.model import Point

MOST_CELLS = 6000
MARGIN = 1.2
"""How far the sky reaches past the outermost ground, in spans."""
SCRAP = 0.4
"""What an island leaves of a cell joins a neighbour below this share, or a narrow strait would count as two steps."""
_ROW = math.sqrt(3) / 2


@lru_cache(maxsize=REMEMBERED)
def _hexagon(column: int, row: int, across: float) -> Outline:
    centre = ((column + row % 2 / 2) * across, row * _ROW * across)
    return tuple(tidy(toward(centre, 30 + 60 * corner, across / math.sqrt(3))) for corner in range(6))


def _cells(ground: Sequence[Outline], visited: Sequence[Point], across: float) -> dict[str, Outline]:
    """The cells that reach round all the ground, and out to anyone in the air."""
    land = shapely.GeometryCollection([polygon(outline) for outline in ground]).convex_hull
    around = [land.buffer((MARGIN - 0.5) * across, quad_segs=3), *(shapely.Point(at).buffer(1, 1) for at in visited)]
    region = shapely.GeometryCollection(around).convex_hull
    if region.is_empty:
        return {}
    west, north, east, south = (edge / across for edge in region.bounds)
    if (east - west + 1) * (south - north + 1) / _ROW > MOST_CELLS:
        raise Refused(
            f"The map would cover more than {MOST_CELLS:,} spans of sky. "
            "Keep its islands closer together, or make a span of sky wider."
        )
    cells = {
        f"sky:{column},{row}": _hexagon(column, row, across)
        for row in range(math.floor(north / _ROW) - 1, math.ceil(south / _ROW) + 2)
        for column in range(math.floor(west) - 1, math.ceil(east) + 2)
    }
    shapely.prepare(region)
    return {name: cell for name, cell in cells.items() if region.intersects(polygon(cell))}


@lru_cache(maxsize=REMEMBERED)
def _air(cell: Outline, ground: tuple[Outline, ...]) -> tuple[Outline, ...]:
    """The patches of a cell that no ground covers."""
    if not ground:
        return (cell,)
    left = without_slivers(polygon(cell).difference(union(ground)))
    return tuple(filter(None, (outline_of(patch.simplify(0.02)) for patch in pieces(left, least=0.5))))


@lru_cache(maxsize=REMEMBERED)
def _joined(a: Outline, b: Outline) -> Outline:
    """Two patches as one; empty when they don't touch, or would close round something."""
    whole = pieces(union((a, b)))
    fits = len(whole) == 1 and all(Polygon(hole).area < 0.5 for hole in whole[0].interiors)
    return outline_of(whole[0].simplify(0.02)) if fits else ()


def open_sky(
    islands: Sequence[Outline], vessels: Sequence[Outline], visited: Sequence[Point], across: float
) -> dict[str, Outline]:
    """The outlines of the sky's spans. An id names a cell of the grid, so it outlasts edits."""
    tree = shapely.STRtree([polygon(outline) for outline in islands])
    patches: dict[str, Outline] = {}
    for name, cell in _cells([*islands, *vessels], visited, across).items():
        near = (islands[i] for i in sorted(tree.query(polygon(cell))))
        for number, patch in enumerate(_air(cell, tuple(land for land in near if overlap(cell, land)))):
            patches[f"{name}/{number + 1}" if number else name] = patch
    return _absorb_scraps(patches, SCRAP * _ROW * across**2)


def _absorb_scraps(patches: dict[str, Outline], least: float) -> dict[str, Outline]:
    names = list(patches)
    tree = shapely.STRtree([polygon(patches[name]) for name in names])
    owner = {name: name for name in names}
    sky = dict(patches)
    for name in sorted(names, key=lambda name: polygon(patches[name]).area):
        scrap = sky[name]
        if polygon(scrap).area >= least:
            continue
        near = {owner[names[i]] for i in tree.query(polygon(scrap), "dwithin", 0.1)} - {name}
        beside = {other: length(border) for other in near if (border := shared_border(scrap, sky[other], 0.1))}
        # Scraps that joined one another would make a long strip, and a short cut along the rim.
        for other in sorted(beside, key=lambda other: (polygon(sky[other]).area < least, -beside[other], other)):
            if whole := _joined(sky[other], scrap):
                sky[other] = whole
                del sky[name]
                owner = {patch: other if host == name else host for patch, host in owner.items()}
                break
    return sky
