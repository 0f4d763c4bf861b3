"""What the plan, tilted and side views have in common: tokens, ties and labels, wherever they fall."""

import math
import time
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Collection, Container, Iterable, Sequence
from functools import cached_property

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QPainter, QPixmap, QPolygonF

from vtt.model import Point
from vtt.ui.map.core import marks
from vtt.ui.map.core.board import Board
from vtt.ui.map.core.labels import Box, Label, LabelSpace, LabelStyle, Pill, grown, overlap, pill, square
from vtt.ui.map.core.places import Home
from vtt.ui.map.input.tool import Pointer
from vtt.ui.map.tokens.figure import sprite, standing
from vtt.ui.map.tokens.painting import BODY, DETAILED, REACH, TokenLook
from vtt.ui.map.tokens.things import Thing, paint_thing, things_in

_MOST_TICKS = 12
_MOST_TIES = 2
"""A badge that ties a creature to more than this shows its lines only when one of them is selected."""


class BoardPainter(ABC):
    """One picture of a board. It is a `Projection`, and is thrown away when anything changes."""

    side = False
    squash = 1.0
    """How flat a circle on the ground looks."""
    lift = 1.0
    """How much of a height shows."""

    def __init__(self, board: Board, size: QSize, label_style: LabelStyle) -> None:
        self.board, self.size, self.label_style = board, size, label_style
        self.scene = board.scene
        self.scale = 1.0
        self.radius = 12
        """Of a person's token."""
        self.radii: dict[str, int] = {}
        self.centres: dict[str, Point] = {}
        """The tokens, in painting order."""
        self.sprites: dict[str, QPixmap] = {}
        self.deadline = math.inf
        """Tokens that are first painted after this time go without their signs, which are slow to letter."""
        self.hidden: Collection[str] = ()
        """Those that show through what hides them."""
        self._tethers: dict[Home, tuple[Point, list[float]]] = {}
        self.labels: list[Label] = []
        self.sign: Label | None = None
        """The label that stands for those who are not shown."""

    @abstractmethod
    def xy(self, point: Point, elevation: float = 0.0) -> Point: ...

    @abstractmethod
    def to_plan(self, position: QPointF, elevation: float = 0.0) -> Point: ...

    @abstractmethod
    def span_shape(self, span: str) -> QPolygonF: ...

    @abstractmethod
    def feature_shape(self, feature: str) -> QPolygonF: ...

    @abstractmethod
    def pointer(self, position: QPointF, level: float = 0.0, links: bool = True) -> Pointer:
        """All that is at a position. Over open sky it is taken to be at `level`."""

    def to_screen(self, point: Point, elevation: float = 0.0) -> QPointF:
        return QPointF(*self.xy(point, elevation))

    def shows(self, span: str) -> bool:
        """Whether a span's surface is in view."""
        return not self.span_shape(span).isEmpty() if self.side else self.board.cut.shows(span)

    def in_span(self, span: str, point: Point, elevation: float) -> Point:
        """Like `xy`, for a point of a span, which the side view may have set apart."""
        return self.centre_at(Home(point, elevation, None, span))[0], self.xy(point, elevation)[1]

    def centre_at(self, home: Home) -> Point:
        """The centre of a token that stands there alone."""
        x, y = self.xy(home.point, home.elevation)
        return x, y - self.radius * standing(self.lift)

    def radius_of(self, who: str | None) -> int:
        return self.radii.get(who or "", self.radius)

    def figure_at(self, who: str | None, home: Home) -> Point:
        """Like `centre_at`, for a token of any size."""
        x, y = self.centre_at(home)
        return x, y - (self.radius_of(who) - self.radius) * standing(self.lift)

    def token_at(self, position: QPointF) -> str | None:
        at = position.x(), position.y()
        near = self._tokens_in(square(at, self._widest * BODY))
        gap, who = min(((math.dist(self.centres[who], at) / self.radii[who], who) for who in near), default=(99, ""))
        return who if gap <= BODY else None

    def _tokens_in(self, box: Box) -> list[str]:
        """Those whose centres are in a box, in painting order."""
        left, top, right, bottom = box
        if right - left > self.size.width() / 2:
            return [who for who, (x, y) in self.centres.items() if left <= x <= right and top <= y <= bottom]
        across = self._across
        strip = across[bisect_left(across, (left,)) : bisect_left(across, (right, math.inf))]
        return [who for _, who in sorted([(order, who) for _, y, order, who in strip if top <= y <= bottom])]

    def forget_derived(self) -> None:
        """For a copy that shows a later state of the board."""
        for name, member in vars(BoardPainter).items():
            if isinstance(member, cached_property):
                vars(self).pop(name, None)

    @cached_property
    def _across(self) -> list[tuple[float, float, int, str]]:
        return sorted((x, y, order, who) for order, (who, (x, y)) in enumerate(self.centres.items()))

    @cached_property
    def _widest(self) -> int:
        return max(self.radii.values(), default=self.radius)

    @cached_property
    def token_room(self) -> LabelSpace:
        """The view with only its tokens in it."""
        return LabelSpace(self.size, self.token_boxes())

    @cached_property
    def things(self) -> list[Thing]:
        return things_in(self)

    @cached_property
    def label_boxes(self) -> list[Box]:
        return [box for label in self.labels if overlap(box := label.box, self.whole)]

    def token_boxes(self) -> list[Box]:
        boxes = (square(at, self.radii[who] * BODY) for who, at in self.centres.items())
        return [box for box in boxes if overlap(box, self.whole)]

    def look(self, who: str) -> TokenLook:
        """Only the pair shows a second number, and a height is a number only where the picture can't show it."""
        board, look = self.board, self.board.looks[who]
        if not (board.all_labels or who in (board.selected, board.target)) or self.side or board.building:
            look = look._replace(points=None)
        home = board.homes[who]
        indoors = who in self.hidden and board.scene.spans[home.span].roofed
        if (indoors or (self.lift < 0.3 and home.aloft)) and not look.call:
            look = look._replace(elevation=round(home.elevation))
        return look

    def sprite(self, who: str) -> QPixmap:
        radius, style = self.radii[who], self.label_style
        in_full = radius >= DETAILED and time.perf_counter() < self.deadline
        look = self.look(who) if in_full else self.board.looks[who].brief()
        return sprite(look, radius, style.ratio, self.board.pictures, who in self.hidden, 11 * style.scale)

    def paint_marks(self, painter: QPainter, away: Collection[str] = (), within: Box | None = None) -> None:
        """What lies under the tokens. Those who are `away` are being drawn by an animation."""
        board, radius = self.board, self.radius
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for span, share in board.heat.items():
            if share > 0:
                marks.highlight(painter, self.span_shape(span), marks.heat_colour(share), 0.2 + 0.35 * min(1, share))
        for span, badges in board.span_badges.items():
            if any(badge.mark == "swirl" for badge in badges) and not self.side:
                marks.gusts(painter, self.span_shape(span).boundingRect())
        left, top, right, bottom = grown(within or self.whole, 2 * radius)
        hanging = [
            home
            for who, home, (x, high), low in self._hanging
            if left < x < right and high < bottom and top < low and who not in away
        ]
        self.paint_tethers(painter, hanging)
        for start, end, mark in self._ties:
            marks.tie(painter, start, end, mark, radius)
        selected, target = (self.centres.get(who or "") for who in (board.selected, board.target))
        mine, theirs = self.radius_of(board.selected), self.radius_of(board.target)
        if selected and target:
            path = marks.arc(selected, target, mine * 1.4, theirs * 1.6)
            marks.arrow(painter, path, "#ffe9b0", max(2.0, radius * 0.1))
        for who in dict.fromkeys((*board.group, board.selected or "")):
            if who in self.centres and who not in away:
                (x, y), look, size = self.centres[who], board.looks[who], self.radius_of(who)
                if not overlap(square((x, y), 2 * size), (left, top, right, bottom)):
                    continue
                if look.down and not look.call:
                    marks.ring(painter, (x, y + size * 0.4), size * 1.2, marks.GOLD, 3, 0.7)
                else:
                    marks.halo(painter, (x, y), size * 1.14 + 1, look.emblem.side == "foes" and not look.call)

    def _tether(self, home: Home) -> tuple[Point, list[float]]:
        """Its top, and the row of each tick."""
        if home not in self._tethers:
            high = math.ceil(home.elevation)
            foot = high - 2 if home.ground is None else home.ground
            levels = [*range(high - 1, foot, -1)[:_MOST_TICKS], foot]
            top = self.centre_at(home)[0], self.xy(home.point, home.elevation)[1]
            self._tethers[home] = top, [self.xy(home.point, level)[1] for level in levels]
        return self._tethers[home]

    @cached_property
    def _hanging(self) -> list[tuple[str, Home, Point, float]]:
        """Those with a tether near the view, each with its top and its lowest row."""
        board, (left, _, right, _) = self.board, grown(self.whole, 8 * self.radius)
        aloft = (who for who in board.aloft if who in self.centres and left < self.centres[who][0] < right)
        homes = ((who, board.homes[who]) for who in aloft if "plunging" not in board.looks[who].marks)
        return [(who, home, top, rows[-1]) for who, home in homes for top, rows in (self._tether(home),)]

    def paint_tethers(self, painter: QPainter, homes: Iterable[Home]) -> None:
        """A ticked line from each down to its shadow. Over open sky it runs a little way, and ends in nothing."""
        hanging = []
        for home in homes:
            top, ticks = self._tether(home)
            hanging.append((top, ticks))
            if home.ground is not None:
                # From straight above, the shadow falls to one side, or the token would hide it.
                aside = self.radius * max(0, 1 - self.lift * 2) * 0.9
                marks.shadow(painter, (top[0] + aside, ticks[-1] + aside), self.radius * 0.75, self.squash**1.5)
        if hanging and self.lift > 0.05:
            marks.tethers(painter, hanging, max(4, self.radius * 0.22))

    @cached_property
    def _ties(self) -> list[tuple[Point, Point, str]]:
        selected, found = self.board.selected, []
        for who, badges in self.board.badges.items():
            for badge in badges:
                quiet = badge.mark == "hidden" or len(badge.toward) > _MOST_TIES
                for other in badge.toward:
                    if who in self.centres and other in self.centres and (not quiet or selected in (who, other)):
                        found.append((self.centres[who], self.centres[other], str(badge.mark)))
        return found

    @property
    def whole(self) -> Box:
        return 0, 0, self.size.width(), self.size.height()

    def paint_tokens(self, painter: QPainter, away: Collection[str] = (), within: Box | None = None) -> None:
        for thing in self.things:
            paint_thing(painter, thing, self.squash)
        draw, known, (left, top, right, bottom) = painter.drawPixmap, self.sprites, within or self.whole
        for who in self._tokens_in(grown((left, top, right, bottom), self._widest * REACH + 1)):
            (x, y), half = self.centres[who], math.ceil(self.radii[who] * REACH)
            if left - half < x < right + half and top - half < y < bottom + half and who not in away:
                if who not in known:
                    known[who] = self.sprite(who)
                draw(round(x) - half, round(y) - half, known[who])
        if (target := self.board.target) in self.centres and target and target not in away:
            (x, y), radius = self.centres[target], self.radii[target]
            marks.target_corners(painter, (x, y + radius * 0.1), radius * 1.3)
        for tip, words in self.call_bubbles(away):
            marks.call(painter, tip, words)

    def call_bubbles(self, away: Container[str | None] = ()) -> list[tuple[Point, Pill]]:
        """The tip and the words of each call for help. Neighbours share one, or stack them if their words differ."""
        style = self.label_style._replace(scale=self.label_style.scale * (1 - 0.1 * self.side))
        found: list[tuple[Point, Pill]] = []
        for who, text in self.board.calls.items():
            if who in self.centres and who not in away:
                words, (x, y) = pill(text, "call", style), self.centres[who]
                y -= self.radii[who] * 0.95
                beside = [(at[1], other) for at, other in found if abs(at[0] - x) < (other.wide + words.wide) / 2]
                if not any(other.text == words.text and abs(row - y) < words.high for row, other in beside):
                    for row in sorted((row for row, _ in beside), reverse=True):
                        y = row - words.high if abs(row - y) < words.high else y
                    found.append(((x, y), words))
        return found

    def paint_labels(self, painter: QPainter, clear: Sequence[Box] = (), within: Box | None = None) -> None:
        """All but those that would touch the boxes to be kept `clear`."""
        left, top, right, bottom = within or self.whole
        for label in self.labels:
            x, y, words = label
            seen = x < right and y < bottom and x + words.wide > left and y + words.high > top
            if seen and (words.kind == "place" or not any(overlap(label.box, other) for other in clear)):
                painter.drawPixmap(x, y, words.pixmap)
