"""What a pointer means to a builder: which thing, which ground, which edge."""

import math
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPolygonF

from vtt.geometry import plane
from vtt.mapping.floors import is_surface
from vtt.mapping.selection import Selection
from vtt.model import Point, Scene, Span
from vtt.ui import theme
from vtt.ui.map.input.tool import Pointer, Projection

GRIP = 7
"""Pixels within which an edge or a handle is taken."""


class GroundPoint(NamedTuple):
    span: Span
    at: Point


def apart(a: QPointF, b: QPointF) -> float:
    return QLineF(a, b).length()


def _piece_at(scene: Scene, pointer: Pointer) -> str | None:
    """A piece is taken by the gaps between its crates or trees too."""
    if pointer.feature or pointer.link:
        return pointer.feature
    shapes = ((piece.id, pointer.view.feature_shape(piece.id)) for piece in scene.features_in(pointer.span or ""))
    return next(
        (piece for piece, shape in shapes if shape.containsPoint(pointer.position, Qt.FillRule.OddEvenFill)), None
    )


def thing_at(scene: Scene, pointer: Pointer) -> Selection:
    if pointer.creature:
        return Selection.of("creatures", pointer.creature)
    piece = _piece_at(scene, pointer)
    # Its threshold and its two links cover most of a short bridge. They are in the list of the scene.
    if pointer.span and scene.spans[pointer.span].bridge and (not piece or scene.features[piece].piece == "gate"):
        return Selection.of("spans", pointer.span)
    if piece:
        return Selection.of("features", piece)
    if pointer.link:
        return Selection.of("links", pointer.link)
    return Selection.of("spans", pointer.span) if pointer.span else Selection()


def _ground(scene: Scene, view: Projection) -> list[Span]:
    """The ground in view from the top down, which is from the nearest to the farthest. A room precedes its street."""
    shown = (span for span in scene.ground_spans() if span.outline and view.shows(span.id))
    return sorted(shown, key=lambda span: (-span.level, not span.roofed, not span.bridge))


def footing(scene: Scene, pointer: Pointer) -> GroundPoint | None:
    """The ground under the pointer, looking past pieces and tokens. None on a cliff and in the sky."""
    own = scene.spans.get(pointer.span or "")
    if pointer.view.side:
        return GroundPoint(own, plane.pulled_inside(own.outline, plane.tidy(pointer.plan))) if own else None
    points: dict[int, Point] = {}
    for span in _ground(scene, pointer.view) if own is None or pointer.feature or pointer.creature else [own]:
        if span.level not in points:
            points[span.level] = plane.tidy(pointer.plan_at(span.level))
        if plane.contains(span.outline, points[span.level]):
            return GroundPoint(span, points[span.level])
    # A point right on a border may be inside neither outline, and that is where a gate goes.
    if own and own.outline and plane.distance(own.outline, at := pointer.plan_at(own.level)) * pointer.view.scale < 2:
        return GroundPoint(own, plane.pulled_inside(own.outline, plane.tidy(at)))
    return None


def level_near(scene: Scene, pointer: Pointer) -> int:
    """The level of the island ground that new ground here would join; 0 when there is none near."""
    gaps = [
        (plane.distance(span.outline, pointer.plan_at(span.level)), -span.level)
        for span in _ground(scene, pointer.view)
        if is_surface(span) and (span.body not in scene.bodies or scene.bodies[span.body].kind == "island")
    ]
    gap, depth = min(gaps, default=(math.inf, 0))
    return -depth if gap < scene.span_metres * 0.8 else 0


def edge_at(scene: Scene, pointer: Pointer) -> GroundPoint | None:
    """The point of a border or rim that is within a few pixels."""
    view, found = pointer.view, []
    if view.side or pointer.creature or thing_at(scene, pointer).features:
        return None
    reach = 3 * theme.px(GRIP) / view.scale
    for span in _ground(scene, view):
        x, y = point = pointer.plan_at(span.level)
        (west, north), (east, south) = plane.bounds(span.outline)
        if west - reach < x < east + reach and north - reach < y < south + reach:
            grip = plane.tidy(plane.nearest_on(plane.edges(span.outline), point))
            found.append((apart(view.to_screen(grip, span.level), pointer.position), GroundPoint(span, grip)))
            if plane.contains(span.outline, point):
                break
    gap, edge = min(found, key=lambda each: each[0], default=(math.inf, None))
    # A bridge may be only a few pixels wide, and its middle must be left to take it by.
    narrow = edge is not None and edge.span.bridge and pointer.span == edge.span.id
    return edge if gap <= theme.px(2 if narrow else GRIP) else None


def things_in(scene: Scene, view: Projection, box: QRectF) -> Selection:
    """What a rubber band takes: the spans whose middles are in it, and the pieces and tokens."""

    def inside(shape: QPolygonF) -> bool:
        return not shape.isEmpty() and box.contains(shape.boundingRect().center())

    places = [place for place in scene.placements.values() if view.shows(place.span)]
    return Selection(
        spans=tuple(span.id for span in _ground(scene, view) if inside(view.span_shape(span.id))),
        features=tuple(feature for feature in scene.features if inside(view.feature_shape(feature))),
        creatures=tuple(
            p.id for p in places if box.contains(view.to_screen(plane.position(scene, p), scene.elevation(p)))
        ),
    )


def is_left(pointer: Pointer) -> bool:
    return pointer.button == Qt.MouseButton.LeftButton
