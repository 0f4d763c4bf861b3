"""Rooms: their walls from inside, and the building that they make from outside."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from vtt.geometry import plane
from vtt.model import Point, Span
from vtt.ui.map.core.camera import turned
from vtt.ui.map.scenery.coast import chance, clockwise, outward
from vtt.ui.map.scenery.faces import ClippedFaces, Face, Floor, SceneryItem, Stroke, polygon_of
from vtt.ui.map.scenery.land import Setting
from vtt.ui.map.scenery.paints import (
    DARK_WOOD,
    DOORWAY,
    OUTLINE,
    PLASTER,
    SHADOW,
    STONE,
    brush,
    is_cave,
    lit,
    pen,
    sunlight,
)
from vtt.ui.map.scenery.sketch import STOREY, Sketch

TILES = "#c06a48"
ROCK_WALL = "#8d7a66"
_THICK, _TALL, _LOW = 0.5, 2.7, 0.6
"""A wall's thickness, and its height at the back of a room and where it is cut down to let the eye in."""


class WallGap(NamedTuple):
    """A way through a room's wall."""

    at: Point
    wide: float


def _lengths(outline: Sequence[Point], gaps: Sequence[WallGap], step: float) -> Iterator[tuple[Point, Point]]:
    """The walls in short lengths, clockwise, less the gaps."""
    for a, b in plane.edges(clockwise(outline)):
        long = math.dist(a, b)
        count = min(30, math.ceil(long / step))
        if not count:
            continue
        cuts = {n / count for n in range(count + 1)}
        for at, wide in gaps:
            along = ((at[0] - a[0]) * (b[0] - a[0]) + (at[1] - a[1]) * (b[1] - a[1])) / long
            if math.dist(plane.nearest_on([(a, b)], at), at) < wide / 2:
                cuts |= {min(1, max(0, (along + side * wide / 2) / long)) for side in (-1, 1)}
        for start, end in pairwise(plane.between(a, b, cut) for cut in sorted(cuts)):
            if start != end and all(math.dist(plane.between(start, end), at) >= wide / 2 for at, wide in gaps):
                yield start, end


def walls(room: Span, gaps: Sequence[WallGap], others: Sequence[Span], setting: Setting) -> Iterator[SceneryItem]:
    """The walls of a room that is looked into. They are low wherever they would hide it, or one of the `others`."""
    unit, cave = setting.unit, is_cave(room)
    for a, b in _lengths(room.outline, gaps, (1.8 if cave else 3.2) * unit):
        middle, way, long = plane.between(a, b), plane.bearing(a, b), math.dist(a, b) / unit
        beyond = plane.toward(middle, way - 90, 1.5 * unit)
        behind = turned(outward(a, b), setting.turn)[1] < -0.3
        tall = behind and not any(plane.contains(other.outline, beyond) for other in others)
        sketch = Sketch(setting.turn, setting.rise, middle, room.level, way)
        sketch.item.span = room.id
        high, thick = _TALL if tall else _LOW, _THICK * (1.3 + chance(a, 1) if cave else 1)
        high *= 0.7 + 0.45 * chance(a) if cave else 1
        sketch.block(0, thick / 2 - 0.1, (long + 0.15, thick, high), ROCK_WALL if cave else STONE)
        if tall and not cave:
            face = thick - 0.1
            ends = [(x, face, high * row / 4) for row in (1, 2, 3) for x in (-long / 2, long / 2)]
            ends += [(long * (row % 2 / 2 - 0.25), face, high * (row + n) / 4) for row in range(4) for n in (0, 1)]
            sketch.hatch(ends, alpha=0.22)
            if long > 2 and chance(a, 2) < 0.4:
                _lamp(sketch, face)
        if not tall:
            sketch.item.solid.clear()
        yield sketch.finish()


def _lamp(sketch: Sketch, y: float) -> None:
    for radius, alpha in ((0.95, 0.16), (0.55, 0.3), (0.2, 1.0)):
        glow = [(radius * math.cos(n * math.pi / 6), y, 1.7 + radius * math.sin(n * math.pi / 6)) for n in range(12)]
        sketch.fill(glow, brush("#ffd57a", alpha), fine=True, edged=False)
    sketch.line([(0, y, 1.5), (0, y, 1.0)], DARK_WOOD, 0.14)


def floor(room: Span, setting: Setting) -> SceneryItem:
    """A room's floor, in the shade of its walls. It lies just over any ground that it shares a level with."""
    z = room.level * setting.rise
    ring = [turned(point, setting.turn) for point in room.outline]
    top = Floor(polygon_of(ring), z, room.ground, pen(OUTLINE))
    item = SceneryItem(z + 0.04, top.shape.boundingRect().center().y(), room.id, top=top)
    item.add(top)
    edge = [(*point, z) for point in (*ring, ring[0])]
    item.faces.append(ClippedFaces([top], [Stroke(edge, pen(SHADOW, n * setting.unit, 0.12)) for n in (1.8, 3.2)]))
    return item.close(0.3 * setting.unit)


def parapet(terrace: Span, setting: Setting) -> Iterator[SceneryItem]:
    """The low wall round the top of a building."""
    for a, b in _lengths(terrace.outline, (), 3.2 * setting.unit):
        sketch = Sketch(setting.turn, setting.rise, plane.between(a, b), terrace.level, plane.bearing(a, b))
        sketch.block(0, 0.1, (math.dist(a, b) / setting.unit + 0.15, _THICK, _LOW), PLASTER)
        sketch.block(0, 0.1, (0.9, _THICK, _LOW), PLASTER, _LOW, fine=True)
        sketch.item.solid.clear()
        yield sketch.finish()


def plinth(room: Span, foot: int, setting: Setting, storeys: int = 0) -> Iterator[SceneryItem]:
    """The outer walls from the level `foot` up to a room's floor, and so many storeys above it."""
    colour = ROCK_WALL if room.ground == "rock" else PLASTER
    for a, b in _lengths(room.outline, (), 4.5 * setting.unit):
        sketch = Sketch(setting.turn, setting.rise, plane.between(a, b), room.level, plane.bearing(a, b))
        if not sketch.faces_viewer(0, -1):
            continue
        half, low = math.dist(a, b) / setting.unit / 2 + 0.02, (foot - room.level) * STOREY
        for top, paint in ((storeys * STOREY, colour), (low + 0.5, lit(STONE, -0.1))):
            corners = [(-half, 0, low), (half, 0, low), (half, 0, top), (-half, 0, top)]
            sketch.fill(corners, lit(paint, sketch.light(0, -1) + 0.06), fine=paint != colour, edged=False)
        if storeys and half > 0.8 and colour == PLASTER:
            sketch.opening((0, 0), (0, -1), 0.7, 1.7, 3.0, DOORWAY)
            sketch.line([(-0.55, 0, 1.65), (0.55, 0, 1.65)], DARK_WOOD, 0.14)
        sketch.item.span, sketch.item.z = room.id, (room.level + storeys) * setting.rise
        yield sketch.finish()


def building(room: Span, foot: int, covered: bool, setting: Setting) -> Iterator[SceneryItem]:
    """One storey from outside: its walls, its ceiling, and a roof unless it is `covered`."""
    unit, high = setting.unit, (room.level + 1) * setting.rise
    colour = ROCK_WALL if room.ground == "rock" else TILES
    yield from plinth(room, foot, setting, 1)
    ring = [turned(point, setting.turn) for point in clockwise(room.outline)]
    eaves = Floor(polygon_of(ring), high, brush(colour), pen(OUTLINE, 0.14 * unit))
    lid = SceneryItem(high + 0.01, ring[0][1], None if covered else room.id, top=eaves)
    lid.add(eaves)
    yield lid.close(0.3 * unit)
    if not covered:
        yield _roof(room, ring, high, colour, unit)


def _roof(room: Span, ring: list[Point], z: float, colour: str, unit: float) -> SceneryItem:
    """A hipped roof, so that nobody takes it for a floor."""
    (west, north), (east, south) = plane.bounds(ring)
    heart, half = plane.middle(ring), min(east - west, south - north) / 2
    peak, item = min(half * 0.55, 3 * unit), SceneryItem(z + 0.05, heart[1], room.id)
    reach = (east - west) / 2 - half, (south - north) / 2 - half

    def slope(point: Point, share: float) -> tuple[float, float, float]:
        u, v = (heart[n] + min(reach[n], max(-reach[n], point[n] - heart[n])) for n in (0, 1))
        return (*plane.between(point, (u, v), share), z + peak * share)

    for a, b in sorted(plane.edges(ring), key=lambda edge: outward(*edge)[1]):
        shade = brush(lit(colour, sunlight(*outward(a, b)) * 0.9 + 0.2))
        item.add(Face([slope(a, -0.08), slope(b, -0.08), slope(b, 1), slope(a, 1)], shade, pen(OUTLINE, alpha=0.5)))
        item.faces += [Stroke([slope(a, n / 6), slope(b, n / 6)], pen(OUTLINE, alpha=0.25)) for n in range(1, 6)]
    return item.close(0.3 * unit)
