"""What a collapse leaves. It works on the graph, so it is quick, and needs no outlines."""

import math
from collections import Counter
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from vtt.engine.footing import LostFooting
from vtt.geometry import plane
from vtt.mapping.floors import inside_of, is_ground_floor, is_surface
from vtt.mapping.selection import Selection
from vtt.model import Feature, Link, Placement, Point, Scene, Span, Spot, graph_of, link_id, with_rows, without

PIT = 2
"""How many levels ground caves in by, where there is neither open sky nor a span beneath it."""
RUBBLE = "rocks"


class Aftermath(NamedTuple):
    scene: Scene
    """The map afterwards, with those who fall still in mid-air."""
    falls: list[LostFooting]
    brought_down: Selection = Selection()
    """What came down besides the things that were named."""


def _ends(scene: Scene, span: str) -> set[str]:
    return {other for other in graph_of(scene).ways(span) if not scene.spans[other].sky}


def _rests_on(scene: Scene, span: Span, gone: Collection[str], named: Collection[str]) -> bool:
    """Whether a span can't stand without those that have gone. A cellar outlasts only the ground that falls into it."""
    if span.bridge:
        ends = _ends(scene, span.id)
        return not ends.isdisjoint(gone) and len(ends.difference(gone)) < 2
    if span.host and span.host in gone:
        return span.level >= scene.spans[span.host].level or span.host not in named
    # A scenario's rooms have no hosts.
    return span.roofed and not span.outline and bool(span.over) and all(lower in gone for lower in span.over)


def hanging_on(scene: Scene, spans: Collection[str]) -> set[str]:
    """Spans with all that they hold up: buildings and storeys, and bridges that end on them."""
    gone, built = set(spans), [span for span in scene.spans.values() if span.bridge or span.host or span.roofed]
    while more := [span.id for span in built if span.id not in gone and _rests_on(scene, span, gone, spans)]:
        gone.update(more)
    return gone


def _below(scene: Scene, span: Span) -> tuple[str, ...]:
    """What is directly beneath a span. A building comes down on the ground that it stands on."""
    return (span.host,) if span.host in scene.spans and span.host and is_ground_floor(scene, span) else span.over


def _beneath(scene: Scene, span: str, removed: Collection[str]) -> tuple[str, ...]:
    """What is left under a span, through any floors that go with it."""
    lower = _below(scene, scene.spans[span])
    return tuple(
        dict.fromkeys(s for each in lower for s in (_beneath(scene, each, removed) if each in removed else (each,)))
    )


def _point(scene: Scene, place: Placement) -> Point | None:
    return plane.position(scene, place) if scene.spans[place.span].outline else None


@lru_cache(maxsize=256)
def _step_in(outline: plane.Outline, edge: Point) -> Point:
    """Where one who climbs up at an edge stands. It is kept, since a forecast plays the same collapse many times."""
    return plane.step_inside(outline, edge, 1.5)


def _holds(scene: Scene, place: Placement, gone: Collection[str]) -> tuple[Spot, ...]:
    """The edges that someone on a falling span might catch, the nearest first."""
    point, level = _point(scene, place), scene.spans[place.span].level
    ways, host = graph_of(scene).ways(place.span), scene.spans[place.span].host
    # From inside a building, the edges within reach are those of the ground that it stood on.
    while host in gone and host:
        ways, host = {**graph_of(scene).ways(host), **ways}, scene.spans[host].host
    found = []
    for other, link in ways.items():
        span = scene.spans[other]
        if not (span.sky or other in gone or link.obstacle or link.secret or span.secret):
            edge = plane.nearest_on(plane.edges(span.outline), point) if point and span.outline else None
            gap = math.dist(edge, point) if edge and point else 0.0
            at = _step_in(span.outline, edge) if edge else None
            found.append((gap + abs(span.level - level) * scene.span_metres / 3, Spot(span=other, at=at)))
    return tuple(spot for _, spot in sorted(found, key=lambda each: each[0]))


def _in_its_place(scene: Scene, span: Span) -> Span:
    """What a span with nothing beneath it leaves."""
    if scene.open_sky:
        return Span(id=span.id, sky=True, outline=span.outline)
    return span.but(level=span.level - PIT, ground="rock", bridge=False)


def _still_standing(scene: Scene, span: Span, gone: set[str], removed: set[str]) -> Span:
    """A span that is left. A room that the ground above has fallen into lies open."""
    if not gone.isdisjoint(span.over):
        over = (s for lower in span.over for s in (_beneath(scene, lower, removed) if lower in removed else (lower,)))
        # Only what hangs in the air is over the sky.
        span = span.but(
            over=tuple(dict.fromkeys(s for s in over if s not in gone or _hangs(scene, span) or not scene.open_sky))
        )
    uppers = [scene.spans[upper] for upper in graph_of(scene).above(span.id)]
    if span.roofed and any(up.id in gone and not (up.roofed or up.piece or _hangs(scene, up)) for up in uppers):
        cover = next((up.id for up in uppers if up.id not in gone and up.body == span.body), None)
        span = span.but(roofed=cover is not None, host=cover if span.host else None)
        return span.but(secret=False, explored=True) if any(up.id in gone and up.known for up in uppers) else span
    return span.but(host=scene.spans[span.host].host) if span.host and span.host in gone else span


def _hangs(scene: Scene, span: Span) -> bool:
    body = scene.bodies.get(span.body or "")
    return span.bridge or (body is not None and body.kind != "island")


def _link_after(before: Scene, spans: dict[str, Span], link: Link, gone: set[str]) -> Link | None:
    """A link with an end that has gone: now a rim, the edge of a pit, or the way down from a building's ruin."""
    lost = before.spans[link.a if link.a in gone else link.b]
    other = link.other(lost.id)
    if lost.id in spans and other in spans:
        kind = link.kind if link.kind == "wall" or (link.kind == "gap" and not before.open_sky) else "open"
        return None if link.added and before.open_sky else link.but(kind=kind, door=None, secret=False)
    if lost.host and is_ground_floor(before, lost) and other not in gone and spans[other].level < lost.level:
        ends = dict(zip((lost.host if end == lost.id else end for end in (link.a, link.b)), link.border, strict=False))
        if len(ends) == 2 and lost.host not in gone and not before.link(lost.host, other):
            a, b = sorted(ends)
            return link.but(id=link_id(a, b), a=a, b=b, border=(ends[a], ends[b]))
    return None


def _without_spans(scene: Scene, gone: set[str]) -> Scene:
    """Each span gives way to what is beneath it. With nothing there, it is open sky or a pit in its own place."""
    removed = {span for span in gone if _below(scene, scene.spans[span])}
    # A cellar that goes with its ground would leave sky within sky, or a pit within a pit.
    removed |= {span for span in gone if scene.spans[span].host in gone and _beneath_host(scene, span, gone, removed)}
    spans = {
        key: _in_its_place(scene, span) if key in gone else _still_standing(scene, span, gone, removed)
        for key, span in scene.spans.items()
        if key not in removed
    }
    ways = (
        each if gone.isdisjoint((each.a, each.b)) else _link_after(scene, spans, each, gone)
        for each in scene.links.values()
    )
    links = with_rows({}, *filter(None, ways))
    whole = {key for key, link in links.items() if gone.isdisjoint((link.a, link.b))}
    pieces = (
        p.but(link=None) if p.link and p.link not in whole else p for p in scene.features.values() if p.span not in gone
    )
    used = {span.body for span in spans.values()}
    bodies = {key: body for key, body in scene.bodies.items() if key in used}
    return scene.but(spans=spans, links=links, features={piece.id: piece for piece in pieces}, bodies=bodies)


def _beneath_host(scene: Scene, span: str, gone: set[str], removed: set[str]) -> bool:
    """Whether the ground that a room belongs to leaves something in its place."""
    host = scene.spans[span].host
    return host is not None and host in gone and (host not in removed or _beneath_host(scene, host, gone, removed))


def _caved_in(before: Scene, scene: Scene, gone: Collection[str]) -> Scene:
    """An opened cellar takes the shape of the ground that fell into it, so that no hole is left round it."""
    from vtt.geometry.shapes import outline_of, union, whole_pieces

    for span in (before.spans[each] for each in sorted(gone)):
        rooms = [
            scene.spans[s]
            for s in span.over
            if s in scene.spans and before.spans[s].roofed and is_surface(scene.spans[s])
        ]
        if rooms and span.outline and is_surface(span) and not rooms[0].roofed:
            others = [
                s.outline for s in scene.ground_spans() if s.body == span.body and is_surface(s) and s is not rooms[0]
            ]
            if pit := whole_pieces(union((span.outline, rooms[0].outline)).difference(union(others))):
                scene = scene.but(spans=with_rows(scene.spans, rooms[0].but(outline=outline_of(pit[0]))))
    return scene


def _rubble(piece: Feature) -> Feature:
    return Feature(
        id=piece.id, span=piece.span, name="Rubble", piece=RUBBLE, at=piece.at, cover=True, secret=piece.secret
    )


def _without_pieces(scene: Scene, what: Selection) -> Scene:
    """Pieces become rubble, and rubble goes. An added link parts, and a wall or stair is left a plain border."""
    pieces = [scene.features[piece] for piece in what.features if piece in scene.features]
    features = without(scene.features, *(piece.id for piece in pieces))
    features = with_rows(
        features, *(_rubble(piece) for piece in pieces if piece.piece != RUBBLE and piece.piece != "mast")
    )
    ways = [scene.links[link] for link in what.links if link in scene.links]
    ways += [link for piece in pieces if (link := scene.links.get(piece.link or "")) and link.door]
    parted = [
        link.id
        for link in ways
        if link.id in what.links and link.kind != "wall" and not link.door and (link.added or not link.border)
    ]
    levelled = (
        link.but(kind="open" if link.id in what.links and not link.added else link.kind, door=None, secret=False)
        for link in ways
    )
    features = with_rows(features, *(piece.but(link=None) for piece in features.values() if piece.link in parted))
    return scene.but(features=features, links=without(with_rows(scene.links, *levelled), *parted))


def _with_lower_roofs(before: Scene, scene: Scene, gone: Collection[str]) -> Scene:
    """A building is lower by each storey that it has lost."""
    lost = Counter(before.spans[span].piece or "" for span in gone)
    pieces = (piece for piece in map(scene.features.get, lost) if piece and piece.height)
    lowered = [piece.but(height=max(1, piece.height - lost[piece.id])) for piece in pieces]
    return scene.but(features=with_rows(scene.features, *lowered)) if lowered else scene


def _under(before: Scene, scene: Scene, place: Placement) -> Span:
    """The span that a creature is left in or over."""
    span, point = place.span, _point(before, place)
    while span not in scene.spans:
        lower = _below(before, before.spans[span]) or (before.spans[span].host or "",)
        span = next((each for each in lower if point and plane.contains(before.spans[each].outline, point)), lower[0])
    return scene.spans[span]


def _displaced(
    before: Scene, scene: Scene, gone: Collection[str], pieces: Collection[str]
) -> Iterator[tuple[Placement, bool]]:
    """Each creature that the collapse touches, at the elevation it had, and whether it falls."""
    for place in before.placements.values():
        if place.span in gone or place.feature in pieces or place.threshold in pieces:
            span, point = _under(before, scene, place), _point(before, place)
            at = plane.pulled_inside(span.outline, point) if point and span.outline else None
            height = before.elevation(place) - span.level
            flying = place.stance != "standing" and before.in_mid_air(place)
            new = place.moved(Spot(span=span.id, at=at, height=height if span.sky else max(0, height)))
            yield new, not flying and (span.sky or height > 0)


def collapsed(before: Scene, what: Selection) -> Aftermath:
    """The map without the things that are named and all that they held up. A building and its inside are one."""
    insides = (room.id for piece in what.features if (room := inside_of(before, piece)))
    rooms = (before.spans[span] for span in what.spans)
    buildings = (
        room.piece for room in rooms if room.piece in before.features and room.piece and is_ground_floor(before, room)
    )
    what = what.plus(Selection(spans=tuple(insides), features=tuple(buildings)))
    gone = hanging_on(before, what.spans)
    scene = _without_pieces(_without_spans(before, gone) if gone else before, what)
    redrawn = any(_leaves_a_hole(before, before.spans[span]) for span in gone - scene.spans.keys())
    if redrawn:
        scene = _caved_in(before, scene, gone)
    scene = _with_lower_roofs(before, scene, gone)
    lost = {
        key
        for key, was in before.features.items()
        if (now := scene.features.get(key)) is None or (now.piece, now.height) != (was.piece, was.height)
    }
    displaced = list(_displaced(before, scene, gone, lost))
    moved = {place.id for place, _ in displaced}
    exposed = (place.but(behind=None) for place in scene.placements.values() if place.behind in moved)
    scene = scene.but(placements=with_rows(scene.placements, *exposed, *(place for place, _ in displaced)))
    if redrawn:
        from vtt.mapping.edits.resettle import finished

        scene, _ = finished(scene, scene)
    falls = []
    for place in (scene.placements[each.id] for each, falling in displaced if falling):
        if scene.spans[place.span].sky:
            falls.append(LostFooting(place.id, place.spot, None, _holds(before, before.placements[place.id], gone)))
        else:
            falls.append(LostFooting(place.id, place.spot.but(height=0), place.height))
    return Aftermath(
        scene, falls, Selection.of("spans", *sorted(s for s in gone - set(what.spans) if not before.spans[s].piece))
    )


def _leaves_a_hole(scene: Scene, span: Span) -> bool:
    """Whether the map must be surveyed again. The sky reaches under bridges and vessels, but stops at a rim."""
    return bool(span.outline) and is_surface(span) and not _hangs(scene, span)
