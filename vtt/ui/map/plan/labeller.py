"""Choosing the labels of the plan and tilted views, and a place for each."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import nsmallest
from itertools import chain

from vtt.mapping.pieces import PIECES
from vtt.model import Feature, Point, Span
from vtt.ui.map.core import captions, marks
from vtt.ui.map.core.board import Board
from vtt.ui.map.core.camera import Lens, turned
from vtt.ui.map.core.labels import (
    Box,
    Label,
    LabelSpace,
    LabelStyle,
    Pill,
    Style,
    around,
    beside,
    grown,
    overlap,
    pill,
    square,
)
from vtt.ui.map.plan.arrangement import Pinned, PlacedToken, centres_of, foot, project, token_radius
from vtt.ui.map.scenery.build import kind_of
from vtt.ui.map.scenery.faces import Vertex
from vtt.ui.map.scenery.paint_order import Scenery
from vtt.ui.map.scenery.pieces import FLAT, reach
from vtt.ui.map.tokens.painting import BODY, DETAILED

_MOST_CAPTIONS = 30
"""So many tokens, the nearest to the selection, have words beside them. The rest have theirs when pointed at."""
_MOST_TRIES = 9
_NAMED_SPANS, _NAMED_TERRAIN, _ROOMY = 75, 160, 200
"""How many pixels wide a span must be for spans, and terrain, to have labels, and for those to be full size."""


class Labeller:
    """Places labels from the most needed to the least. One with no room is left out."""

    def __init__(
        self,
        board: Board,
        scenery: Scenery,
        lens: Lens,
        label_style: LabelStyle,
        seats: Sequence[PlacedToken],
        plain: dict[tuple[str, int, int], list[Point]],
    ) -> None:
        """`plain` keeps, for a span and a size of label, the places that suit it whoever stands where."""
        self.plain = plain
        self.board, self.scenery, self.lens, self.label_style = board, scenery, lens, label_style
        self.radius = token_radius(lens, label_style)
        self.seats, self.centres = seats, centres_of(seats, lens, self.radius)
        self.across = board.scene.span_metres * lens.scale / label_style.scale
        self.small = label_style._replace(scale=label_style.scale * 0.86)
        self.room = LabelSpace(lens.size)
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
        """Creatures that stand together share one label, which goes under their span's name."""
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
        if span in self.board.cut.sliced:
            return False
        if wide and self.across > (_NAMED_SPANS if len(self.scenery.tops) < 16 else _NAMED_TERRAIN):
            return True
        # Among very many, a label that has strayed from its span would be taken for a neighbour's.
        return wide > _NAMED_SPANS * self.label_style.scale * (1.6 if len(self.scenery.tops) > 40 else 1)

    def _pin(self, label: Label | None, anchor: Vertex) -> None:
        if label:
            self.room.take(label.box)
            x, y = project(anchor, self.lens)
            self.placed.append(Pinned(anchor, label.x - x, label.y - y, label.pill))

    def place(self, reserved: Sequence[Box]) -> list[Pinned]:
        board, room, body = self.board, self.room, self.radius * BODY
        margin = max(room.width, room.height) / 4
        for box in reserved:
            room.take(box)
        for who, at in self.centres.items():
            if self._in_view(at, margin + 300):
                room.take(square(at, body * (1.15 if who in (board.selected, board.target) else 1)))
        feet = {seat.who: seat[1:4] for seat in self.seats}
        self._by_tokens(feet, "lasting")
        shown = [
            board.scene.spans[span]
            for span, (centre, radius) in board.places.rounds.items()
            if self._named(span) or span in board.span_badges
            if self._in_view(self.lens.xy(centre, board.scene.spans[span].level), margin + radius * self.lens.scale)
        ]
        terrain = [
            each for span in shown for each in board.places.features_in[span.id] if each.id in self.scenery.pieces
        ]
        for span in shown:
            self._name_span(span)
        self._by_tokens(feet, "range")
        self._pin_notes(feet)
        if self.across > _NAMED_TERRAIN:
            for feature in terrain:
                self._name_terrain(feature)
        return self.placed

    def with_aim(self, placed: Sequence[Pinned], reserved: Sequence[Box]) -> Sequence[Pinned]:
        """The words on the line to the target change often, so they go in last. What they would cover gives way."""
        board, body = self.board, self.radius * BODY * 1.15
        if not (board.aim and board.selected in self.centres and board.target in self.centres):
            return placed
        path = marks.arc(self.centres[board.selected], self.centres[board.target])
        words, top = pill(board.aim, "aim", self.label_style), path[len(path) // 2]
        spots = [(top[0], top[1] - words.high * 0.7), *beside(top, 2, words, 6)]
        left, high, right, low = grown(around(spots), words.wide + body)
        tokens = [square((x, y), body) for x, y in self.centres.values() if left < x < right and high < y < low]
        boxes = []
        for anchor, dx, dy, other in placed:
            x, y = project(anchor, self.lens)
            boxes.append((x + dx, y + dy, x + dx + other.wide, y + dy + other.high))
        room = LabelSpace(self.lens.size, [*reserved, *tokens])
        among = LabelSpace(
            self.lens.size, [*reserved, *tokens, *(box for box in boxes if overlap(box, (left, high, right, low)))]
        )
        label = among.find(words, spots) or room.find(words, spots)
        if label is None:
            return placed
        anchor = foot(board, board.homes[board.target], self.lens)
        x, y = project(anchor, self.lens)
        kept = [each for each, box in zip(placed, boxes, strict=True) if not overlap(box, grown(label.box, 0.6))]
        return [*kept, Pinned(anchor, label.x - x, label.y - y, words)]

    def _by_tokens(self, feet: dict[str, Vertex], wanted: Style) -> None:
        for who, text, style in self.about_tokens:
            if style == wanted:
                words = pill(text, style, self.label_style)
                gap = self.radius * BODY * (1.15 if who in (self.board.selected, self.board.target) else 1)
                self._pin(self.room.find(words, beside(self.centres[who], gap - 1, words)), feet[who])

    def _pin_notes(self, feet: dict[str, Vertex]) -> None:
        for note in self.board.notes:
            words = pill(captions.note_title(note), "note", self.label_style)._replace(note=note.id)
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

    def _plain_places(self, span: Span, words: Pill) -> list[Point]:
        """Neither on a building nor behind higher ground; for a vessel, under its hull. They don't move with a pan."""
        key, lens, board = (span.id, words.wide, words.high), self.lens, self.board
        if key not in self.plain:
            near = (span.id, *board.play.graph.ways(span.id))
            built = [box for each in near for piece in board.places.features_in[each] if (box := self._box_of(piece))]
            stairs = (item for item in self.scenery.exits if item.span in near)
            built += [
                (*project((i.box.left, i.box.far, i.box.high), lens), *project((i.box.right, i.box.near, i.z), lens))
                for i in stairs
            ]
            points, found = board.places.clearings(span.id)[:_MOST_TRIES], []
            if kind_of(board.scene, span) != "island":
                hull = self.scenery.tops[span.id].flat(lens.slant).boundingRect()
                under = (hull.bottom() + lens.rise * 0.8 * lens.slant.lift) * lens.scale + words.high
                found.append((hull.center().x() * lens.scale, under))
            for point, shift in ((point, shift) for shift in (0, 0.8) for point in points):
                (x, y), v = lens.xy(point, span.level), turned(point, lens.camera.turn)[1]
                y += shift * words.high
                box = (x - words.wide / 2, y - words.high / 2, x + words.wide / 2, y + words.high / 2)
                if len(found) < _MOST_TRIES and not any(overlap(box, other) for other in built):
                    flat = (x - lens.left) / lens.scale, (y - lens.top) / lens.scale
                    if not self.scenery.hides(flat, v, span.level * lens.rise + 0.1, lens.slant, None):
                        found.append((x - lens.left, y - lens.top))
            self.plain[key] = found
        return self.plain[key]

    def _name_span(self, span: Span) -> None:
        board, lens, room = self.board, self.lens, self.room
        points = board.places.clearings(span.id)
        anchor = (*turned(points[0], lens.camera.turn), span.level * lens.rise)
        spots = [lens.xy(point, span.level) for point in points]
        in_view = any(map(self._in_view, spots))
        title = captions.span_title(span, board.heat.get(span.id))
        title = captions.joined(title, self.about_spans.get(span.id, ""), by="\n")
        if title and not span.sky:
            words = pill(title, "span", self.small if self.across < _ROOMY else self.label_style)

            best = ((x + lens.left, y + lens.top) for x, y in self._plain_places(span, words))
            tries = chain(
                best, spots[:_MOST_TRIES], beside(spots[0], self.radius, words, 2), filter(self._in_view, spots)
            )
            label = room.find(words, tries, in_view=in_view)
            self._pin(label, anchor)
            if label:
                spots.insert(0, (label.x + words.wide / 2, label.y + words.high / 2))
        if badges := [badge for badge in board.span_badges.get(span.id, ()) if not badge.art]:
            words = pill(captions.listed([badge.label for badge in badges]), "lasting", self.label_style)
            tries = chain(
                beside(spots[0], 11 * self.label_style.scale, words), spots, beside(spots[0], self.radius, words, 9)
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
        words, (x, y) = (
            pill(captions.feature_title(feature, level), "terrain", self.label_style),
            lens.xy(feature.at, level),
        )
        y += reach(feature) * self.board.places.unit * lens.scale * lens.slant.squash * 0.8 + words.high / 2
        spots = [(x + side * words.wide * 0.45, y + row * words.high * 0.6) for row in (0, 1) for side in (0, 1, -1)]
        anchor = (*turned(feature.at, lens.camera.turn), level * lens.rise)
        self._pin(self.room.find(words, spots, in_view=self._in_view((x, y))), anchor)
