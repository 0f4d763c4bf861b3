"""Finding the rooms that a floor plan's walls enclose."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import shapely
from shapely import LineString, Polygon
from shapely.ops import split

from vtt.mapping.geometry.plane import bearing, toward
from vtt.mapping.geometry.shapes import pieces
from vtt.mapping.uvtt.floor_plan import FloorPlan, Polyline

SLACK = 0.35
"""Metres by which a wall may miss another and still close a room."""
NARROWEST = 0.7
"""Anything narrower is the inside of a thick wall."""
SMALLEST = 4.0
"""Square metres below which a closed shape with no door is a pillar."""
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
    """False for the open ground that reaches the edge of the map."""


def cropped(plan: FloorPlan) -> FloorPlan:
    """The plan without what lies off the map, and with its walls told from its furniture."""
    walls, objects = list(plan.walls), list(plan.objects)
    if not any(walls):
        # One exporter lists its walls among the objects.
        walls = [line for line in objects if not _is_furniture(line)]
        objects = [line for line in objects if _is_furniture(line)]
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


def _is_furniture(line: Polyline) -> bool:
    closed = len(line) > 3 and math.dist(line[0], line[-1]) < SLACK
    return closed and max(_extent(LineString(line))) < _LARGEST_OBJECT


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
    """The rooms of a cropped plan, from the top left. Open ground counts where a door or an object is on it."""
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
    objects = shapely.STRtree([shapely.Point(centre_of(line)) for line in plan.objects])
    kept = []
    for face in faces:
        has_door = len(doors.query(face, "dwithin", NARROWEST)) > 0
        closed = _is_walled(face, frame, walls)
        wanted = has_door or (face.area >= SMALLEST if closed else len(objects.query(face, "contains")) > 0)
        if wanted and not face.buffer(-NARROWEST / 2).is_empty:
            kept.append((face, closed))
    if len(kept) > MOST_ROOMS:
        raise TooComplex
    kept.sort(key=lambda each: (round(each[0].bounds[1]), each[0].bounds[0]))
    others = shapely.STRtree([face.point_on_surface() for face, _ in kept])
    rooms: list[Room] = []
    for face, closed in kept:
        rooms.append(Room(_parts(_without_pillars(face, others)), closed))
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


def _without_pillars(face: Polygon, rooms: shapely.STRtree) -> Polygon:
    """The face with only those holes that hold another room."""
    return Polygon(face.exterior, [ring for ring in face.interiors if len(rooms.query(Polygon(ring), "contains"))])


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
    """Small offcuts join a neighbour, where that makes no hole."""
    kept = [part for part in parts if part.area >= least]
    for scrap in (part for part in parts if part.area < least):
        for index, part in enumerate(kept):
            joined = part.union(scrap) if part.intersects(scrap) else None
            if isinstance(joined, Polygon) and not joined.interiors:
                kept[index] = joined
                break
        else:
            kept += [scrap] if scrap.area >= 1 else []
    return kept
