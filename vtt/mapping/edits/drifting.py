"""Ground that moves with its people aboard: breaking off, sinking and rising."""

from collections.abc import Collection
from functools import lru_cache

from shapely.affinity import translate

from vtt.engine.footing import LostFooting
from vtt.geometry import plane
from vtt.geometry.shapes import outline_of, pieces, polygon, union
from vtt.mapping.edits.moving import move
from vtt.mapping.edits.resettle import finished, followed
from vtt.mapping.edits.wrecking import Aftermath, collapsed, hanging_on
from vtt.mapping.floors import with_rooms
from vtt.mapping.naming import with_new_body
from vtt.mapping.selection import Selection, spans_of
from vtt.model import Body, Point, Scene, Span, graph_of, with_rows

DRIFTS = (0.4, 0.7, 1.0, 1.5)
"""How far a broken piece may drift to get clear, in spans."""
CRACK = 1.4
"""The least gap round a broken piece, in metres: more than a step across."""


@lru_cache(maxsize=64)
def _way_out(loose: tuple[plane.Outline, ...], rest: tuple[plane.Outline, ...], across: float) -> Point | None:
    """The shift that gets a piece clear of other ground without passing through it; None when it is hemmed in."""
    piece, land = union(loose), union(rest)
    if land.is_empty:
        return plane.tidy((DRIFTS[0] * across, 0.0))
    near = land.intersection(piece.buffer(across))
    start, end = (land if near.is_empty else near).centroid, piece.centroid
    away = plane.bearing((start.x, start.y), (end.x, end.y))
    for spans in DRIFTS:
        for turn in sorted(range(-160, 181, 20), key=abs):
            x, y = plane.toward((0.0, 0.0), away + turn, spans * across)
            clear = translate(piece, x, y).distance(land) >= max(CRACK, 0.15 * across)
            if clear and translate(piece, x / 2, y / 2).intersection(land).area < 0.08 * piece.area:
                return plane.tidy((x, y))
    return None


def _cracked(scene: Scene, loose: Collection[str], rest: tuple[plane.Outline, ...]) -> Scene:
    """A piece with no way out loses its edges, and sinks a level in its place."""
    land = union(rest).buffer(CRACK, join_style="mitre")
    spans = []
    for span in (scene.spans[each] for each in loose):
        left = pieces(polygon(span.outline).difference(land), least=1.0)
        spans.append(
            span.but(level=span.level - 1, outline=outline_of(left[0]) if left and not span.piece else span.outline)
        )
    return scene.but(spans=with_rows(scene.spans, *spans))


def _adrift(scene: Scene, loose: set[str]) -> Scene:
    """The cut-off piece moved clear, and the sky drawn round it."""
    levels = [scene.spans[span].level for span in loose]
    home = {scene.spans[span].body for span in scene.spans if span not in loose}

    def in_the_way(span: Span) -> bool:
        body = scene.bodies.get(span.body or "")
        return span.body in home and (
            not body or body.kind == "island" or min(levels) - 1 <= span.level <= max(levels) + 1
        )

    rest = tuple(
        span.outline for span in scene.ground_spans() if span.id not in loose and span.outline and in_the_way(span)
    )
    by = _way_out(tuple(scene.spans[span].outline for span in sorted(loose)), rest, scene.span_metres)
    edited = move(scene, Selection.of("spans", *sorted(loose)), by) if by else _cracked(scene, loose, rest)
    if by is None:
        aboard = (place for place in scene.placements.values() if place.span in loose and place.at)
        inside = (p.but(at=plane.pulled_inside(edited.spans[p.span].outline, p.at)) for p in aboard if p.at)
        edited = edited.but(placements=with_rows(edited.placements, *inside))
    return finished(scene, edited, loose)[0]


def broken_off(before: Scene, spans: Collection[str]) -> Aftermath:
    """Spans and their floors as an island of their own. Bridges that led to them come down."""
    loose = set(with_rooms(before, spans))
    bridges = {span for span in hanging_on(before, loose) - loose if before.spans[span].bridge}
    inner = {span for span in bridges if all(o in loose or before.spans[o].sky for o in graph_of(before).ways(span))}
    loose |= inner
    scene, falls, down = collapsed(before, Selection.of("spans", *sorted(bridges - inner)))
    first = before.spans[next(iter(spans))]
    kind = before.bodies[first.body].kind if first.body in before.bodies else "island"
    # The island takes the span's name only if the players may read it.
    name = (first.known and first.name) or "Fragment"
    scene, body = with_new_body(scene, Body(id="", name=name, kind=kind))
    links = {
        key: link for key, link in scene.links.items() if (link.a in loose) == (link.b in loose) or scene.to_sky(link)
    }
    parted = []
    for span in scene.spans.values():
        kept = tuple(s for s in span.over if (s in loose) == (span.id in loose) or scene.spans[s].body != span.body)
        if span.id in loose or kept != span.over:
            parted.append(span.but(body=body if span.id in loose else span.body, over=kept))
    gates = (piece.but(link=None) for piece in scene.features.values() if piece.link and piece.link not in links)
    scene = scene.but(spans=with_rows(scene.spans, *parted), links=links, features=with_rows(scene.features, *gates))
    strayed = (
        place.but(threshold=None)
        for place in scene.placements.values()
        if place.threshold
        and scene.features[place.threshold].span != place.span
        and not scene.features[place.threshold].link
    )
    scene = scene.but(placements=with_rows(scene.placements, *strayed))
    if all(scene.spans[span].outline for span in loose):
        scene = _adrift(scene, loose)
    falls = [_refound(scene, fall, loose) for fall in falls]
    return Aftermath(scene, falls, down.plus(Selection.of("spans", *sorted(bridges - inner))))


def _refound(scene: Scene, fall: LostFooting, loose: Collection[str]) -> LostFooting:
    """A fall from a bridge, on the map as it is after the drift."""
    place = scene.placements[fall.who]
    if not scene.spans[place.span].sky:
        return LostFooting(place.id, place.spot.but(height=0), place.height)
    holds = sorted(fall.holds, key=lambda hold: hold.span in loose)
    return LostFooting(place.id, place.spot, None, tuple(h.but(at=None) if h.span in loose else h for h in holds))


def shifted(before: Scene, what: Selection, by: int) -> Aftermath:
    """Spans and high ground at another level. Rooms and bridges follow, and a whole island takes its people along."""
    rooms = set(with_rooms(before, what.spans))
    spans = [before.spans[span] for span in what.spans if before.spans[span].host not in rooms]
    pieces = (before.features[piece] for piece in what.features)
    asked = before.but(
        spans=with_rows(before.spans, *(span.checked(level=span.level + by) for span in spans)),
        features=with_rows(before.features, *(piece.checked(height=max(0, piece.height + by)) for piece in pieces)),
    )
    edited = followed(before, asked)
    whole = [span.id for span in spans if span.roofed or (span.body and rooms.issuperset(spans_of(before, span.body)))]
    following = [span.id for span in edited.spans.values() if span.level != asked.spans[span.id].level]
    return Aftermath(*finished(before, edited, {*whole, *following}))
