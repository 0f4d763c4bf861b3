"""Seating the tokens of the plan and tilted views, and keeping what a change leaves alone."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, Qt

from vtt.model import Point
from vtt.ui.map.core.board import Board
from vtt.ui.map.core.camera import Lens
from vtt.ui.map.core.labels import Box, LabelStyle
from vtt.ui.map.core.places import Home
from vtt.ui.map.plan.arrangement import Arrangement, Pinned, PlacedToken, foot, token_radius
from vtt.ui.map.plan.labeller import Labeller
from vtt.ui.map.scenery.build import kind_of
from vtt.ui.map.scenery.faces import Vertex
from vtt.ui.map.scenery.paint_order import Scenery
from vtt.ui.map.tokens.painting import BODY
from vtt.ui.map.tokens.spreading import TokenSpread


class Arranger:
    """Arranges one view, and does again only the part that a change disturbs."""

    def __init__(self) -> None:
        self._basis: object = None
        self._homes: object = None
        self._feet: dict[Home, tuple[Vertex, bool]] = {}
        self._plain: dict[tuple[str, int, int], list[Point]] = {}
        self._seated = Arrangement()
        self._labelled: tuple[object, Sequence[Pinned]] = None, ()

    def arrange(
        self, board: Board, scenery: Scenery, lens: Lens, label_style: LabelStyle, reserved: Sequence[Box] = ()
    ) -> Arrangement:
        radius = token_radius(lens, label_style)
        basis = (scenery, lens.scale, lens.slant, radius)
        if basis != self._basis:
            self._basis, self._homes, self._feet, self._plain = basis, None, {}, {}
        if board.homes is not self._homes:
            self._homes, self._seated = board.homes, self._seat(board, scenery, lens, radius)
        labeller = Labeller(board, scenery, lens, label_style, self._seated.seats, self._plain)
        words = (labeller.about_tokens, labeller.about_spans, board.span_badges, board.heat, board.notes)
        key = (basis, lens.key, label_style, board.homes, reserved, board.selected, board.target, words)
        if key != self._labelled[0]:
            self._labelled = key, labeller.place(reserved)
        return self._seated._replace(labels=labeller.with_aim(self._labelled[1], reserved))

    def _seat(self, board: Board, scenery: Scenery, lens: Lens, radius: int) -> Arrangement:
        scale, (squash, lift) = lens.scale, lens.slant
        crowd, seats, hidden, feet = TokenSpread(2 * radius * BODY * 0.96), [], set(), {}

        def on_own_span(home: Home, at: Point) -> bool:
            top = scenery.tops.get(home.span)
            under = QPointF(at[0] / scale, (at[1] / scale + home.elevation * lens.rise * lift) / squash)
            return top is None or top.shape.containsPoint(under, Qt.FillRule.OddEvenFill)

        def on_lifted_roof(home: Home) -> bool:
            return home.piece is not None and home.piece not in scenery.pieces and home.elevation != home.ground

        def squeezed_in(home: Home, wish: Point) -> Point | None:
            """Passengers, and those in a room, overlap a little before any is drawn outside."""
            box = scenery.tops[home.span].flat(lens.slant).boundingRect()
            grid = (
                ((box.left() + box.width() * n / 10) * scale, (box.top() + box.height() * m / 8) * scale)
                for n in range(1, 10)
                for m in range(1, 8)
            )
            spaces = (
                (min([1.6 * radius, *(math.dist(at, other) for other in within[home.span])]), -math.dist(at, wish), at)
                for at in grid
                if on_own_span(home, at)
            )
            space, _, at = max(spaces, default=(0, 0, wish))
            return at if space > 0.7 * radius else None

        within: dict[str, list[Point]] = defaultdict(list)
        # Those on terrain come first, since they have the least room to give, and those on other floors last.
        shows = board.cut.shows
        for who, home in sorted(board.homes.items(), key=lambda each: (not shows(each[1].span), not each[1].piece)):
            known = self._feet.get(home)
            if known is None:
                u, v, z = foot(board, home, lens)
                eye = (u, v * squash - (z + radius / scale * 0.9) * lift)
                known = (
                    (u, v, z),
                    not shows(home.span)
                    or on_lifted_roof(home)
                    or scenery.hides(eye, v, z + 0.1, lens.slant, home.piece),
                )
            (u, v, z), behind = feet[home] = known
            wish = u * scale, (v * squash - z * lift) * scale
            x, y = crowd.seat(wish, partial(on_own_span, home))
            span = board.scene.spans[home.span]
            if (span.roofed or span.bridge or kind_of(board.scene, span) != "island") and span.id in scenery.tops:
                if not (behind or home.piece or home.aloft or len(within[span.id]) > 12 or on_own_span(home, (x, y))):
                    x, y = squeezed_in(home, wish) or (x, y)
                within[span.id].append((x, y))
            seats.append((y, PlacedToken(who, u, v, z, (x - wish[0]) / radius, (y - wish[1]) / radius)))
            if behind:
                hidden.add(who)
        self._feet = feet
        return Arrangement(
            [seat for _, seat in sorted(seats)],
            frozenset(hidden),
            [seat for _, seat in seats if 9 < seat.dx**2 + seat.dy**2 < 150],
        )
