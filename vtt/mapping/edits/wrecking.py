"""What a collapse leaves. It works on the graph, so it is quick, and needs no outlines."""

import math
from collections.abc import Collection, Iterator
from typing import NamedTuple

from vtt.engine.footing import LostFooting
from vtt.mapping.geometry import plane
from vtt.mapping.selection import Selection
from vtt.model import Feature, Link, Placement, Point, Scene, Span, Spot, graph_of, with_rows, without

PIT = 2
"""How many levels ground caves in by, where there is neither open sky nor a span beneath it."""
RUBBLE = "rocks"


class Aftermath(NamedTuple):
    scene: Scene
    """The map afterwards, with those who fall still in mid-air."""
    falls: list[LostFooting]
    brought_down: Selection = Selection()
    """What came down besides the things that were named."""


def _same_rock(a: Span, b: Span) -> bool:
    """Whether one of two stacked spans is a floor of the other, rather than a vessel or an island passing over."""
    return not (a.sky or b.sky) and a.body == b.body and (a.body is not None or a.roofed or b.roofed)


def with_floors(scene: Scene, spans: Collection[str]) -> set[str]:
    """Spans with the rooms beneath them and the storeys above them."""
    graph, found, waiting = graph_of(scene), set(spans), list(spans)
    while waiting:
        span = scene.spans[waiting.pop()]
        floors = [other for other in graph.above(span.id) if scene.spans[other].over[0] == span.id]
        floors += [other for other in span.over if graph.above(other) == [span.id] or not span.roofed and _cellar_of(scene, other) == span.id]
        more = [other for other in floors if other not in found and _same_rock(span, scene.spans[other])]
        found.update(more)
        waiting += more
    return found


def _cellar_of(scene: Scene, room: str) -> str | None:
    """The span that a room belongs with: the one above it that it is linked to, or else the first."""
    graph = graph_of(scene)
    return max(graph.above(room), key=lambda upper: upper in graph.ways(room), default=None)


def _ends(scene: Scene, span: str) -> list[str]:
    return [other for other in graph_of(scene).ways(span) if not scene.spans[other].sky]


def _is_storey(scene: Scene, span: Span) -> bool:
    """Whether a span is built on those beneath it. Ground over a cellar is not: the island holds it up."""
    under = [scene.spans[lower] for lower in span.over]
    if not under or not all(_same_rock(span, lower) for lower in under):
        return False
    ways = graph_of(scene).ways(span.id)
    if any(not scene.spans[other].sky and other not in span.over and not link.added and not scene.spans[other].over and not scene.spans[other].roofed and link.kind == "open" for other, link in ways.items()):
        return False
    # Down the stack, a storey comes to ground that is open to the sky, or to a room that stands at its level.
    return span.roofed or any(not lower.roofed or _is_storey(scene, lower) or _on_surface(scene, lower) for lower in under)


def _on_surface(scene: Scene, room: Span) -> bool:
    beside = (scene.spans[other] for other in _ends(scene, room.id))
    return any(not other.roofed and other.level <= room.level for other in beside)


def hanging_on(scene: Scene, spans: Collection[str]) -> set[str]:
    """Spans with all that they hold up: the storeys above them, and bridges that end on them."""
    graph, gone, waiting = graph_of(scene), set(spans), list(spans)
    while waiting:
        span = waiting.pop()
        uppers = (scene.spans[upper] for upper in graph.above(span))
        more = [upper.id for upper in uppers if gone.issuperset(upper.over) and _is_storey(scene, upper)]
        more += [
            other
            for other in _ends(scene, span)
            if scene.spans[other].bridge and len(set(_ends(scene, other)) - gone) < 2
        ]
        waiting += [other for other in more if other not in gone]
        gone.update(more)
    return gone


def _beneath(scene: Scene, span: str, gone: Collection[str]) -> tuple[str, ...]:
    """What is left under a span, through any floors that go with it."""
    found = (each for lower in scene.spans[span].over for each in (_beneath(scene, lower, gone) if lower in gone else (lower,)))
    return tuple(dict.fromkeys(found))


def _point(scene: Scene, place: Placement) -> Point | None:
    return plane.position(scene, place) if scene.spans[place.span].outline else None


def _holds(scene: Scene, place: Placement, gone: Collection[str]) -> tuple[Spot, ...]:
    """The edges that someone on a falling span might catch, the nearest first."""
    point, level = _point(scene, place), scene.spans[place.span].level
    found = []
    for other, link in graph_of(scene).ways(place.span).items():
        span = scene.spans[other]
        if not (span.sky or other in gone or link.obstacle or link.secret or span.secret):
            edge = plane.nearest_on(plane.edges(span.outline), point) if point and span.outline else None
            gap = math.dist(edge, point) if edge and point else 0.0
            at = plane.step_inside(span.outline, edge, 1.5) if edge else None
            found.append((gap + abs(span.level - level) * scene.span_metres / 3, Spot(span=other, at=at)))
    return tuple(spot for _, spot in sorted(found, key=lambda each: each[0]))


def _to_sky(link: Link) -> Link:
    return link.but(kind="wall" if link.kind == "wall" else "open", door=None, secret=False)


def _without_spans(scene: Scene, gone: set[str]) -> Scene:
    """Each span gives way to what is beneath it. With nothing there, it is open sky or a pit in its own place."""
    left: list[Span] = []
    removed = {span for span in gone if scene.spans[span].over}
    for span in scene.spans.values():
        if span.id in gone and span.id not in removed:
            pit = span.but(level=span.level - PIT, ground="rock", bridge=False, roofed=span.roofed and not _opened(scene, span, gone))
            left.append(Span(id=span.id, sky=True, outline=span.outline) if scene.open_sky else pit)
        elif span.id not in gone:
            if removed.intersection(span.over):
                span = span.but(over=_beneath(scene, span.id, removed))
            if span.roofed and _opened(scene, span, gone):
                span = span.but(roofed=False, secret=False, explored=True)
            if span is not scene.spans[span.id]:
                left.append(span)
    spans = without(with_rows(scene.spans, *left), *removed)
    links = {}
    for link in scene.links.values():
        if link.a not in gone and link.b not in gone:
            links[link.id] = link
        elif link.a in spans and link.b in spans and not (link.added and scene.open_sky and not _bridges(scene, link)):
            links[link.id] = _to_sky(link) if scene.open_sky else link.but(kind="open" if link.kind in ("stairs", "ladder", "bridge") else link.kind)
    pieces = [piece for piece in scene.features.values() if piece.span not in gone]
    pieces = [p.but(link=None) if p.link and (p.link not in links or {links[p.link].a, links[p.link].b} & gone) else p for p in pieces]
    used = {span.body for span in spans.values()}
    bodies = {key: body for key, body in scene.bodies.items() if key in used}
    return scene.but(spans=spans, links=links, features={piece.id: piece for piece in pieces}, bodies=bodies)


def _bridges(scene: Scene, link: Link) -> bool:
    return scene.spans[link.a].bridge or scene.spans[link.b].bridge


def _opened(scene: Scene, room: Span, gone: Collection[str]) -> bool:
    """Whether a room's roof has gone, in the players' sight or under the open air."""
    uppers = [scene.spans[upper] for upper in graph_of(scene).above(room.id) if upper in gone]
    return any(not upper.roofed or _opened(scene, upper, gone) for upper in uppers)


def _rubble(piece: Feature) -> Feature:
    return Feature(id=piece.id, span=piece.span, name="Rubble", piece=RUBBLE, at=piece.at, cover=True, secret=piece.secret)


def _without_pieces(scene: Scene, what: Selection) -> Scene:
    """Pieces become rubble, and rubble goes. An added link parts, and a wall or stair is left a plain border."""
    pieces = [scene.features[piece] for piece in what.features if piece in scene.features]
    features = without(scene.features, *(piece.id for piece in pieces))
    features = with_rows(features, *(_rubble(piece) for piece in pieces if piece.piece != RUBBLE and piece.piece != "mast"))
    ways = [scene.links[link] for link in what.links if link in scene.links]
    ways += [link for piece in pieces if (link := scene.links.get(piece.link or "")) and link.door]
    parted = [link.id for link in ways if link.id in what.links and link.kind != "wall" and not link.door and (link.added or not link.border)]
    levelled = (link.but(kind="open" if link.id in what.links and not link.added else link.kind, door=None, secret=False) for link in ways)
    features = with_rows(features, *(piece.but(link=None) for piece in features.values() if piece.link in parted))
    return scene.but(features=features, links=without(with_rows(scene.links, *levelled), *parted))


def _under(before: Scene, scene: Scene, place: Placement, gone: Collection[str]) -> Span:
    """The span that a creature is left in or over."""
    if place.span in scene.spans:
        return scene.spans[place.span]
    lower = [scene.spans[each] for each in _beneath(before, place.span, set(gone) - scene.spans.keys())]
    point = _point(before, place)
    return next((span for span in lower if point and plane.contains(span.outline, point)), lower[0])


def _displaced(
    before: Scene, scene: Scene, gone: Collection[str], pieces: Collection[str]
) -> Iterator[tuple[Placement, bool]]:
    """Each creature that the collapse touches, at the elevation it had, and whether it falls."""
    for place in before.placements.values():
        if place.span in gone or place.feature in pieces or place.threshold in pieces:
            span, point = _under(before, scene, place, gone), _point(before, place)
            at = plane.pulled_inside(span.outline, point) if point and span.outline else None
            height = before.elevation(place) - span.level
            flying = place.stance != "standing" and before.in_mid_air(place)
            new = place.moved(Spot(span=span.id, at=at, height=height if span.sky else max(0, height)))
            yield new, not flying and (span.sky or height > 0)


def collapsed(before: Scene, what: Selection) -> Aftermath:
    """The map without the things that are named and all that they held up."""
    gone = hanging_on(before, what.spans)
    scene = _without_pieces(_without_spans(before, gone) if gone else before, what)
    lost = {*what.features, *(before.features.keys() - scene.features.keys())}
    displaced = list(_displaced(before, scene, gone, lost))
    moved = {place.id for place, _ in displaced}
    exposed = (place.but(behind=None) for place in scene.placements.values() if place.behind in moved)
    scene = scene.but(placements=with_rows(scene.placements, *exposed, *(place for place, _ in displaced)))
    if scene.open_sky and any(_leaves_a_hole(before, before.spans[span]) for span in gone - scene.spans.keys()):
        from vtt.mapping.edits.resettle import finished

        scene, _ = finished(scene, scene)
    falls = []
    for place in (scene.placements[each.id] for each, falling in displaced if falling):
        if scene.spans[place.span].sky:
            falls.append(LostFooting(place.id, place.spot, None, _holds(before, before.placements[place.id], gone)))
        else:
            falls.append(LostFooting(place.id, place.spot.but(height=0), place.height))
    return Aftermath(scene, falls, Selection.of("spans", *sorted(gone - set(what.spans))))


def _leaves_a_hole(scene: Scene, span: Span) -> bool:
    """Whether the sky must be drawn again: it reaches under a vessel, but stops at an island's rim."""
    body = scene.bodies.get(span.body or "")
    return bool(span.outline) and not (body and body.kind != "island") and not any(scene.spans[s].sky for s in span.over)
