"""The map as the players know it: made as if what they don't know had never been drawn."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import pairwise

from vtt.geometry import plane
from vtt.geometry.markings import known_markings
from vtt.model import Feature, Link, Point, Scene, Span

_NEAR = 0.3
"""Metres within which an imported wall belongs to a span."""
_recent: deque[tuple[Scene, frozenset[str], Scene]] = deque(maxlen=4)


def known_map(scene: Scene, footing: frozenset[str]) -> Scene:
    """A scene without its secrets, and with only its map. The spans and pieces that are the party's `footing` stay."""
    bare = scene.but(placements={}, rules=None, clocks={}, triggers={})
    for was, stood_on, known in tuple(_recent):
        if stood_on == footing and was == bare:
            return known
    known = known_markings(bare, _known(bare, footing))
    _recent.appendleft((bare, footing, known))
    return known


def _known(scene: Scene, footing: frozenset[str]) -> Scene:
    unknown = {key for key, span in scene.spans.items() if not (span.known or span.sky)}
    # Under the open sky, the shape of unexplored ground is there for all to see.
    gone = {key for key in unknown - footing if (span := scene.spans[key]).secret or span.roofed or not scene.open_sky}
    secrets = any(link.secret for link in scene.links.values()) or any(each.secret for each in scene.features.values())
    if not (unknown or secrets or scene.walls):
        return scene
    links = {link.id: seen for link in scene.links.values() if (seen := _known_link(scene, link, gone))}
    beyond = {end: link for link in links.values() for end in (link.a, link.b) if end in gone}
    spans = {
        key: _way_on(span) if key in gone else _known_span(span, gone)
        for key, span in scene.spans.items()
        if key not in gone or key in beyond
    }
    features = {
        key: _known_piece(scene, piece, links)
        for key, piece in scene.features.items()
        if piece.span not in gone and (key in footing or not (piece.span in unknown or _secret_piece(scene, piece)))
    }
    used = {span.body for span in spans.values()}
    bodies = {key: body for key, body in scene.bodies.items() if key in used}
    known = scene.but(spans=spans, links=links, features=features, bodies=bodies)
    if scene.walls or scene.doors or scene.backdrop:
        known = _known_picture(scene, known, gone)
    missing = [span for key in sorted(gone) if not (span := scene.spans[key]).host and (span.secret or scene.open_sky)]
    return _closed_up(known, missing) if missing and not (scene.walls or scene.backdrop) else known


def _known_span(span: Span, gone: set[str]) -> Span:
    seen = span.but(secret=False, over=tuple(lower for lower in span.over if lower not in gone))
    seen = seen if span.explored or span.sky else seen.but(name="", ground="rock")
    return span if seen == span else seen


def _way_on(span: Span) -> Span:
    """An unexplored span that a known one leads to. It has no shape: it is only somewhere to go."""
    return Span(id=span.id, level=span.level, explored=False, roofed=span.roofed, ground="rock")


def _known_link(scene: Scene, link: Link, gone: set[str]) -> Link | None:
    ends = scene.spans[link.a], scene.spans[link.b]
    lost = [end for end in ends if end.id in gone]
    if len(lost) == 2 or any(end.secret for end in lost):
        return None
    if link.secret:
        if link.added or lost:
            return None
        # What is left is what the secret way goes through: a wall, or else the bare border.
        walled = link.door or link.kind == "open" or any(end.roofed for end in ends)
        link = link.but(kind="wall" if walled else "open", door=None, secret=False)
    if lost and ((link.kind == "wall" and not link.door) or scene.to_sky(link)):
        return None
    if not any(end.explored or end.sky for end in ends):
        return link.but(kind="open", door=None)
    return link


def _secret_piece(scene: Scene, piece: Feature) -> bool:
    """A door is as secret as its link, and as the room behind it. A building doesn't go with its door."""
    link = scene.links.get(piece.link or "")
    hidden_way = link and (link.secret or scene.spans[link.other(piece.span)].secret)
    return piece.secret or bool(hidden_way and piece.piece in ("door", "gate"))


def _known_piece(scene: Scene, piece: Feature, links: dict[str, Link]) -> Feature:
    if piece.link and (piece.link not in links or scene.links[piece.link].secret):
        piece = piece.but(link=None)
    return piece.but(secret=False) if piece.secret else piece


def _known_picture(scene: Scene, known: Scene, gone: set[str]) -> Scene:
    """An imported map, with only the picture, the walls and the doors of the known spans."""
    outlines = [span.outline for span in known.ground_spans() if span.outline]
    if not (gone or (scene.walls and outlines)):
        return known
    hidden = [
        link.border
        for link in scene.links.values()
        if link.secret or scene.spans[link.a].secret or scene.spans[link.b].secret
    ]
    sealed = [at for at in scene.doors if any(_beside(border, at) for border in hidden)]
    ends = [end for wall in scene.walls for end in (*wall[:1], *wall[-1:])]
    walls = [*scene.walls, *(tuple(sorted(ends, key=lambda end: math.dist(end, at))[:2]) for at in sealed)]
    boxes = [(plane.bounds(outline), outline) for outline in outlines]
    return known.but(
        backdrop=scene.backdrop.but(cropped=True) if scene.backdrop and outlines else None,
        walls=tuple(sorted({part for wall in walls for a, b in pairwise(wall) for part in _within(a, b, boxes)})),
        doors=tuple(at for at in scene.doors if at not in sealed and any(_touches(each, at) for each in outlines)),
    )


def _beside(line: Sequence[Point], point: Point) -> bool:
    return len(line) > 1 and math.dist(plane.nearest_on(pairwise(line), point), point) < _NEAR


def _touches(outline: plane.Outline, point: Point) -> bool:
    return plane.distance(outline, point) < _NEAR


def _within(a: Point, b: Point, boxes: Sequence[tuple[tuple[Point, Point], plane.Outline]]) -> Iterator[plane.Outline]:
    """The parts of a straight wall that run in or along some outlines."""
    low, high = plane.bounds((a, b))
    near = [
        outline
        for (start, end), outline in boxes
        if all(start[n] - _NEAR < high[n] and low[n] < end[n] + _NEAR for n in (0, 1))
    ]
    corners = (plane.nearest_on([(a, b)], at) for outline in near for at in outline if _beside((a, b), at))
    for start, end in pairwise(sorted({a, b, *map(plane.tidy, corners)})):
        if any(_touches(each, start) and _touches(each, end) for each in near):
            yield start, end


def _closed_up(known: Scene, missing: list[Span]) -> Scene:
    """The ground grown over the holes that missing spans have left, and the sky divided afresh round it."""
    from vtt.geometry.shapes import outline_of, pieces, polygon, union
    from vtt.geometry.survey import survey

    spans = dict(known.spans)
    for body in sorted({span.body or "" for span in missing}):
        land = [
            span.id
            for span in known.ground_spans()
            if span.body == body and span.outline and not (span.roofed or span.bridge)
        ]
        lost = union(span.outline for span in missing if span.body == body and span.outline and not span.bridge)
        for hole in pieces(lost.difference(union(spans[key].outline for key in land)), least=1) if land else ():
            shared = {key: hole.exterior.intersection(polygon(spans[key].outline).buffer(0.1)).length for key in land}
            # What is mostly on the rim leaves a new rim. What is mostly enclosed would leave a hole or a bite.
            if sum(shared.values()) > 0.6 * hole.exterior.length:
                host = spans[max(land, key=shared.__getitem__)]
                whole = pieces(union((host.outline, outline_of(hole))))[0]
                spans[host.id] = host.but(outline=outline_of(whole.simplify(0.02)))
    return survey(known.but(spans=spans))
