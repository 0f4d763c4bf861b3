"""Rooms: cellars, caves, storeys and the insides of buildings. Each belongs to a host span, and follows it."""

import math

import shapely
from shapely import Polygon

from vtt.errors import Refused
from vtt.geometry import plane
from vtt.geometry.ragged import ragged
from vtt.geometry.shapes import SMALLEST, outline_of, overlap, polygon, union, whole_pieces, without_slivers
from vtt.mapping.edits.carrying import carried, mover
from vtt.mapping.floors import inside_of, same_floor, successor, with_rooms
from vtt.mapping.naming import with_new_span
from vtt.mapping.pieces import BUILDINGS, PIECES, RoomKind, doorstep, footprint
from vtt.model import Feature, Link, LinkKind, Point, Scene, Span, link_id, with_rows, without
from vtt.words import numbered

_GROUNDS = {"cellar": "stone", "cave": "rock", "storey": "deck", "inside": "dirt"}
_CELLAR = (0.36, 0.28)
"""Half a cellar's length and width, in spans."""


def _joined(scene: Scene, ends: dict[str, Point], kind: LinkKind) -> Scene:
    a, b = sorted(ends)
    link = Link(id=link_id(a, b), a=a, b=b, kind=kind, added=True, border=(ends[a], ends[b]))
    return scene.but(links=with_rows(scene.links, link))


def _added(scene: Scene, host: Span, name: str, **fields: object) -> tuple[Scene, Span]:
    room = Span(id="", body=host.body, host=host.id, roofed=True, explored=host.explored, secret=host.secret)
    name = numbered(name, {span.name for span in scene.spans.values()})
    scene, added = with_new_span(scene, room.but(**fields), name)
    return scene, scene.spans[added]


def with_stairs(scene: Scene, host: Span, room: Span, kind: LinkKind) -> Scene:
    """Stairs or a ladder by the room's back wall, clear of the pieces and other stairs on both floors."""
    shared = polygon(room.outline).intersection(polygon(host.outline))
    inner = next(iter(whole_pieces(shared.buffer(-1.0)) or whole_pieces(shared)), polygon(room.outline))
    taken = [f.at for f in scene.features.values() if f.span == host.id]
    taken += [end for x in scene.links.values() if x.added and host.id in (x.a, x.b) for end in x.border]
    rim = [plane.tidy(inner.exterior.interpolate(n / 24, normalized=True).coords[0]) for n in range(24)]
    top = max(rim, key=lambda at: min([6.0, *(math.dist(at, other) for other in taken)]) - 0.3 * at[1] - 0.05 * at[0])
    # Stairs run along the wall, which leaves the middle of the room free.
    run, start = 0.6 if kind == "ladder" else 2.2, inner.exterior.project(shapely.Point(top))
    feet = (inner.exterior.interpolate((start + way * run) % inner.exterior.length) for way in (1, -1))
    foot = min((plane.tidy(point.coords[0]) for point in feet), key=lambda at: at[1])
    upper, lower = (host, room) if host.level > room.level else (room, host)
    ends = {upper.id: plane.pulled_inside(upper.outline, top), lower.id: plane.pulled_inside(lower.outline, foot)}
    return _joined(scene, ends, kind)


def _wanted_shape(scene: Scene, host: Span, kind: RoomKind, at: Point) -> Polygon:
    """A room's floor is its host's, if that is a room too. Else it is a part of the host's, round a point."""
    if host.roofed and (kind != "cave" or not host.piece):
        return polygon(host.outline)
    if kind == "cave":
        radius = 0.5 * scene.span_metres
        corners = tuple(plane.tidy(plane.toward(at, 45 * n, radius * (1 - 0.16 * (n * 5 % 3)))) for n in range(8))
        shape = polygon(ragged({"": corners})[""])
    else:
        x, y = (half * scene.span_metres for half in _CELLAR)
        shape = shapely.box(at[0] - x, at[1] - y, at[0] + x, at[1] + y)
    cover = [s.outline for s in scene.ground_spans() if host.roofed and s.body == host.body and not s.host]
    within = union([host.outline, *cover])
    return next(iter(whole_pieces(shape.intersection(within.buffer(-0.4, join_style="mitre")))), Polygon())


def add_floor(scene: Scene, host: Span, kind: RoomKind, at: Point | None = None) -> tuple[Scene, Span]:
    """A cellar or cave beneath a span, or a storey above. Where there is one already, it goes beyond that."""
    if host.bridge or not host.outline:
        raise Refused(f"{host.title} has no room for a {kind}.")
    level = host.level + (1 if kind == "storey" else -1)
    shape = _wanted_shape(scene, host, kind, at or plane.middle(host.outline))
    there = [s for s in scene.ground_spans() if s.body == host.body and s.level == level and s.roofed]
    there = [s for s in there if polygon(s.outline).intersection(shape).area > 0.2]
    free = whole_pieces(without_slivers(shape.difference(union(s.outline for s in there)), 1.0)) if there else [shape]
    if there and (not free or free[0].area < 0.6 * shape.area):
        return add_floor(scene, max(there, key=lambda s: polygon(s.outline).intersection(shape).area), kind, at)
    if free[0].area < SMALLEST:
        raise Refused(f"{host.title} is too small for a {kind}.")
    piece = host.piece if kind == "storey" else None
    body = scene.bodies.get(host.body or "")
    aboard = body is not None and body.kind != "island"
    name = "Upstairs" if kind == "storey" else "Hold" if aboard else kind.capitalize()
    outline, ground = host.outline if piece else outline_of(free[0]), "deck" if aboard else _GROUNDS[kind]
    scene, room = _added(scene, host, name, level=level, ground=ground, outline=outline, piece=piece)
    return with_stairs(scene, host, room, "ladder" if kind == "cave" or aboard else "stairs"), room


def add_inside(scene: Scene, piece: Feature) -> tuple[Scene, Span]:
    """A building's ground floor, and its door. The building grows, to hold a few people."""
    if piece.piece not in BUILDINGS:
        raise Refused("Only a house, a cottage, a hall, a tower or a temple has an inside.")
    host, room = scene.spans[piece.span], inside_of(scene, piece.id)
    if host.roofed or host.bridge or not host.outline:
        raise Refused(f"There is no room for a building in {host.title}.")
    if room is None:
        piece = _grown(scene, piece)
        outline, name = footprint(piece, scene.span_metres), piece.name or piece.piece.capitalize()
        fields = {"level": host.level, "ground": _GROUNDS["inside"], "secret": host.secret or piece.secret}
        scene, room = _added(scene, host, name, outline=outline, piece=piece.id, **fields)
    if scene.link(host.id, room.id) is None:
        scene = _with_door(scene, piece, room, Link(id="", a="", b="", door="open"))
    return scene, room


def _grown(scene: Scene, piece: Feature) -> Feature:
    """A building as roomy as its neighbours allow."""
    beside = (f for f in scene.features_in(piece.span) if f.piece in BUILDINGS and f.id != piece.id)
    others = [footprint(building, scene.span_metres) for building in beside]
    others += [s.outline for s in scene.spans.values() if s.piece and s.level == scene.spans[piece.span].level]
    tenths = range(round(10 * BUILDINGS[piece.piece].roomy), round(10 * piece.size), -1)
    sized = (piece.but(size=size / 10) for size in tenths)
    return next((p for p in sized if not any(overlap(footprint(p, scene.span_metres), o) for o in others)), piece)


def _with_door(scene: Scene, piece: Feature, room: Span, like: Link) -> Scene:
    """The way into a building, where its door is drawn. The building's threshold is that doorway."""
    outside, within = doorstep(piece, scene.span_metres)
    ends = {piece.span: plane.pulled_inside(scene.spans[piece.span].outline, outside), room.id: within}
    a, b = sorted(ends)
    door = like.but(id=link_id(a, b), a=a, b=b, added=True, border=(ends[a], ends[b]))
    piece = piece.but(link=door.id if piece.threshold else None)
    links = with_rows(without(scene.links, like.id), door)
    return scene.but(links=links, features=with_rows(scene.features, piece))


def follow(before: Scene, scene: Scene) -> Scene:
    """Rooms keep to their hosts and their buildings, wherever an edit has put those."""
    for piece in sorted({span.piece for span in (*scene.spans.values(), *before.spans.values()) if span.piece}):
        scene = _following_piece(before, scene, piece)
    for room in [span for span in scene.spans.values() if span.host]:
        scene = _rehosted(before, scene, room)
    surface = [span.id for span in scene.spans.values() if not span.host]
    for name in with_rooms(scene, surface)[len(surface) :]:
        room, old = scene.spans[name], before.spans.get(name)
        host, was = scene.spans[room.host or ""], before.spans.get(old.host or "") if old else None
        level = room.level + host.level - was.level if old and was and room.level == old.level else room.level
        if room.piece:
            level = host.level + (host.piece == room.piece)
        if (level, host.body) != (room.level, room.body):
            scene = scene.but(spans=with_rows(scene.spans, room.but(level=level, body=host.body)))
    return scene


def _following_piece(before: Scene, scene: Scene, name: str) -> Scene:
    piece, room = scene.features.get(name), inside_of(scene, name)
    ground = (successor(before, scene, piece.span, piece.at) or scene.spans.get(piece.span)) if piece else None
    floors = [span.id for span in scene.spans.values() if span.piece == name]
    if piece is None or ground is None:
        lost = (feature.id for feature in scene.features.values() if feature.span in floors)
        return scene.but(spans=without(scene.spans, *floors), features=without(scene.features, *lost))
    had = sum(span.piece == name for span in before.spans.values())
    usual = PIECES[piece.piece].height if piece.piece in PIECES else 0
    height = max(usual if had > len(floors) and piece.height == had else piece.height, len(floors))
    piece = piece.but(span=ground.id, at=plane.pulled_inside(ground.outline, piece.at), height=height)
    if piece != scene.features[name]:
        scene = scene.but(features=with_rows(scene.features, piece))
    old = before.features.get(name)
    if room is None or old is None or (piece == old and scene.span_metres == before.span_metres):
        return scene
    if piece.piece not in BUILDINGS:
        raise Refused(f"{room.title} has an inside, so it must be drawn as a house, a tower or a temple.")
    if ground.roofed or ground.bridge:
        raise Refused(f"There is no room for a building in {ground.title}.")
    if room.id in before.spans and room.outline == before.spans[room.id].outline:
        scene = _moved_with(scene, old, piece, piece.size * scene.span_metres / (old.size * before.span_metres))
    outline = footprint(piece, scene.span_metres)
    shaped = (scene.spans[floor].but(outline=outline) for floor in floors)
    scene = scene.but(spans=with_rows(scene.spans, *shaped, room.but(outline=outline, host=ground.id)))
    door = scene.link(room.id, room.host or "")
    return _with_door(scene, piece, room, door) if door else scene


def _moved_with(scene: Scene, old: Feature, new: Feature, stretch: float) -> Scene:
    """All the floors of a building, its cellars too, turned and shifted as it was."""
    rooms, degrees = with_rooms(scene, (), (new.id,)), new.angle - old.angle
    to = mover(old.at, new.at, degrees, stretch)
    moved = (scene.spans[room].but(outline=tuple(map(to, scene.spans[room].outline))) for room in rooms)
    return carried(scene, rooms, to, degrees).but(spans=with_rows(scene.spans, *moved))


def _rehosted(before: Scene, scene: Scene, room: Span) -> Scene:
    """A room whose host was cut, merged or moved away belongs to what now covers it, or else to nothing."""
    host = scene.spans.get(room.host or "")
    if host and not host.sky and host is before.spans.get(host.id) and room is before.spans.get(room.id):
        return scene
    if host and not host.sky and overlap(host.outline, room.outline) > 0.3 * plane.area(room.outline):
        return scene
    own, was = with_rooms(scene, (room.id,)), host or before.spans.get(room.host or "", room)
    others = (s for s in scene.ground_spans() if s.id not in own and s.body == was.body)
    alike = (s for s in others if same_floor(s, was) or not (s.host or was.host or s.bridge))
    shares = {span.id: overlap(span.outline, room.outline) for span in alike}
    best = max((span for span in shares if shares[span] > 0.5), key=shares.__getitem__, default=None)
    if best is None and host and not host.sky:
        return scene
    return scene.but(spans=with_rows(scene.spans, room.but(host=best)))


def refuse_crowding(before: Scene, scene: Scene) -> None:
    """Refuse an edit that puts a room where another is."""
    ground = scene.ground_spans()
    for span in ground:
        old = before.spans.get(span.id)
        if span is old or not (span.roofed or span.host or (old and (old.roofed or old.host))):
            continue
        for other in ground:
            if other is not span and same_floor(span, other) and overlap(span.outline, other.outline) > 1:
                raise Refused(f"There is no room for {span.title} there: {other.title} is in the way.")
