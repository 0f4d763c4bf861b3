"""Moving, turning and reshaping ground, with whatever it carries."""

import math
from collections.abc import Collection

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.errors import Refused
from vtt.geometry import plane
from vtt.geometry.markings import carry_markings
from vtt.geometry.shapes import SMALLEST, outline_of, overlap, polygon, union, welded
from vtt.geometry.survey import afloat
from vtt.mapping.edits import bridges
from vtt.mapping.edits.carrying import Mover, airborne, mover, turned, with_ends
from vtt.mapping.edits.sketch import fitted
from vtt.mapping.floors import ground_at, is_surface, same_floor, with_rooms
from vtt.mapping.naming import with_new_body
from vtt.mapping.selection import Selection
from vtt.model import Feature, Placement, Point, Scene, Span, graph_of, with_rows, without

STRETCH = 0.25
"""Part of an island drags its borders along for this far, in spans. Any farther and it breaks off."""
_GRAIN = 1.5
"""Metres between the corners of a border that is being bent."""


def move(scene: Scene, what: Selection, by: Point, degrees: float = 0.0, *, join: bool = False) -> Scene:
    """The scene with the selection turned about its centre and shifted, and everything on it too."""
    centre = what.centre(scene)
    to = mover(centre, (centre[0] + by[0], centre[1] + by[1]), degrees)
    surface = [span for span in what.spans if scene.spans[span].outline and is_surface(scene.spans[span])]
    # A building's floors move as the building does.
    buildings = (scene.spans[span].piece for span in what.spans)
    what = what.plus(Selection.of("features", *(piece for piece in buildings if piece in scene.features and piece)))
    held = [span for span in what.spans if scene.spans[span].outline]
    spans = set(with_rooms(scene, held, what.features))
    whole = what.but(spans=tuple(spans)).whole_bodies(scene)
    parts = [span for span in sorted(surface) if scene.spans[span].body not in whole]
    stretch = not degrees and math.hypot(*by) <= STRETCH * scene.span_metres
    edited = scene
    for body in sorted({scene.spans[span].body or "" for span in parts}) if stretch else ():
        own = [span for span in parts if (scene.spans[span].body or "") == body]
        edited = _bent(edited, scene.spans[own[0]], union(scene.spans[span].outline for span in own), by)
    rigid = [scene.spans[span] for span in sorted(spans) if not (stretch and span in parts)]
    shifted = (span.but(outline=outline_of(polygon(tuple(map(to, span.outline))))) for span in rigid)
    edited = edited.but(spans=with_rows(edited.spans, *shifted))
    if parts and not stretch:
        edited = _set_down(edited, parts)
    elif join and len(surface) == 1 and whole:
        edited = _docked(edited, edited.spans[surface[0]])
    edited = _carrying(scene, edited, what, spans, to, degrees)
    for span in (edited.spans[name] for name in held):
        ends = graph_of(scene).ways(span.id)
        if bridges.has_deck(span) and (ends or join) and spans.isdisjoint(ends):
            edited = bridges.set_down(edited, span)
        elif span.host and not span.piece and span.host not in spans:
            _refuse_astray(edited, span)
    return edited


def _refuse_astray(scene: Scene, room: Span) -> None:
    cover = (span for span in scene.ground_spans() if span.body == room.body and is_surface(span))
    if sum(overlap(span.outline, room.outline) for span in cover) < 0.5 * plane.area(room.outline):
        raise Refused(f"{room.title} can't leave the ground that it belongs to.")


def _carrying(scene: Scene, edited: Scene, what: Selection, spans: Collection[str], to: Mover, degrees: float) -> Scene:
    edited = carry_markings(edited, spans, to, degrees)
    features = {f.id: f for f in scene.features.values() if f.span in spans or f.id in what.features}
    moved = [turned(feature, degrees).but(at=to(feature.at)) for feature in features.values()]
    edited = edited.but(features=with_rows(edited.features, *(_put_down(edited, f, f.span in spans) for f in moved)))
    links = [with_ends(link, spans, to) for link in scene.links.values() if link.a in spans or link.b in spans]
    places = []
    for place in scene.placements.values():
        aboard = place.span in spans and not airborne(scene, place)
        if place.id in what.creatures and not aboard and (place.feature or place.threshold) not in features:
            places.append(_walked(edited, place, to(plane.position(scene, place)), airborne(scene, place)))
        elif place.at and (aboard or (place.feature or place.threshold) in features):
            places.append(place.but(at=to(place.at)))
    return edited.but(links=with_rows(edited.links, *links), placements=with_rows(edited.placements, *places))


def _ground_at(scene: Scene, point: Point, own: str) -> str | None:
    """The ground at a point, where there is a choice that of the same island and floor as before."""
    was = scene.spans[own]
    found = ground_at(scene, point, was.level if was.host else None)
    return next((span.id for span in sorted(found, key=lambda span: (span.id != own, span.body != was.body))), None)


def _put_down(scene: Scene, feature: Feature, carried: bool) -> Feature:
    if carried or not scene.spans[feature.span].outline:
        return feature
    span = _ground_at(scene, feature.at, feature.span)
    if span is None:
        raise Refused(f"{feature.name or feature.piece.capitalize()} needs ground to stand on.")
    return feature.but(span=span)


def _walked(scene: Scene, place: Placement, point: Point, flying: bool) -> Placement:
    """A token moved by itself. It takes the height of what it is put on."""
    if flying:
        return place.but(at=point)
    span = _ground_at(scene, point, place.span)
    if span is None:
        raise Refused("There is no ground there. Drag a token by itself to put it in the air.")
    return place.but(span=span, at=point, height=0, feature=None, threshold=None, behind=None)


def _set_down(scene: Scene, loose: list[str]) -> Scene:
    """Spans that broke off join the island that they meet, or become one."""
    waiting = [scene.spans[span] for span in loose]
    rest = scene.but(spans={name: span for name, span in scene.spans.items() if name not in loose})
    fits = [fitted(rest, polygon(span.outline)) for span in waiting]
    body = next((host.body for _, host in fits if host), None)
    if body is None:
        rest, body = with_new_body(rest, scene.bodies.get(waiting[0].body or ""))
    for span in waiting:
        patches, _ = fitted(rest, polygon(span.outline))
        if not patches or patches[0].area < 0.4 * polygon(span.outline).area:
            raise Refused(f"There is no room for {span.name or 'that span'} there. Put it beside other ground.")
        rest = rest.but(spans=with_rows(rest.spans, span.but(body=body, outline=outline_of(patches[0]))))
    return rest


def _docked(scene: Scene, islet: Span) -> Scene:
    """An islet fitted to the island beside it, unless it is above, below or mostly on top of that."""
    rest = scene.but(spans=without(scene.spans, islet.id))
    patches, host = fitted(rest, polygon(islet.outline))
    if afloat(scene, islet) or host is None or abs(host.level - islet.level) > 1:
        return scene
    return _set_down(scene, [islet.id]) if patches[0].area >= 0.4 * polygon(islet.outline).area else scene


def reshape(scene: Scene, span: str, grip: Point, by: Point) -> Scene:
    """The scene with a border or rim pulled at one point, for all the spans that share it."""
    own = scene.spans[span]
    if bridges.has_deck(own):
        _, aside = bridges.Deck.of(own).measure(plane.shifted(grip, by))
        return bridges.widened(scene, own, round(2 * abs(aside), 1))
    if own.piece in scene.features and own.piece:
        piece = scene.features[own.piece]
        size = piece.size * math.dist(piece.at, plane.shifted(grip, by)) / max(0.1, math.dist(piece.at, grip))
        return scene.but(features=with_rows(scene.features, piece.but(size=min(5, max(0.5, round(size, 1))))))
    return _bent(scene, own, shapely.Point(grip), by)


def _bending_with(scene: Scene, span: Span) -> dict[str, plane.Outline]:
    """The outlines of a span's floor, and of that floor's rooms. A building keeps its shape, and its cellars'."""
    ground = [other for other in scene.ground_spans() if other.outline and other.body == span.body]
    floor = [s.id for s in ground if (same_floor(s, span) and s.host if span.host else is_surface(s)) and not s.piece]
    rigid = set(with_rooms(scene, (), [f.id for f in scene.features.values() if f.span in floor]))
    return {name: scene.spans[name].outline for name in with_rooms(scene, floor or [span.id]) if name not in rigid}


def _bent(scene: Scene, pulled: Span, held: BaseGeometry, by: Point) -> Scene:
    """An island pulled like dough: what is held goes the whole way, and the ground round it less and less."""
    # Over at least π/2 times the pull, no point overtakes another, so the ground never folds.
    reach = max(0.35 * scene.span_metres, 1.8 * math.hypot(*by))
    own = _bending_with(scene, pulled)
    near = welded({span: outline for span, outline in own.items() if polygon(outline).dwithin(held, reach)})
    bent = {}
    for span, outline in near.items():
        points = _finer(outline, held, reach)
        gaps = shapely.distance(shapely.points(points), held).tolist()
        pulls = ((1 + math.cos(math.pi * min(1, gap / reach))) / 2 for gap in gaps)
        shape = tuple(plane.shifted(p, (by[0] * pull, by[1] * pull)) for p, pull in zip(points, pulls, strict=True))
        bent[span] = outline_of(polygon(shape))
        if polygon(bent[span]).area < SMALLEST:
            raise Refused(
                f"That would leave nothing of {scene.spans[span].name or 'a span'}. Merge or delete it instead."
            )
    pairs = ((a, b) for a in bent for b in bent if a < b and same_floor(scene.spans[a], scene.spans[b]))
    if any(overlap(bent[a], bent[b]) > 0.5 for a, b in pairs):
        raise Refused("That would fold the ground over itself. Pull it a shorter way.")
    return scene.but(spans=with_rows(scene.spans, *(scene.spans[span].but(outline=bent[span]) for span in bent)))


def _finer(outline: plane.Outline, held: BaseGeometry, reach: float) -> list[Point]:
    """An outline with more corners where it will bend, the same ones as its neighbours get."""
    points = []
    for a, b in plane.edges(outline):
        first, last = sorted((a, b))
        steps = round(math.dist(a, b) / max(_GRAIN, reach / 8))
        bends = steps > 1 and shapely.LineString((a, b)).dwithin(held, reach)
        inner = [plane.tidy(plane.between(first, last, step / steps)) for step in range(1, steps)] if bends else []
        points += [a, *(inner if first == a else reversed(inner))]
    return points
