"""Something on its way across the map, and what dropping it would do."""

import math
from dataclasses import dataclass
from functools import cached_property

from PySide6.QtGui import QPainter, QPolygonF

from vtt.engine import Action
from vtt.engine.commands.creatures import Place
from vtt.geometry import plane
from vtt.model import Point, Spot
from vtt.ui.map.core import captions, marks
from vtt.ui.map.core.board import Board
from vtt.ui.map.core.labels import Box, Label, LabelSpace, Style, around, beside, grown, pill, square
from vtt.ui.map.core.painter import BoardPainter
from vtt.ui.map.input.tool import Pointer, polygon
from vtt.ui.map.tokens.figure import sprite
from vtt.ui.map.tokens.painting import BODY
from vtt.ui.seat import QtSeat
from vtt.words import percent

_COLOURS = {"aim": marks.GOLD, "danger": marks.RED, "barred": marks.GREY}
_THRONG = 120
"""Among more tokens than this, the label is not worth taking farther off in search of room."""


@dataclass(frozen=True, slots=True)
class DropPreview:
    """Every view shows it, whichever of them the pointer is in."""

    who: str | None
    """The creature that is moved; None for something that is not yet on the map."""
    spot: Spot
    text: str
    style: Style = "aim"
    followers: tuple[tuple[str, Spot], ...] = ()
    """The rest of a group."""


def destination(board: Board, who: str, pointer: Pointer, rise: int, placing: bool) -> Spot | None:
    """Where a token is being taken. Fliers keep their elevation, and `rise` is what the wheel has added."""
    spot, home, other = pointer.spot, board.homes[who], board.scene.placements.get(pointer.creature or "")
    if other and other.id != who and (other.feature or other.threshold):
        spot = other.spot
    if spot is None:
        return None
    span = board.scene.spans[spot.span]
    if spot.threshold:
        return spot
    if spot.feature:
        return spot.but(height=max(1, min(board.scene.features[spot.feature].height, spot.height + rise)))
    if pointer.view.side:
        free = home.aloft or placing or span.sky
        elevation = round(pointer.elevation - 0.3) if free else span.level
    else:
        elevation = round(home.elevation) if home.aloft or span.sky else span.level
    height = max(-10_000, min(10_000, elevation + rise - span.level))
    return spot.but(height=height if span.sky else max(0, height))


def move_of(seat: QtSeat, who: str, to: Spot, placing: bool) -> Action:
    """The ruleset's move; or the GM's free one, for a marker, in Build mode, and with Shift."""
    if placing:
        command = Place(who=who, to=to)
        return Action("place", "Put here", command, refusal=command.barred(seat.play))
    return seat.play.ruleset.move(seat.play, who, to)


def preview_of(seat: QtSeat, board: Board, who: str, to: Spot, placing: bool, with_odds: bool) -> DropPreview:
    action = move_of(seat, who, to, placing)
    to = action.ends or to
    reason = action.refusal.reason if action.refusal else ""
    more = [each for each in (reason, action.detail) if each.rstrip(".") not in action.label]
    odds = []
    if with_odds and seat.sees_odds and not placing and not action.refusal:
        chances = seat.adviser.chances(action.command)
        odds = [captions.joined(*(f"{each.name or each.outcome} {percent(each.share)}" for each in chances))]
        odds.append(seat.adviser.on_move(who, to))
    text = captions.joined(action.label, captions.joined(captions.spot_words(board, to), *more[:1]), *odds, by="\n")
    return DropPreview(who, to, text, "danger" if action.danger else "barred" if action.refusal else "aim")


def neighbour(board: Board, board_painter: BoardPainter, at: Spot, way: tuple[int, int]) -> Spot | None:
    """For moving by keyboard: the nearest place that lies some way from another on the screen."""
    scene, places = board.scene, board.places
    x, y = board_painter.xy(places.home(at).point, places.home(at).elevation * board_painter.side)
    spots = []
    for span in (
        at.span,
        *board.play.graph.ways(at.span),
        *board.play.graph.above(at.span),
        *scene.spans[at.span].over,
    ):
        spots.append(Spot(span=span, at=plane.tidy(places.clearings(span)[0])))
        for piece in places.features_in[span]:
            if piece.height:
                spots.append(Spot(span=span, at=piece.at, feature=piece.id, height=piece.height))
            if piece.threshold:
                spots.append(Spot(span=span, at=piece.at, threshold=piece.id))

    def cost(spot: Spot) -> float | None:
        home = places.home(spot)
        tx, ty = board_painter.xy(home.point, home.elevation * board_painter.side)
        # A roof counts as just above its door.
        dx, dy = tx - x, ty - y - bool(spot.feature) + bool(at.feature)
        ahead, aside = dx * way[0] + dy * way[1], abs(dx * way[1] - dy * way[0])
        return ahead + 2 * aside if ahead > 0.5 and aside < 2.5 * ahead else None

    costs = [(each, n) for n, spot in enumerate(spots) if (each := cost(spot)) is not None]
    return spots[min(costs)[1]] if costs else None


class Ghost:
    """A preview in one picture."""

    def __init__(self, board_painter: BoardPainter, preview: DropPreview) -> None:
        self.board_painter, self.preview = board_painter, preview
        self.home = board_painter.board.places.home(preview.spot)
        self.centre, self.radius = board_painter.figure_at(preview.who, self.home), board_painter.radius_of(preview.who)
        self.box = square(self.centre, self.radius * BODY)
        home_at = board_painter.board.places.home
        self.followers = {who: board_painter.figure_at(who, home_at(spot)) for who, spot in preview.followers}
        self._group_boxes = [square(at, board_painter.radius_of(who) * BODY) for who, at in self.followers.items()]
        start = board_painter.centres.get(preview.who or "")
        self.path = marks.arc(start, self.centre, self.radius * 1.4) if start else []
        text = preview.text.split("\n")[0] if board_painter.side else preview.text
        words = pill(text, preview.style, board_painter.label_style)
        x, y = self.centre
        x, y = min(max(x, 0), board_painter.size.width()), min(max(y, 0), board_painter.size.height())
        spread = max((math.dist(self.centre, centre) for centre in self.followers.values()), default=0)
        rings = 1 if len(board_painter.centres) > _THRONG else 4
        spots = list(beside((x, y), self.radius * 1.5 + spread, words, rings))
        spots[:2] = spots[1], spots[0]
        self.label: Label | None = board_painter.token_room.find(words, spots, avoiding=self.box)
        # In a throng there is no free place, and the answer matters more than a token that it covers.
        self.label = self.label or LabelSpace(board_painter.size).find(words, spots, avoiding=self.box)

    @property
    def boxes(self) -> list[Box]:
        return [self.box, *self._group_boxes, *([self.label.box] if self.label else [])]

    @cached_property
    def surface(self) -> QPolygonF:
        """What would be stood on; in the open sky, the span at that height."""
        board_painter, spot = self.board_painter, self.preview.spot
        if piece := spot.feature or spot.threshold:
            return board_painter.feature_shape(piece)
        if self.home.ground is not None or board_painter.side:
            return board_painter.span_shape(spot.span)
        return polygon(board_painter, board_painter.board.scene.spans[spot.span].outline, self.home.elevation)

    @cached_property
    def _over_the_ground(self) -> list[Box]:
        board_painter, home = self.board_painter, self.home
        boxes = [*self.boxes, *(grown(box, self.radius / 2) for box in (self.box, *self._group_boxes))]
        boxes += [grown(around(self.path[n : n + 9]), 12) for n in range(0, len(self.path), 8)]
        if home.aloft:
            lowest = home.elevation - 2 if home.ground is None else home.ground
            boxes.append(
                grown(
                    around([self.centre, board_painter.xy(home.point, lowest)]),
                    self.radius * 1.6 + board_painter.radius,
                )
            )
        return boxes

    def extent(self, other: "Ghost | None") -> list[Box]:
        """What must be painted again when it takes the place of another, or gives way to one."""
        if other and (other.surface, other.preview.style) == (self.surface, self.preview.style):
            return [*self._over_the_ground]
        box = self.surface.boundingRect()
        return [*self._over_the_ground, grown((box.left(), box.top(), box.right(), box.bottom()), 3)]

    def paint_under(self, painter: QPainter) -> None:
        board_painter = self.board_painter
        marks.highlight(painter, self.surface, _COLOURS[self.preview.style], 0.12 if self.home.ground is None else 0.25)
        if self.home.aloft:
            board_painter.paint_tethers(painter, [self.home])

    def paint_over(self, painter: QPainter) -> None:
        marks.arrow(painter, self.path, _COLOURS[self.preview.style], 2.5)
        for follower, spot in self.preview.followers:
            self._paint_token(painter, follower, self.followers[follower], self.board_painter.scene.elevation(spot))
        self._paint_token(painter, self.preview.who, self.centre, round(self.home.elevation))
        if self.label:
            painter.drawPixmap(self.label.x, self.label.y, self.label.pill.pixmap)

    def _paint_token(self, painter: QPainter, who: str | None, centre: Point, elevation: int) -> None:
        board_painter, style = self.board_painter, self.preview.style
        if who in board_painter.board.looks:
            look = board_painter.board.looks[who]._replace(elevation=elevation, points=None)
            radius, ratio = board_painter.radius_of(who), board_painter.label_style.ratio
            pixmap = sprite(look, radius, ratio, board_painter.board.pictures)
            half = pixmap.deviceIndependentSize().width() / 2
            painter.setOpacity(0.55 if style == "barred" else 0.9)
            painter.drawPixmap(round(centre[0] - half), round(centre[1] - half), pixmap)
            painter.setOpacity(1)
        else:
            marks.ring(painter, centre, board_painter.radius, _COLOURS[style], 3)
