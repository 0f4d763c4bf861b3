"""Finding the floor of a plan: the rooms that its walls and its edge enclose, and the open ground."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import shapely
from shapely import LineString, Polygon
from shapely.ops import split

from vtt.geometry.plane import bearing, toward
from vtt.geometry.shapes import pieces
from vtt.mapping.uvtt.floor_plan import FloorPlan, Polyline
from vtt.model import Point

SLACK = 0.35
"""Metres by which a wall may miss another and still close a room."""
NARROWEST = 0.7
"""Anything narrower is the inside of a thick wall."""
SMALLEST = 10.0
"""Square metres below which a shape with no door is a pillar, a crate or an odd corner."""
LARGEST_POOL = 40.0
"""Square metres below which a shape with no door, standing free out of doors, is a pool or a rock."""
MARGIN = 2.0
"""Open ground that is narrower, with no door on it, is only the margin round a drawing."""
SLIVER = 1.4
"""A part of a room that is narrower joins its neighbour."""
WIDEST = 24.0
"""A room that is longer than this is cut into several spans."""
MOST_CROSSINGS = 300_000
MOST_ROOMS = 600
MOST_SPANS = 1_000
_LARGEST_OBJECT = 4.6
_MOST_CUTS = 10


class TooComplex(Exception):
    """The walls make more rooms than could be played on."""


class Room(NamedTuple):
    parts: list[Polygon]
    """The room's parts. Each becomes a span, so none has a hole."""
    closed: bool
    """False for open ground."""
    obstacles: list[Point]
    """Where walls ring something that is no room: a pool, a crate, a pillar."""


class _Floor(NamedTuple):
    face: Polygon
    closed: bool
    has_door: bool


def cropped(plan: FloorPlan) -> FloorPlan:
    """The plan without what lies off the map, and with its walls told from its furniture."""
    walls, objects = list(plan.walls), list(plan.objects)
    if not any(walls):
        # One exporter lists its walls among the objects.
        walls = [line for line in objects if not _is_furniture(line, plan)]
        objects = [line for line in objects if _is_furniture(line, plan)]
    frame = shapely.box(0, 0, *plan.size)
    return FloorPlan(
        plan.size,
        tuple(part for line in walls for part in _within(frame, plan, line)),
        tuple(line for line in objects if len(set(line)) > 1 and plan.holds(centre_of(line))),
        tuple(portal for portal in plan.portals if plan.holds(portal.at)),
    )


def centre_of(line: Polyline) -> tuple[float, float]:
    centre = LineString(line).envelope.centroid
    return (centre.x, centre.y)


def _is_furniture(line: Polyline, plan: FloorPlan) -> bool:
    if len(line) < 4 or math.dist(line[0], line[-1]) >= SLACK:
        return False
    across, down = _extent(LineString(line))
    # With no door anywhere, a ring that is small beside the map is a pond or a grove.
    return max(across, down) < _LARGEST_OBJECT or (not plan.portals and across * down < math.prod(plan.size) / 4)


def _extent(shape: shapely.Geometry) -> tuple[float, float]:
    west, north, east, south = shapely.bounds(shape)
    return (east - west, south - north)


def _within(frame: Polygon, plan: FloorPlan, line: Polyline) -> Iterator[Polyline]:
    points = (*line[:1], *(b for a, b in pairwise(line) if math.dist(a, b) > 0.005))
    if len(points) < 2:
        return
    if all(map(plan.holds, points)):
        yield points
        return
    # Segment by segment: clipping a whole line would first find every place where it crosses itself.
    for part in shapely.intersection(shapely.linestrings(list(pairwise(points))), frame):
        if isinstance(part, LineString) and part.length > 0.005:
            yield tuple((x, y) for x, y in part.coords)


def find_rooms(plan: FloorPlan) -> list[Room]:
    """All the floor of a cropped plan, from the top left."""
    frame = shapely.box(0, 0, *plan.size)
    ends = [(portal.start, portal.end) for portal in plan.portals if portal.start != portal.end]
    segments = [LineString(pair) for line in (*plan.walls, *ends) for pair in pairwise(line)]
    barriers = [*segments, *(LineString(pair) for pair in pairwise(frame.exterior.coords))]
    lines = shapely.union_all([*barriers, *_mends(barriers)], grid_size=0.01)
    faces = [face for face in pieces(shapely.polygonize([lines]), 1.0) if frame.contains(face.point_on_surface())]
    if len(faces) > 10 * MOST_ROOMS:
        raise TooComplex
    walls = shapely.STRtree(segments)
    doors = shapely.STRtree([shapely.Point(portal.at) for portal in plan.portals])
    floor = []
    for face in faces:
        closed = _is_walled(face, frame, walls) or _is_cut_off_room(face, frame)
        # A wall that runs close by the edge leaves a thread of open ground.
        for part in [face] if closed else _wider_than(face, NARROWEST):
            has_door = len(doors.query(part, "dwithin", NARROWEST if part.area >= SMALLEST else SLACK)) > 0
            wide = not part.buffer(-(NARROWEST if closed or has_door else MARGIN) / 2).is_empty
            if wide and (has_door or part.area >= SMALLEST):
                floor.append(_Floor(part, closed, has_door))
    kept = _without_pools(floor)
    if len(kept) > MOST_ROOMS:
        raise TooComplex
    kept.sort(key=lambda each: (round(each.face.bounds[1]), each.face.bounds[0]))
    others = shapely.STRtree([each.face.point_on_surface() for each in kept])
    rooms: list[Room] = []
    for face, closed, _ in kept:
        rings = [(ring, len(others.query(Polygon(ring), "contains")) > 0) for ring in face.interiors]
        whole = Polygon(face.exterior, [ring for ring, holds_a_room in rings if holds_a_room])
        middles = (ring.envelope.centroid for ring, holds_a_room in rings if not holds_a_room)
        rooms.append(Room(_parts(whole), closed, [(middle.x, middle.y) for middle in middles]))
        if sum(len(room.parts) for room in rooms) > MOST_SPANS:
            raise TooComplex
    return rooms


def _mends(lines: Sequence[LineString]) -> Iterator[LineString]:
    """Short lines that close the gaps where a wall stops just short of another."""
    tree, crossings = shapely.STRtree(lines), 0
    for index, line in enumerate(lines):
        near = [other for other in tree.query(line, "dwithin", SLACK) if other != index]
        crossings += len(near)
        if crossings > MOST_CROSSINGS:
            raise TooComplex
        others = tree.geometries.take(near)
        for end in map(shapely.Point, line.coords) if near else ():
            gaps = shapely.distance(end, others)
            if gaps.min() < 1e-9:
                continue
            for other in others[gaps <= SLACK][:4]:
                start, foot = shapely.shortest_line(end, other).coords
                # It overshoots a little, so that rounding can't leave it short.
                yield LineString([start, toward((foot[0], foot[1]), bearing(start, foot), 0.03)])


def _is_walled(face: Polygon, frame: Polygon, walls: shapely.STRtree) -> bool:
    """Whether walls run round the face. A little may be missing where the map was cropped."""
    edge = face.exterior.intersection(frame.exterior.buffer(0.02))
    near = walls.geometries.take(walls.query(edge, "dwithin", SLACK))
    return bool(edge.difference(shapely.union_all(shapely.buffer(near, SLACK))).length < face.exterior.length / 10)


def _is_cut_off_room(face: Polygon, frame: Polygon) -> bool:
    """Whether a face is a room that the map's edge closes. Open ground bends round what is built, or is wide."""
    plain = face.area > 0.98 * face.convex_hull.area and max(_extent(face)) <= WIDEST
    return plain and frame.area - face.convex_hull.area > SMALLEST


def _wider_than(face: Polygon, width: float) -> list[Polygon]:
    core = face.buffer(-width / 2, join_style="mitre").buffer(width / 2 + 0.02, join_style="mitre")
    return pieces(shapely.intersection(face, core, grid_size=0.01))


def _without_pools(floor: list[_Floor]) -> list[_Floor]:
    """The floor less the shapes with no door that stand free on a larger piece of it."""
    middles = shapely.STRtree([each.face.point_on_surface() for each in floor])
    pools: set[int] = set()
    for around in floor:
        for hole in map(Polygon, around.face.interiors):
            inside = middles.query(hole, "contains")
            small = hole.area < LARGEST_POOL or (around.closed and len(inside) == 1)
            if small and hole.area < around.face.area and not any(floor[index].has_door for index in inside):
                pools.update(inside)
    return [each for index, each in enumerate(floor) if index not in pools]


def _parts(room: Polygon) -> list[Polygon]:
    """A room in parts of a playable size."""
    west, north, _, _ = room.bounds
    across, down = _extent(room)
    columns, rows = (1 if side <= WIDEST else min(_MOST_CUTS, round(side / 15)) for side in (across, down))
    wide, high = across / columns, down / rows
    cells = [
        shapely.box(west + i * wide, north + j * high, west + (i + 1) * wide, north + (j + 1) * high)
        for j in range(rows)
        for i in range(columns)
    ]
    parts = [part for cell in cells for piece in pieces(room.intersection(cell)) for part in _opened(piece)]
    return _without_scraps(parts, min(room.area, wide * high) / 8)


def _opened(shape: Polygon) -> list[Polygon]:
    """The shape cut through each of its holes."""
    done, waiting = [], [shape]
    while waiting:
        shape = waiting.pop()
        if not shape.interiors:
            done.append(shape)
            continue
        y = Polygon(shape.interiors[0]).point_on_surface().y
        halves = pieces(split(shape, LineString([(shape.bounds[0] - 1, y), (shape.bounds[2] + 1, y)])))
        if len(halves) > 1:
            waiting += reversed(halves)
    return done


def _without_scraps(parts: list[Polygon], least: float) -> list[Polygon]:
    """Small or thin offcuts join the neighbour that they share most with, where that makes no hole."""
    kept = list(parts)
    for scrap in sorted(parts, key=lambda part: part.area):
        if scrap not in kept or (scrap.area >= least and not scrap.buffer(-SLIVER / 2).is_empty):
            continue
        beside = [part for part in kept if part is not scrap and part.dwithin(scrap, 0.01)]
        for part in sorted(beside, key=lambda part: -part.intersection(scrap.buffer(0.02)).area):
            joined = shapely.union(part, scrap, grid_size=0.01)
            if isinstance(joined, Polygon) and not joined.interiors:
                kept[kept.index(part)] = joined
                kept.remove(scrap)
                break
    return [part for part in kept if part.area >= 1]
