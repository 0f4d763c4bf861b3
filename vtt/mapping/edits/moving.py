"""Moving, turning and reshaping ground, with whatever it carries."""

import math
from collections.abc import Callable, Collection

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.errors import Refused
from vtt.mapping.edits.sketch import fitted
from vtt.mapping.geometry import plane
from vtt.mapping.geometry.shapes import SMALLEST, outline_of, overlap, polygon, union, welded
from vtt.mapping.geometry.survey import afloat
from vtt.mapping.naming import with_new_body
from vtt.mapping.selection import Selection
from vtt.model import Feature, Link, Placement, Point, Scene, Span, with_rows, without

STRETCH = 0.25
"""Part of an island drags its borders along for this far, in spans. Any farther and it breaks off."""
_GRAIN = 1.5
"""Metres between the corners of a border that is being bent."""


def airborne(scene: Scene, place: Placement) -> bool:
    """Whether a creature is off the ground, and so stays where it is when the ground moves."""
    return scene.spans[place.span].sky or (place.stance != "standing" and place.height > 0 and place.feature is None)


def turned(feature: Feature, degrees: float) -> Feature:
    facing = None if feature.facing is None else (feature.facing + degrees) % 360
    return feature.but(angle=(feature.angle + degrees) % 360, facing=facing) if degrees else feature


def move(scene: Scene, what: Selection, by: Point, degrees: float = 0.0, *, join: bool = False) -> Scene:
    """The scene with the selection turned about its centre and shifted, and everything on it too."""
    centre = what.centre(scene)
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

    def to(point: Point) -> Point:
        x, y = plane.offset(centre, point)
        return plane.tidy((centre[0] + x * cos - y * sin + by[0], centre[1] + x * sin + y * cos + by[1]))

    spans = {span for span in what.spans if scene.spans[span].outline}
    whole = what.whole_bodies(scene)
    parts = [span for span in sorted(spans) if scene.spans[span].body not in whole]
    stretch = not degrees and math.hypot(*by) <= STRETCH * scene.span_metres
    edited = scene
    for body in sorted({scene.spans[span].body or "" for span in parts}) if stretch else ():
        held = union(scene.spans[span].outline for span in parts if (scene.spans[span].body or "") == body)
        edited = _bent(edited, body or None, held, by)
    rigid = [scene.spans[span] for span in sorted(spans) if not (stretch and span in parts)]
    shifted = (span.but(outline=outline_of(polygon(tuple(map(to, span.outline))))) for span in rigid)
    edited = edited.but(spans=with_rows(edited.spans, *shifted))
    if parts and not stretch:
        edited = _set_down(edited, parts)
    elif join and len(spans) == 1 and whole:
        edited = _docked(edited, edited.spans[min(spans)])
    return _carrying(scene, edited, what, spans, to, degrees)


def _carrying(
    scene: Scene, edited: Scene, what: Selection, spans: Collection[str], to: Callable[[Point], Point], degrees: float
) -> Scene:
    features = {f.id: f for f in scene.features.values() if f.span in spans or f.id in what.features}
    moved = [turned(feature, degrees).but(at=to(feature.at)) for feature in features.values()]
    edited = edited.but(features=with_rows(edited.features, *(_put_down(edited, f, f.span in spans) for f in moved)))
    links = [_with_ends(link, spans, to) for link in scene.links.values() if link.a in spans or link.b in spans]
    places = []
    for place in scene.placements.values():
        aboard = place.span in spans and not airborne(scene, place)
        if place.id in what.creatures and not aboard and (place.feature or place.threshold) not in features:
            places.append(_walked(edited, place, to(plane.position(scene, place)), airborne(scene, place)))
        elif place.at and (aboard or (place.feature or place.threshold) in features):
            places.append(place.but(at=to(place.at)))
    return edited.but(links=with_rows(edited.links, *links), placements=with_rows(edited.placements, *places))


def _with_ends(link: Link, spans: Collection[str], to: Callable[[Point], Point]) -> Link:
    if not link.added or len(link.border) != 2:
        return link
    ends = zip((link.a, link.b), link.border, strict=True)
    return link.but(border=tuple(to(point) if span in spans else point for span, point in ends))


def _ground_at(scene: Scene, point: Point, own: str) -> str | None:
    """The ground at a point, where there is a choice that of the same island as before."""
    found = [span for span in plane.spans_at(scene, point) if not span.sky]
    return next((span.id for span in sorted(found, key=lambda span: span.body != scene.spans[own].body)), None)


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
    return _bent(scene, scene.spans[span].body, shapely.Point(grip), by)


def _bent(scene: Scene, body: str | None, held: BaseGeometry, by: Point) -> Scene:
    """An island pulled like dough: what is held goes the whole way, and the ground round it less and less."""
    # Over at least π/2 times the pull, no point overtakes another, so the ground never folds.
    reach = max(0.35 * scene.span_metres, 1.8 * math.hypot(*by))
    own = {
        span.id: span.outline for span in scene.spans.values() if span.body == body and span.outline and not span.sky
    }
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
    if any(overlap(bent[a], bent[b]) > 0.5 for a in bent for b in bent if a < b):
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
