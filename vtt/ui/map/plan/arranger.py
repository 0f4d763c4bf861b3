"""Seating the tokens of the plan and tilted views, and keeping what a change leaves alone."""

import math
from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from functools import partial

from PySide6.QtCore import QPointF, Qt

from vtt.model import Point
from vtt.ui.map.core.board import Board
from vtt.ui.map.core.camera import Lens
from vtt.ui.map.core.labels import Box, LabelStyle, overlap, square
from vtt.ui.map.core.places import Home
from vtt.ui.map.plan.arrangement import Arrangement, Pinned, PlacedToken, foot, token_radius
from vtt.ui.map.plan.labeller import Labeller
from vtt.ui.map.plan.lettering import NamePlaces
from vtt.ui.map.scenery.drawn import kind_of
from vtt.ui.map.scenery.faces import Vertex
from vtt.ui.map.scenery.paint_order import Scenery
from vtt.ui.map.tokens.figure import standing
from vtt.ui.map.tokens.painting import DETAILED
from vtt.ui.map.tokens.spreading import TokenSpread

_ELBOW_ROOM = 1.08
"""How much of its radius a token keeps clear round its centre."""
_SMALLEST = 0.6
"""A crowd shrinks its tokens to no less than this."""
_MOST_SQUEEZED = 16
_ROOMY = 140
"""In a span so many pixels wide, tokens have room to keep off its name."""


class Arranger:
    """Arranges one view, and does again only the part that a change disturbs."""

    def __init__(self) -> None:
        self._basis: object = None
        self._standing: object = None
        self._feet: dict[Home, tuple[Vertex, bool]] = {}
        self._names: NamePlaces | None = None
        self._seated = Arrangement()
        self._labelled: tuple[object, Sequence[Pinned]] = None, ()

    def arrange(
        self, board: Board, scenery: Scenery, lens: Lens, label_style: LabelStyle, reserved: Sequence[Box] = ()
    ) -> Arrangement:
        for _ in self.prepare(board, scenery, lens, label_style, reserved):
            pass
        assert self._names
        labeller = Labeller(board, self._names, lens, label_style, self._seated.seats) if board.aim else None
        labels = labeller.with_aim(self._labelled[1], reserved) if labeller else self._labelled[1]
        return self._seated._replace(labels=labels)

    def prepare(
        self, board: Board, scenery: Scenery, lens: Lens, label_style: LabelStyle, reserved: Sequence[Box]
    ) -> Iterator[None]:
        """The slow part of `arrange`, with a pause after each token and name. It may be given up at any of them."""
        radius = token_radius(lens, label_style, len(board.homes))
        basis = (scenery, lens.scale, lens.slant, radius)
        if basis != self._basis:
            self._basis, self._standing, self._feet = basis, None, {}
        if self._names is None or self._names.scenery is not scenery or self._names.slant != lens.slant:
            self._names = NamePlaces(scenery, lens.slant, lens.camera.turn)
        if (now := (board.homes, board.widths, board.calls)) != self._standing:
            self._seated = yield from self._seat(board, _Footing(board, self._names, lens), radius)
            self._standing = now
            yield
        labeller = Labeller(board, self._names, lens, label_style, self._seated.seats)
        here = board.selected and board.homes[board.selected].span in board.span_badges and board.selected
        words = (labeller.about_tokens, here, board.all_labels, board.building, board.span_badges, board.heat)
        key = (basis, lens.key, label_style, now, reserved, words, board.notes)
        if key != self._labelled[0]:
            yield from labeller.place(reserved)
            self._labelled = key, labeller.placed

    def _seat(self, board: Board, footing: "_Footing", radius: int) -> Generator[None, None, Arrangement]:
        scale, (squash, lift) = footing.lens.scale, footing.lens.slant
        usual = radius * _ELBOW_ROOM
        crowd, seats, hidden, feet = TokenSpread(usual, usual * max([1, *board.widths.values()])), [], set(), {}
        shrinking, shows, widths = footing.shrinking(radius), board.cut.shows, board.widths
        within: dict[str, list[Point]] = defaultdict(list)

        def claim(who: str) -> tuple[bool, ...]:
            """Those with the least room to give come first, and those on other floors last."""
            home = board.homes[who]
            return not shows(home.span), not home.piece, home.span not in footing.confined, widths.get(who, 1) <= 1

        for who in sorted(board.homes, key=claim):
            home = board.homes[who]
            (u, v, z), behind = feet[home] = self._feet.get(home) or footing.foot(home, radius)
            width = widths.get(who, 1.0) * (1 if home.aloft else shrinking.get(home.span, 1))
            # Tokens are spread by their centres, which stand over their feet.
            up, half = radius * width * standing(lift), radius * width * _ELBOW_ROOM
            x, y = u * scale, (v * squash - z * lift) * scale
            wish = x, y - up
            if "plunging" in board.looks[who].marks:
                wish = footing.past_the_rim(wish, half) if behind else (x, y - up + radius * 1.5 * (1 - width))
            put_there = bool(home.piece or home.aloft or board.scene.placements[who].at or not footing.roomy)
            at = crowd.nearest(wish, half, partial(footing.faults, home, up, half), put_there)
            if home.span in footing.confined and not (home.piece or home.aloft):
                if len(within[home.span]) < _MOST_SQUEEZED and not footing.holds(home, up, at):
                    at = footing.squeezed_in(home, up, wish, within[home.span], half) or at
                within[home.span].append(at)
            crowd.take(at, half)
            seats.append(
                (at[1] + up, PlacedToken(who, u, v, z, (at[0] - x) / radius, (at[1] + up - y) / radius, width))
            )
            if behind:
                hidden.add(who)
            yield
        self._feet = feet
        return Arrangement(
            [seat for _, seat in sorted(seats)],
            frozenset(hidden),
            [
                seat
                for _, seat in seats
                if radius > 8 and 9 < seat.dx**2 + seat.dy**2 < 150 and footing.astray(seat, radius)
            ],
        )


class _Footing:
    """The ground as it is on the screen, before any pan."""

    def __init__(self, board: Board, names: NamePlaces, lens: Lens) -> None:
        self.board, self.names, self.scenery, self.lens = board, names, names.scenery, lens
        self.roomy = board.scene.span_metres * lens.scale > _ROOMY
        stood_on = (board.scene.spans[span] for span in {home.span for home in board.homes.values()})
        self.confined = {
            span.id
            for span in stood_on
            if span.id in self.scenery.tops and (span.roofed or span.bridge or kind_of(board.scene, span) != "island")
        }
        """The decks, rooms and bridges, which nobody may seem to have left."""
        self._lettered: dict[str, list[Box]] = {}
        """For each span, where its name and its neighbours' are."""

    def foot(self, home: Home, radius: int) -> tuple[Vertex, bool]:
        """Where a token stands, and whether something hides it there."""
        scenery, lens, (squash, lift) = self.scenery, self.lens, self.lens.slant
        u, v, z = foot(self.board, home, lens)
        eye = (u, v * squash - z * lift - radius / lens.scale * standing(lift) * 0.7)
        lifted = home.piece is not None and home.piece not in scenery.pieces and home.elevation != home.ground
        unseen = lifted or not self.board.cut.shows(home.span)
        return (u, v, z), unseen or scenery.hides(eye, v, z + 0.1, lens.slant, home.piece)

    def holds(self, home: Home, up: float, at: Point) -> bool:
        """Whether a token whose centre is there, so far `up` from its foot, is on its own span."""
        top, scale, (squash, lift) = self.scenery.tops.get(home.span), self.lens.scale, self.lens.slant
        under = QPointF(at[0] / scale, ((at[1] + up) / scale + home.elevation * self.lens.rise * lift) / squash)
        return top is None or top.shape.containsPoint(under, Qt.FillRule.OddEvenFill)

    def faults(self, home: Home, up: float, half: float, at: Point) -> int:
        """What is wrong with a token's being there: it is off its own span, or, less badly, over a place's name."""
        if not home.aloft and not self.holds(home, up, at):
            return 2
        if not self.roomy or home.span in self.confined:
            return 0
        if home.span not in self._lettered:
            board, tops = self.board, self.scenery.tops
            near = (board.scene.spans[span] for span in (home.span, *board.play.graph.ways(home.span)) if span in tops)
            self._lettered[home.span] = [self.names.of(board, span).box for span in near if span.name]
        scale = self.lens.scale
        body = square((at[0] / scale, (at[1] + half * 0.1) / scale), half / scale)
        return any(overlap(body, name) for name in self._lettered[home.span])

    def past_the_rim(self, at: Point, step: float) -> Point:
        """Sky just over the land that hides a place. One who plunges there would otherwise seem to be on that land."""
        scale, (x, y) = self.lens.scale, at
        rows = (y - n * step / 2 for n in range(24))
        clear = (
            row for row in rows if not any(self.scenery.at((x / scale, (row + step / 2) / scale), self.lens.slant))
        )
        return x, next(clear, y)

    def astray(self, seat: PlacedToken, radius: int) -> bool:
        """Whether the crowd has pushed a token off what it stands on."""
        home, scale, (squash, lift) = self.board.homes[seat.who], self.lens.scale, self.lens.slant
        at = seat.u * scale + seat.dx * radius, (seat.v * squash - seat.z * lift) * scale + seat.dy * radius
        return bool(home.piece or home.aloft) or not self.holds(home, 0, at)

    def shrinking(self, radius: int) -> dict[str, float]:
        """How much smaller the tokens of each crowded span are, so that they fit on it."""
        needed: dict[str, list[float]] = defaultdict(list)
        for who, home in self.board.homes.items():
            if radius > DETAILED and not home.aloft and home.span in self.scenery.tops:
                needed[home.span].append((2.3 * radius * self.board.widths.get(who, 1)) ** 2)
        found, least = {}, max(_SMALLEST, min(1, DETAILED / radius))
        for span, areas in needed.items():
            box = self.scenery.tops[span].flat(self.lens.slant).boundingRect()
            room = (box.width() * self.lens.scale + radius) * (box.height() * self.lens.scale + radius) * 0.7
            if len(areas) > 1 and room < sum(areas):
                found[span] = max(least, math.floor(10 * math.sqrt(room / sum(areas))) / 10)
        return found

    def squeezed_in(self, home: Home, up: float, wish: Point, others: Sequence[Point], half: float) -> Point | None:
        """The place in a span that is farthest from the others there: they overlap before any is drawn outside."""
        box, scale = self.scenery.tops[home.span].flat(self.lens.slant).boundingRect(), self.lens.scale
        grid = (
            ((box.left() + box.width() * n / 14) * scale, (box.top() + box.height() * m / 10) * scale - up)
            for n in range(1, 14)
            for m in range(1, 10)
        )
        spaces = (
            (min([2 * half, *(math.dist(at, other) for other in others)]), -math.dist(at, wish), at)
            for at in grid
            if self.holds(home, up, at)
        )
        space, _, at = max(spaces, default=(0, 0, wish))
        return at if space > 0.4 * half else None
