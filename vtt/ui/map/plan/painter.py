"""The plan and tilted views: one picture of the board through a lens, and what is under the pointer in it."""

import math
from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QPolygonF

from vtt.geometry import plane
from vtt.model import Feature, Point, Span, Spot
from vtt.ui.map.core.board import Board
from vtt.ui.map.core.camera import FARTHEST, Camera, Lens, level_metres, turned
from vtt.ui.map.core.labels import Box, Label, LabelStyle
from vtt.ui.map.core.painter import BoardPainter
from vtt.ui.map.core.places import Home
from vtt.ui.map.input.tool import Pointer
from vtt.ui.map.plan.arrangement import Arrangement, centres_and_radii, foot, project, token_radius
from vtt.ui.map.scenery.faces import polygon_of
from vtt.ui.map.scenery.mainland.countryside import in_the_country
from vtt.ui.map.scenery.paint_order import Scenery
from vtt.ui.map.scenery.paints import pen
from vtt.ui.map.scenery.sketch import convex_hull
from vtt.ui.map.tokens.figure import standing
from vtt.ui.map.tokens.painting import INK

_LINK_PIXELS = 7


class PlanPainter(BoardPainter):
    def __init__(
        self, board: Board, scenery: Scenery, lens: Lens, label_style: LabelStyle, arranged: Arrangement
    ) -> None:
        super().__init__(board, lens.size, label_style)
        self.scenery, self.lens, self.scale = scenery, lens, lens.scale
        self.squash, self.lift = lens.slant
        self.radius = token_radius(lens, label_style, len(board.homes))
        self.centres, self.radii = centres_and_radii(arranged.seats, lens, self.radius)
        self.hidden, self._pushed = arranged.hidden, arranged.pushed
        for anchor, dx, dy, words in arranged.labels:
            x, y = project(anchor, lens)
            self.labels.append(Label(round(x + dx), round(y + dy), words))

    def xy(self, point: Point, elevation: float = 0.0) -> Point:
        return self.lens.xy(point, elevation)

    def to_plan(self, position: QPointF, elevation: float = 0.0) -> Point:
        return self.lens.to_plan(position, elevation)

    def centre_at(self, home: Home) -> Point:
        x, y = project(foot(self.board, home, self.lens), self.lens)
        return x, y - self.radius * standing(self.lift)

    def span_shape(self, span: str) -> QPolygonF:
        if top := self.scenery.tops.get(span):
            return self.lens.transform.map(top.flat(self.lens.slant))
        found = self.board.scene.spans.get(span)
        return polygon_of(self.xy(point, found.level) for point in found.outline) if found else QPolygonF()

    def feature_shape(self, feature: str) -> QPolygonF:
        item = self.scenery.pieces.get(feature)
        shapes = (self.lens.transform.map(face.flat(self.lens.slant)) for face in item.solid) if item else ()
        return polygon_of(convex_hull((point.x(), point.y()) for shape in shapes for point in shape.toList()))

    def paint_marks(self, painter: QPainter, away: Collection[str] = (), within: Box | None = None) -> None:
        super().paint_marks(painter, away, within)
        if self.radius > 8 and self._pushed:
            # A thread leads from a token that the crowd has pushed far to where it really is.
            pushed = (seat for seat in self._pushed if seat.who not in away)
            painter.setPen(pen(INK, alpha=0.8))
            painter.drawLines([QLineF(*project(seat[1:4], self.lens), *self.centres[seat.who]) for seat in pushed])

    def pointer(self, position: QPointF, level: float = 0.0, links: bool = True) -> Pointer:
        scene, creature = self.board.scene, self.token_at(position)
        items = self.scenery.at(self.lens.unscreen(position), self.lens.slant)
        item = next((item for item in items if item.span or item.link), None)
        if item is None or item.span is None:
            at = self.to_plan(position, level)
            spot = self.board.places.in_the_sky(at, level) or self.board.places.way_on(scene, at)
            return Pointer(self, position, at, level, link=item.link if item else None, creature=creature, spot=spot)
        if item.span in self.board.cut.sliced:
            floor = self.board.floor or 0
            return Pointer(
                self,
                position,
                at := self.to_plan(position, floor),
                floor,
                creature=creature,
                spot=self.board.places.way_on(scene, at),
            )
        span, feature = scene.spans[item.span], scene.features.get(item.feature or "")
        at = self.board.places.inside(span.id, self.to_plan(position, span.level))
        spot = Spot(span=span.id, at=plane.tidy(at))
        if feature:
            spot = self._on_terrain(feature, position) or spot
        if item.leads and item.link:
            ends = scene.links[item.link].border
            spot = Spot(span=item.leads, at=ends[0 if scene.links[item.link].a == item.leads else -1])
        link = item.link or (self._border_at(position, span) if links and not feature else None)
        return Pointer(self, position, at, span.level, span.id, item.feature, link, creature, spot)

    def _on_terrain(self, feature: Feature, position: QPointF) -> Spot | None:
        """Where a piece is both high ground and a threshold, its top is the one and its near side the other."""
        inside = feature.threshold > 0
        if inside and feature.height:
            box = self.feature_shape(feature.id).boundingRect()
            inside = box.bottom() - position.y() < box.height() * (0.3 + 0.25 * self.lift)
        if inside:
            return Spot(span=feature.span, at=feature.at, threshold=feature.id)
        return (
            Spot(span=feature.span, at=feature.at, feature=feature.id, height=feature.height)
            if feature.height
            else None
        )

    def _border_at(self, position: QPointF, span: Span) -> str | None:
        spans, at, found = self.board.scene.spans, (position.x(), position.y()), []
        for other, link in self.board.play.graph.ways(span.id).items():
            if spans[other].sky or len(link.border) < 2 or not self.board.cut.shows(other):
                continue
            a, b = spans[link.a].level, spans[link.b].level
            if link.added:
                lines = [[self.xy(link.border[0], a), self.xy(link.border[-1], b)]]
            else:
                lines = [[self.xy(point, level) for point in link.border] for level in {a, b}]
            found += [(math.dist(plane.nearest_on(pairwise(line), at), at), link.id) for line in lines]
        gap, nearest = min(found, default=(math.inf, ""))
        return nearest if gap <= _LINK_PIXELS * self.label_style.scale else None


def fitted(
    board: Board, scenery: Scenery, camera: Camera, size: QSize, label_style: LabelStyle, left: float = 0
) -> Camera:
    """The camera that shows all the land and everyone, at its tilt and turn. The rock beneath may run off.

    So many pixels on the `left` are kept clear.
    """
    scene, rise = board.scene, level_metres(board.scene)
    levels = [span.level for span in scene.ground_spans() if span.outline] or [0]
    level = (min(levels) + max(levels)) / 2
    lens = Lens(replace(camera, centre=(0.0, 0.0), level=level, scale=1.0), size, rise)
    box, (squash, lift) = scenery.framed(lens.slant), lens.slant
    if in_the_country(scene):
        # No rock hangs under this land, to keep its near edge clear of the controls.
        box.adjust(0, 0, 0, box.height() * 0.13)
    if feet := [(*turned(home.point, camera.turn), home.elevation) for home in board.homes.values()]:
        xs, ys = [u for u, _, _ in feet], [v * squash - high * rise * lift for _, v, high in feet]
        # Whoever is over open sky may be low in the view, where the controls lie.
        ys += [y + rise * 2 for y, home in zip(ys, board.homes.values(), strict=True) if home.ground is None]
        box |= QRectF(
            QPointF(min(xs) - rise / 2, min(ys) - rise * 1.5), QPointF(max(xs) + rise / 2, max(ys) + rise * 0.4)
        )
    if box.isEmpty():
        box = QRectF(-3, -2, 6, 4)
        box = QRectF(box.topLeft() * scene.span_metres, box.size() * scene.span_metres)
    room = QRectF(0, 0, size.width(), size.height()) - QMarginsF(1, 1, 1, 1) * min(
        22 * label_style.scale, size.height() / 12
    )
    scale = min(
        (room.width() - left) / box.width(),
        room.height() / box.height(),
        (600 if scene.backdrop or scene.walls else 150) * label_style.scale / rise,
    )
    x, y = (
        box.center().x() - left / 2 / max(FARTHEST, scale),
        (box.center().y() + level * rise * lens.slant.lift) / lens.slant.squash,
    )
    return replace(camera, centre=turned((x, y), -camera.turn), level=level, scale=max(FARTHEST, scale))
