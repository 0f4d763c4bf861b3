"""Where tokens and labels go in the plan and tilted views."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from heapq import nsmallest
from itertools import chain
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt

from vtt.mapping.pieces import PIECES
from vtt.model import Feature, Point, Span
from vtt.ui.map import captions, marks
from vtt.ui.map.board import Board
from vtt.ui.map.camera import Lens, turned
from vtt.ui.map.crowd import Crowd
from vtt.ui.map.labels import Box, Dress, Label, Pill, Room, Style, beside, pill, square
from vtt.ui.map.places import Home
from vtt.ui.map.scenery.faces import Vertex
from vtt.ui.map.scenery.pieces import FLAT, reach
from vtt.ui.map.scenery.stage import Scenery
from vtt.ui.map.tokens import BODY, DETAILED

_MOST_CAPTIONS = 30
"""So many tokens, the nearest to the selection, have words beside them. The rest have theirs when pointed at."""
_NAMED_SPANS, _NAMED_TERRAIN, _ROOMY = 75, 160, 200
"""How many pixels wide a span must be for spans, and terrain, to have labels, and for those to be full size."""


class Seated(NamedTuple):
    """A token: its foot in the scenery's coordinates, and how far the crowd has pushed it, in radii."""

    who: str
    u: float
    v: float
    z: float
    dx: float
    dy: float


class Pinned(NamedTuple):
    """A label, and its corner's distance in pixels from the place that it is about."""

    anchor: Vertex
    dx: float
    dy: float
    pill: Pill


class Arrangement(NamedTuple):
    """It is made for one lens, and serves for others while the camera moves."""

    seats: Sequence[Seated] = ()
    hidden: frozenset[str] = frozenset()
    pushed: Sequence[Seated] = ()
    """Those so far from their places that a thread leads back to them."""
    labels: Sequence[Pinned] = ()


def token_radius(lens: Lens, dress: Dress) -> int:
    """Tokens grow with the zoom, within what can be read and what is seemly."""
    natural = lens.scale * lens.rise * 0.34
    least = 13 if natural > 7 else 8
    wanted = min(max(natural, least * dress.scale), 30 * dress.scale)
    return round(wanted) if wanted < 14 else 2 * round(wanted / 2)


def foot(board: Board, home: Home, lens: Lens) -> Vertex:
    """Whoever is in a building, or part of the way up one, is drawn on its near side."""
    u, v = turned(home.point, lens.camera.turn)
    piece = board.scene.features.get(home.piece or "")
    if piece and piece.piece not in ("gate", *FLAT) and home.elevation - (home.ground or 0) < max(1, piece.height):
        v += reach(piece) * board.places.unit * 0.7
    return u, v, home.elevation * lens.rise


def project(vertex: Vertex, lens: Lens) -> Point:
    u, v, z = vertex
    return u * lens.scale + lens.left, (v * lens.slant.squash - z * lens.slant.lift) * lens.scale + lens.top


def centres_of(seats: Iterable[Seated], lens: Lens, radius: int) -> dict[str, Point]:
    scale, left, (squash, lift) = lens.scale, lens.left, lens.slant
    down, up, top = squash * scale, lift * scale, lens.top - radius * lift * 0.9
    return {
        who: (u * scale + left + dx * radius, v * down - z * up + top + dy * radius) for who, u, v, z, dx, dy in seats
    }


class Arranger:
    """Arranges one view, and does again only the part that a change disturbs."""

    def __init__(self) -> None:
        self._basis: object = None
        self._homes: object = None
        self._feet: dict[Home, tuple[Vertex, bool]] = {}
        self._seated = Arrangement()
        self._labelled: tuple[object, Sequence[Pinned]] = None, ()

    def arrange(
        self, board: Board, scenery: Scenery, lens: Lens, dress: Dress, reserved: Sequence[Box] = ()
    ) -> Arrangement:
        radius = token_radius(lens, dress)
        basis = (scenery, lens.scale, lens.slant, radius)
        if basis != self._basis:
            self._basis, self._homes, self._feet = basis, None, {}
        if board.homes is not self._homes:
            self._homes, self._seated = board.homes, self._seat(board, scenery, lens, radius)
        labeller = _Labeller(board, scenery, lens, dress, self._seated.seats)
        words = (labeller.about_tokens, labeller.about_spans, board.aim, board.span_badges, board.heat, board.notes)
        key = (basis, lens.key, dress, board.homes, reserved, board.selected, board.target, words)
        if key != self._labelled[0]:
            self._labelled = key, labeller.place(reserved)
        return self._seated._replace(labels=self._labelled[1])

    def _seat(self, board: Board, scenery: Scenery, lens: Lens, radius: int) -> Arrangement:
        scale, (squash, lift) = lens.scale, lens.slant
        crowd, seats, hidden, feet = Crowd(2 * radius * BODY * 0.96), [], set(), {}

        def on_own_span(home: Home, at: Point) -> bool:
            top = scenery.tops.get(home.span)
            under = QPointF(at[0] / scale, (at[1] / scale + home.elevation * lens.rise * lift) / squash)
            return top is None or top.shape.containsPoint(under, Qt.FillRule.OddEvenFill)

        # Those on terrain come first, since they have the least room to give.
        for who, home in sorted(board.homes.items(), key=lambda each: each[1].piece is None):
            known = self._feet.get(home)
            if known is None:
                u, v, z = foot(board, home, lens)
                eye = (u, v * squash - (z + radius / scale * 0.9) * lift)
                known = (u, v, z), scenery.hides(eye, v, z + 0.1, lens.slant, home.piece)
            (u, v, z), behind = feet[home] = known
            wish = u * scale, (v * squash - z * lift) * scale
            x, y = crowd.seat(wish, partial(on_own_span, home))
            seats.append((y, Seated(who, u, v, z, (x - wish[0]) / radius, (y - wish[1]) / radius)))
            if behind:
                hidden.add(who)
        self._feet = feet
        return Arrangement(
            [seat for _, seat in sorted(seats)],
            frozenset(hidden),
            [seat for _, seat in seats if 9 < seat.dx**2 + seat.dy**2 < 150],
        )


class _Labeller:
    """Places labels from the most needed to the least. One with no room is left out."""

    def __init__(self, board: Board, scenery: Scenery, lens: Lens, dress: Dress, seats: Sequence[Seated]) -> None:
        self.board, self.scenery, self.lens, self.dress = board, scenery, lens, dress
        self.radius = token_radius(lens, dress)
        self.seats, self.centres = seats, centres_of(seats, lens, self.radius)
        self.across = board.scene.span_metres * lens.scale / dress.scale
        self.small = dress._replace(scale=dress.scale * 0.86)
        self.room = Room(lens.size)
        self.placed: list[Pinned] = []
        self.about_spans: dict[str, str] = {}
        self.about_tokens = list(self._about_tokens())

    def _in_view(self, at: Point, margin: float = 0.0) -> bool:
        return -margin <= at[0] <= self.room.width + margin and -margin <= at[1] <= self.room.height + margin

    def _about_tokens(self) -> Iterator[tuple[str, str, Style]]:
        board, centres = self.board, self.centres
        middle = centres.get(board.selected or "", (self.room.width / 2, self.room.height / 2))

        def nearest(some: Iterable[str]) -> list[str]:
            found = nsmallest(
                _MOST_CAPTIONS, ((math.dist(centres[who], middle), who) for who in some if who in centres)
            )
            return [who for _, who in found if self._in_view(centres[who])]

        if self.radius >= DETAILED:
            for who in nearest(who for who, look in board.looks.items() if look.conditions or look.unseen):
                yield who, captions.conditions(board, who), "lasting"
        if board.selected and not board.building:
            yield from self._ranges(nearest(centres))

    def _ranges(self, near: list[str]) -> Iterator[tuple[str, str, Style]]:
        """Those who stand together share one label, which goes under their span's name."""
        board = self.board
        groups: dict[tuple[str, str | None, float], list[str]] = defaultdict(list)
        for who in near:
            if who not in (board.selected, board.target):
                home = board.homes[who]
                groups[home.span, home.piece, home.elevation].append(who)
        for (span, _, elevation), group in groups.items():
            if words := board.relation(group[0]):
                if len(group) > 1 and elevation == board.homes[group[0]].ground and self._named(span):
                    self.about_spans[span] = words
                else:
                    yield group[0], words, "range"

    def _named(self, span: str) -> bool:
        wide = self.board.places.rounds[span].radius * self.lens.scale * 1.5 if span in self.scenery.tops else 0
        return wide > _NAMED_SPANS * self.dress.scale

    def _pin(self, label: Label | None, anchor: Vertex) -> None:
        if label:
            self.room.take(label.box)
            x, y = project(anchor, self.lens)
            self.placed.append(Pinned(anchor, label.x - x, label.y - y, label.pill))

    def place(self, reserved: Sequence[Box]) -> list[Pinned]:
        board, room, body = self.board, self.room, self.radius * BODY
        margin = max(room.width, room.height) / 2
        for box in reserved:
            room.take(box)
        for who, at in self.centres.items():
            if self._in_view(at, margin + 300):
                room.take(square(at, body * (1.15 if who in (board.selected, board.target) else 1)))
        feet = {seat.who: seat[1:4] for seat in self.seats}
        if board.aim and board.selected in feet and board.target in feet:
            path = marks.arc(self.centres[board.selected], self.centres[board.target])
            words, top = pill(board.aim, "aim", self.dress), path[len(path) // 2]
            spots = chain([(top[0], top[1] - words.high * 0.7)], beside(top, 2, words, 8))
            self._pin(room.find(words, spots), feet[board.target])
        self._by_tokens(feet, "lasting")
        shown = [
            board.scene.spans[span]
            for span, (centre, radius) in board.places.rounds.items()
            if self._named(span) or span in board.span_badges
            if self._in_view(self.lens.xy(centre, board.scene.spans[span].level), margin + radius * self.lens.scale)
        ]
        terrain = [feature for span in shown for feature in board.places.features_in[span.id]]
        built = Room(self.lens.size, filter(None, map(self._box_of, terrain)))
        for span in shown:
            self._name_span(span, built)
        self._by_tokens(feet, "range")
        self._pin_notes(feet)
        if self.across > _NAMED_TERRAIN:
            for feature in terrain:
                self._name_terrain(feature)
        return self.placed

    def _by_tokens(self, feet: dict[str, Vertex], wanted: Style) -> None:
        for who, text, style in self.about_tokens:
            if style == wanted:
                words = pill(text, style, self.dress)
                gap = self.radius * BODY * (1.15 if who in (self.board.selected, self.board.target) else 1)
                self._pin(self.room.find(words, beside(self.centres[who], gap - 1, words)), feet[who])

    def _pin_notes(self, feet: dict[str, Vertex]) -> None:
        for note in self.board.notes:
            words = pill(captions.note_title(note), "note", self.dress)._replace(note=note.id)
            span = self.board.scene.spans.get(note.span or "") if note.scene == self.board.scene.id else None
            if note.creature in feet:
                spots = beside(self.centres[note.creature], self.radius * BODY, words, 3)
                self._pin(self.room.find(words, spots), feet[note.creature])
            elif span:
                points = self.board.places.clearings(span.id)
                places = [self.lens.xy(point, span.level) for point in points]
                anchor = (*turned(points[0], self.lens.camera.turn), span.level * self.lens.rise)
                self._pin(self.room.find(words, chain(places, beside(places[0], self.radius, words, 4))), anchor)

    def _box_of(self, feature: Feature) -> Box | None:
        item, lens = self.scenery.pieces.get(feature.id), self.lens
        if item is None or not item.solid or lens.scale * lens.rise > 400:
            return None
        (x, y), half = (
            lens.xy(feature.at, item.z / lens.rise),
            reach(feature) * self.board.places.unit * lens.scale * 0.8,
        )
        tall = (item.box.high - item.z) * lens.slant.lift * lens.scale
        return x - half, y - half * lens.slant.squash - tall, x + half, y + half * lens.slant.squash

    def _name_span(self, span: Span, built: Room) -> None:
        board, lens, room = self.board, self.lens, self.room
        points = board.places.clearings(span.id)
        anchor = (*turned(points[0], lens.camera.turn), span.level * lens.rise)
        spots = [lens.xy(point, span.level) for point in points]
        in_view = any(map(self._in_view, spots))
        share = board.heat.get(span.id)
        title = captions.joined(captions.span_title(span), f"{share:.0%}" if share else "")
        title = captions.joined(title, self.about_spans.get(span.id, ""), by="\n")
        if title and not span.sky:
            words = pill(title, "span", self.small if self.across < _ROOMY else self.dress)

            def plain(at: Point) -> bool:
                """Neither on a building nor behind higher ground."""
                flat = lens.unscreen(QPointF(*at))
                box = (at[0] - words.wide / 2, at[1] - words.high / 2, at[0] + words.wide / 2, at[1] + words.high / 2)
                return built.free(box) and not self.scenery.hides(flat, anchor[1], anchor[2] + 0.1, lens.slant, None)

            if span.body and board.scene.bodies[span.body].kind != "island":
                under = self.scenery.tops[span.id].flat(lens.slant).boundingRect()
                spots.insert(
                    0,
                    (
                        spots[0][0],
                        (under.bottom() + lens.rise * 0.7 * lens.slant.lift) * lens.scale + lens.top + words.high,
                    ),
                )
            shifted = [(x, y + way * words.high * 0.8) for x, y in spots for way in (1, -1)]
            tries = chain(filter(plain, chain(spots, shifted)), spots, shifted, beside(spots[0], self.radius, words, 3))
            label = room.find(words, tries, in_view=in_view)
            self._pin(label, anchor)
            if label:
                spots.insert(0, (label.x + words.wide / 2, label.y + words.high / 2))
        if badges := board.span_badges.get(span.id):
            words = pill(captions.listed([badge.label for badge in badges]), "lasting", self.dress)
            tries = chain(
                beside(spots[0], 11 * self.dress.scale, words), spots, beside(spots[0], self.radius, words, 4)
            )
            self._pin(room.find(words, tries, in_view=in_view), anchor)

    def _name_terrain(self, feature: Feature) -> None:
        if feature.piece in FLAT:
            return
        plain = feature.name in ("", PIECES[feature.piece].name) if feature.piece in PIECES else not feature.name
        # A grove or a heap of rocks speaks for itself, until there is room to spare.
        if plain and feature.height < 2 and feature.link is None and self.across < 2 * _NAMED_TERRAIN:
            return
        lens, level = self.lens, self.board.scene.spans[feature.span].level
        words, (x, y) = pill(captions.feature_title(feature, level), "terrain", self.dress), lens.xy(feature.at, level)
        y += reach(feature) * self.board.places.unit * lens.scale * lens.slant.squash * 0.8 + words.high / 2
        spots = [(x + side * words.wide * 0.45, y + row * words.high * 0.6) for row in (0, 1) for side in (0, 1, -1)]
        anchor = (*turned(feature.at, lens.camera.turn), level * lens.rise)
        self._pin(self.room.find(words, spots, in_view=self._in_view((x, y))), anchor)
