"""Drawing, stamping, cutting and merging ground. Each gives an edited scene, for `resettle` to finish."""

from collections.abc import Sequence
from itertools import compress
from random import Random

import shapely
from shapely import LineString, Polygon
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from vtt.errors import Refused
from vtt.geometry import plane
from vtt.geometry.ragged import ragged
from vtt.geometry.shapes import (
    SMALLEST,
    cells,
    outline_of,
    pieces,
    polygon,
    union,
    whole_pieces,
    without_slivers,
)
from vtt.geometry.survey import afloat
from vtt.mapping.floors import is_surface, same_floor
from vtt.mapping.naming import with_new_body, with_new_span
from vtt.model import Point, Scene, Span, with_rows, without
from vtt.words import numbered

SNAP = 0.12
"""New ground closes a gap to its neighbours of up to twice this, in spans."""
OVERRUN = 0.2
"""A cut that stops this far short of an edge, in spans, carries on to it."""


def land_near(scene: Scene, shape: BaseGeometry, metres: float, floor: int | None = None) -> list[Span]:
    """The spans of islands that come within so many metres of a shape; or the rooms of one floor that do."""
    land = [span for span in scene.spans.values() if span.outline and is_surface(span) and not afloat(scene, span)]
    if floor is not None:
        land = [span for span in scene.spans.values() if span.host and span.level == floor]
    near = shapely.dwithin([polygon(span.outline) for span in land], shape, metres).tolist() if land else ()
    return list(compress(land, near))


def enclosed(stroke: Sequence[Point]) -> Polygon:
    """The ground inside a stroke. One that is open is closed, and the loops of one that crosses itself are joined."""
    loops = (
        shapely.polygonize([shapely.union_all([LineString([*stroke, stroke[0]])])]) if len(stroke) > 2 else Polygon()
    )
    joined = shapely.union_all(pieces(loops)).buffer(0.8, quad_segs=3).buffer(-0.8, quad_segs=3)
    found = pieces(without_slivers(joined.simplify(0.12), 0.5), least=SMALLEST)
    if not found:
        raise Refused("That stroke encloses no ground. Draw a loop at least a few metres across.")
    return Polygon(found[0].exterior)


def stamp_outline(at: Point, across: float) -> plane.Outline:
    """A span of the usual size, never quite the same twice."""
    random = Random(f"{round(at[0] / across)},{round(at[1] / across)}")
    corners = (
        plane.toward((0, 0), 60 * n + random.uniform(-9, 9), across * random.uniform(0.54, 0.62)) for n in range(6)
    )
    return tuple(plane.shifted(point, at) for point in ragged({"": tuple(map(plane.tidy, corners))})[""])


def fitted(scene: Scene, shape: Polygon, floor: int | None = None) -> tuple[list[Polygon], Span | None]:
    """A shape trimmed and stretched to meet the ground beside it, and the neighbour that it meets most."""
    reach = SNAP * scene.span_metres
    near = land_near(scene, shape, 2 * reach, floor)
    if not near:
        return [shape], None
    land = union(span.outline for span in near)
    closed = shape.union(land).buffer(reach, quad_segs=3).buffer(-reach, quad_segs=3)
    bridging = closed.intersection(shape.buffer(2 * reach)).difference(shape.union(land))
    seams = [part for part in pieces(bridging, 0.05) if part.dwithin(shape, 0.01) and part.dwithin(land, 0.01)]
    grown = shapely.union_all([shape, *(seam.buffer(0.05, join_style="mitre") for seam in seams)])
    free = without_slivers(grown.difference(land), 0.5).difference(land)
    patches = whole_pieces(free.simplify(0.01), least=max(SMALLEST, 0.1 * free.area))
    rim = shapely.union_all(patches).buffer(0.3)
    contact = {span.id: rim.intersection(polygon(span.outline)).area for span in near}
    host = max(near, key=lambda span: contact[span.id])
    return patches, host if contact[host.id] > 0.2 else None


def add_ground(scene: Scene, shape: Polygon, ground: str, *, carve: bool) -> Scene:
    """New ground: an island of its own, or more of the one that it meets. With `carve`, a loop on land is cut out."""
    patches, host = fitted(scene, shape)
    if sum(patch.area for patch in patches) < 0.15 * shape.area:
        if not carve:
            raise Refused("There is ground there already. Stamp beside it, or cut it into spans.")
        under = max(land_near(scene, shape, 0), key=lambda span: span.level, default=None)
        return _split_along(scene, shape.exterior, under.body if under else None)
    body = host.body if host else None
    if host is None:
        scene, body = with_new_body(scene)
    for patch in patches:
        like = Span(id="", body=body, level=host.level if host else 0, ground=ground, outline=outline_of(patch))
        scene, _ = with_new_span(scene, like)
    return scene


def add_room(scene: Scene, shape: Polygon, ground: str, floor: int, *, carve: bool) -> Scene:
    """A new room on a floor, fitted to those beside it. It belongs to the ground above it, or else beneath it."""
    patches, beside = fitted(scene, shape, floor)
    if sum(patch.area for patch in patches) < 0.15 * shape.area:
        if not carve:
            raise Refused("There is a room there already. Stamp beside it, or cut it in two.")
        return _split_along(scene, shape.exterior, None, floor)
    for patch in patches:
        shares = {span.id: polygon(span.outline).intersection(patch).area for span in land_near(scene, patch, 0)}
        if sum(shares.values()) < 0.3 * patch.area:
            raise Refused("A room needs ground above or beneath it. To draw new ground, show all the floors.")
        host = scene.spans[max(shares, key=shares.__getitem__)]
        like = Span(id="", body=host.body, level=floor, ground=ground, outline=outline_of(patch), host=host.id)
        # Grass is the tools' first choice, and doesn't grow indoors.
        like = like.but(ground=beside.ground if beside else "stone") if ground == "grass" else like
        like = like.but(roofed=True, explored=(beside or host).explored, secret=(beside or host).secret)
        scene, _ = with_new_span(scene, like, numbered("Room", {span.name for span in scene.spans.values()}))
    return scene


def cut(scene: Scene, stroke: Sequence[Point], body: str | None, floor: int | None = None) -> Scene:
    """Every span of an island, or every room of a floor, that a stroke crosses, in two or more."""
    if len(set(stroke)) < 2:
        raise Refused("Drag across a span, from one edge to another, to cut it.")
    points = [(x, y) for x, y in LineString(stroke).simplify(0.15).coords]
    reach = OVERRUN * scene.span_metres
    start, end = (plane.toward(a, plane.bearing(b, a), reach) for a, b in (points[:2], points[:-3:-1]))
    return _split_along(scene, LineString([start, *points, end]), body, floor)


def _split_along(scene: Scene, line: LineString, body: str | None, floor: int | None = None) -> Scene:
    edited = scene
    for span in scene.spans.values():
        shape = polygon(span.outline)
        wanted = is_surface(span) if floor is None else span.host and span.level == floor and not span.piece
        if wanted and body in (None, span.body) and shape.intersects(line):
            faces = pieces(shapely.polygonize([shape.exterior.union(line)]))
            inside = [face for face in faces if shape.contains(face.representative_point())]
            edited = _replaced(edited, span, [part for face in inside for part in whole_pieces(face)])
    if edited is scene:
        raise Refused("That stroke cuts no span in two. Drag right across one, from edge to edge.")
    return edited


def _replaced(scene: Scene, span: Span, parts: list[Polygon]) -> Scene:
    """A span in several parts. The largest keeps its name, and shavings stay with their neighbours."""
    least = max(SMALLEST, min(0.04 * polygon(span.outline).area, 0.1 * scene.span_metres**2))
    kept = sorted((part for part in parts if without_slivers(part, 0.8).area > least), key=lambda part: -part.area)
    if len(kept) < 2:
        return scene
    for sliver in [part for part in parts if part not in kept]:
        edge = sliver.buffer(0.05)
        best = max(range(len(kept)), key=lambda i: kept[i].intersection(edge).area)
        joined = whole_pieces(kept[best].union(sliver))
        if len(joined) == 1:
            kept[best] = joined[0]
    scene = scene.but(spans=with_rows(scene.spans, span.but(outline=outline_of(kept[0]))))
    for part in kept[1:]:
        scene, _ = with_new_span(scene, span.but(outline=outline_of(part)))
    return scene


def divide(scene: Scene, span: Span) -> Scene:
    """A span cut into pieces of about the usual size, and at least in two."""
    _refuse_fixed_shape([span])
    shape = polygon(span.outline)
    count = min(200, max(2, round(1.2 * shape.area / scene.span_metres**2)))
    edited = _replaced(scene, span, cells(shape, count, Random(span.id)) if shape.area else [])
    if edited is scene:
        raise Refused(f"{span.name or 'That span'} is too small to divide.")
    return edited


def _refuse_fixed_shape(spans: Sequence[Span]) -> None:
    for span in spans:
        if span.bridge or span.piece:
            raise Refused(f"{span.title} is {'a bridge' if span.bridge else 'a floor of a building'}, and stays whole.")


def merge(scene: Scene, spans: Sequence[Span]) -> Scene:
    """Several spans as the first of them."""
    if len(spans) < 2:
        raise Refused("Select two or more neighbouring spans to merge them.")
    _refuse_fixed_shape(spans)
    if any(span.body != spans[0].body for span in spans):
        raise Refused("Only spans of one island can be merged.")
    floor = spans[0].level if spans[0].host else None
    if any(span.host for span in spans) and not all(same_floor(span, spans[0]) for span in spans):
        raise Refused("Only rooms on one floor can be merged.")
    whole = pieces(union((span.outline for span in spans), cracks=0.3))
    if len(whole) != 1:
        raise Refused("Those spans don't all share a border, so they can't be one span.")
    ids = [span.id for span in spans]
    others = [
        span for span in land_near(scene, whole[0], 0, floor) if span.body == spans[0].body and span.id not in ids
    ]
    shape = pieces(Polygon(whole[0].exterior).difference(union(span.outline for span in others)))[0]
    if any(Polygon(hole).area > 1 for hole in (*whole[0].interiors, *shape.interiors)):
        raise Refused("Those spans close round something else. Include it, or leave a way in.")
    merged = spans[0].but(outline=outline_of(shape.simplify(0.01)))
    return scene.but(spans=with_rows(without(scene.spans, *ids), merged))


def clear_of_land(scene: Scene, outlines: Sequence[plane.Outline], by: Point) -> Point:
    """A shift, at `by` or east of it, that keeps some outlines off every island."""
    hull = shapely.GeometryCollection([polygon(outline) for outline in outlines]).convex_hull
    step = scene.span_metres / 3
    while land_near(scene, translate(hull, *by), step):
        by = (by[0] + step, by[1])
    return by
