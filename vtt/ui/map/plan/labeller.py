"""Choosing the labels of the plan and tilted views, and a place for each."""

import math
from collections.abc import Iterator, Sequence
from heapq import nsmallest
from itertools import chain

from vtt.geometry.plane import between, contains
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
    around,
    beside,
    grown,
    lettered,
    overlap,
    pill,
    sign,
    square,
)
from vtt.ui.map.plan.arrangement import Pinned, PlacedToken, centres_and_radii, foot, project, token_radius
from vtt.ui.map.plan.lettering import LETTER, NamePlaces
from vtt.ui.map.scenery.faces import Vertex
from vtt.ui.map.scenery.pieces import FLAT, reach
from vtt.ui.map.tokens.painting import BODY

_MOST_CAPTIONS = 30
"""With all labels on, so many tokens, the nearest to the selection, have words beside them."""
_NAMED_TERRAIN = 120
"""How many pixels wide a span must be for its terrain to have labels."""
_NAMED_AMONG_MANY = 110
"""In a scene of many spans, one has its name only when it is so many pixels from corner to corner."""
_LEAST_LETTERS, _MOST_LETTERS = 11, 22


def _next_to(name: Label | None, words: Pill) -> list[Point]:
    if name is None:
        return []
    left, top, right, bottom = grown(name.box, 2)
    x, y, dx, dy = (left + right) / 2, (top + bottom) / 2, words.wide / 2, words.high / 2
    near = [(right + dx, y), (left - dx, y), (x, bottom + dy), (x, top - dy)]
    return near[:: 1 if words.wide < 3 * words.high else -1]


class Labeller:
    """Letters the places' names, and then places labels from the most needed on. One with no room is left out."""

    def __init__(
        self, board: Board, names: NamePlaces, lens: Lens, label_style: LabelStyle, seats: Sequence[PlacedToken]
    ) -> None:
        self.board, self.names, self.scenery, self.lens = board, names, names.scenery, lens
        self.label_style, self.seats = label_style, seats
        radius = token_radius(lens, label_style, len(board.homes))
        self.centres, self.radii = centres_and_radii(seats, lens, radius)
        self.across = board.scene.span_metres * lens.scale / label_style.scale
        self.room = LabelSpace(lens.size)
        self.placed: list[Pinned] = []
        self.about_tokens = dict(self._about_tokens())

    def _in_view(self, at: Point, margin: float = 0.0) -> bool:
        return -margin <= at[0] <= self.room.width + margin and -margin <= at[1] <= self.room.height + margin

    def _about_tokens(self) -> Iterator[tuple[str, str]]:
        board, centres = self.board, self.centres
        some = [board.target] if board.target else []
        if board.all_labels:
            middle = centres.get(board.selected or "", (self.room.width / 2, self.room.height / 2))
            some = nsmallest(_MOST_CAPTIONS, centres, key=lambda who: math.dist(centres[who], middle))
        for who in some:
            if words := captions.about_token(board, who):
                yield who, words

    def _pin(self, label: Label | None, anchor: Vertex) -> None:
        if label:
            self.room.take(label.box)
            x, y = project(anchor, self.lens)
            self.placed.append(Pinned(anchor, label.x - x, label.y - y, label.pill))

    def _token_boxes(self, within: Box) -> list[Box]:
        (left, top, right, bottom), calls = grown(within, 3 * max(self.radii.values(), default=0)), self.board.calls
        near = [
            (who, x, y, self.radii[who])
            for who, (x, y) in self.centres.items()
            if left < x < right and top < y < bottom
        ]
        calling = (square((x, y - radius * 1.5), radius) for who, x, y, radius in near if who in calls)
        return [*(square((x, y), radius * BODY * 1.1) for _, x, y, radius in near), *calling]

    def place(self, reserved: Sequence[Box]) -> Iterator[None]:
        """Fill `placed`, with a pause after each name."""
        board, margin = self.board, max(self.room.width, self.room.height) / 4
        shown = [
            board.scene.spans[span]
            for span, (centre, radius) in board.places.rounds.items()
            if (span in self.scenery.tops and span not in board.cut.sliced) or span in board.span_badges
            if self._in_view(self.lens.xy(centre, board.scene.spans[span].level), margin + radius * self.lens.scale)
        ]
        named = {}
        for span in shown:
            named[span.id] = self._letter(span)
            yield
        for box in (*reserved, *self._token_boxes(grown((0, 0, self.room.width, self.room.height), margin + 200))):
            self.room.take(box)
        feet = {seat.who: seat[1:4] for seat in self.seats}
        for who, text in self.about_tokens.items():
            words = pill(text, "range", self.label_style)
            self._pin(self.room.find(words, self._round(who, words, 2)), feet[who])
        for span in shown:
            self._mark_span(span, named[span.id])
        self._pin_notes(feet, named)
        if board.all_labels and self.across > _NAMED_TERRAIN:
            for feature in (each for span in shown for each in board.places.features_in[span.id]):
                self._name_terrain(feature)

    def _round(self, who: str, words: Pill, rings: int) -> Iterator[Point]:
        return beside(self.centres[who], self.radii[who] * BODY * 1.1, words, rings)

    def with_aim(self, placed: Sequence[Pinned], reserved: Sequence[Box]) -> Sequence[Pinned]:
        """The words on the line to the target change often, so they go in last. What they would cover gives way."""
        board = self.board
        if not (board.aim and board.selected in self.centres and board.target in self.centres):
            return placed
        path = marks.arc(self.centres[board.selected], self.centres[board.target])
        aim, top = pill(board.aim, "aim", self.label_style), path[len(path) // 2]
        # Room is kept for the odds, so that the words don't jump when they come.
        longest = pill(f"{board.relation(board.target)} · 100% hit", "aim", self.label_style)
        words = aim._replace(wide=max(aim.wide, longest.wide * (not board.for_players)))
        along = sorted(path[4:-4:2], key=lambda at: math.dist(at, top))
        spots = [(x, y + way * words.high * 0.7) for way in (-1, 1) for x, y in along]
        spots += self._round(board.target, words, 1)
        boxes = []
        for anchor, dx, dy, other in placed:
            x, y = project(anchor, self.lens)
            boxes.append((x + dx, y + dy, x + dx + other.wide, y + dy + other.high))
        far = list(beside(top, 2, words, 8))
        area = grown(around([*spots, *far]), words.wide)
        taken = [box for box in (*reserved, *self._token_boxes(area)) if overlap(box, area)]
        clear = LabelSpace(self.lens.size, [*taken, *(box for box in boxes if overlap(box, area))])
        label = clear.find(words, [*spots, *far]) or LabelSpace(self.lens.size, taken).find(words, [*spots, *far])
        if label is None:
            return placed
        anchor = foot(board, board.homes[board.target], self.lens)
        x, y = project(anchor, self.lens)
        covered = (
            each.pill.kind != "place" and overlap(box, label.box) for each, box in zip(placed, boxes, strict=True)
        )
        kept = [each for each, gone in zip(placed, covered, strict=True) if not gone]
        return [*kept, Pinned(anchor, label.x - x + (words.wide - aim.wide) // 2, label.y - y, aim)]

    def _letter(self, span: Span) -> Label | None:
        """A name that would run far over its neighbours is left out."""
        status = captions.span_status(span)
        if span.id not in self.scenery.tops or span.id in self.board.cut.sliced or not (span.name or status):
            return None
        size = round(min(max(self.across * LETTER, _LEAST_LETTERS), _MOST_LETTERS))
        wide = self.board.places.rounds[span.id].radius * self.lens.scale * 2
        if len(self.scenery.tops) > 15 and wide < _NAMED_AMONG_MANY * self.label_style.scale:
            return None
        anchor, name, on_ground, _ = self.names.of(self.board, span)
        words, (x, y) = lettered(name, status, size, on_ground, self.label_style), project(anchor, self.lens)
        label = Label(round(x - words.wide / 2), round(y - words.high / 2), words)
        if (on_ground and words.wide > wide * 1.5) or not self.room.free(label.box):
            return None
        self._pin(label, anchor)
        return label

    def _by_name(self, span: Span, name: Label | None, words: Pill) -> None:
        """Put something next to a place's name, or else anywhere in its span."""
        points = self.board.places.clearings(span.id)
        spots = [self.lens.xy(point, span.level) for point in points]
        tries = chain(_next_to(name, words), spots, beside(spots[0], 20, words, 9))
        anchor = (*turned(points[0], self.lens.camera.turn), span.level * self.lens.rise)
        self._pin(self.room.find(words, tries, in_view=any(map(self._in_view, spots))), anchor)

    def _mark_span(self, span: Span, name: Label | None) -> None:
        """What lasts in a span is spelt out where the selected creature stands, and is a sign elsewhere."""
        board, share = self.board, self.board.heat.get(span.id)
        lasting = captions.lasting_in(board, span.id)
        height = captions.span_height(span) if board.all_labels and name else ""
        if words := captions.joined(height, f"{share:.0%}" if share else ""):
            self._by_name(span, name, pill(words, "terrain", self.label_style))
        here = board.selected and board.homes[board.selected].span == span.id and not self.about_tokens
        if lasting and (board.all_labels or here):
            self._by_name(span, name, pill(lasting, "lasting", self.label_style))
        elif lasting:
            self._by_name(span, name, sign(lasting, "sign-aspect", self.label_style))

    def _pin_notes(self, feet: dict[str, Vertex], named: dict[str, Label | None]) -> None:
        board, style = self.board, self.label_style
        for note in board.notes:
            title = captions.note_title(note)
            words = (pill(title, "note", style) if board.all_labels else sign(title, "pin", style))._replace(
                note=note.id
            )
            span = board.scene.spans.get(note.span or "") if note.scene == board.scene.id else None
            if note.creature in feet:
                self._pin(self.room.find(words, self._round(note.creature, words, 3)), feet[note.creature])
            elif span:
                self._pin_within(span, named.get(span.id), words, sign(title, "pin", style)._replace(note=note.id))

    def _pin_within(self, span: Span, name: Label | None, words: Pill, mark: Pill) -> None:
        """A pin says which span its note is about, so it stays there: as its bare mark, in a span that is crowded."""
        points = self.board.places.clearings(span.id)
        rim = span.outline[:: len(span.outline) // 24 + 1]
        edge = (between(points[0], corner, share) for share in (0.6, 0.8, 0.95) for corner in rim)
        spots = [self.lens.xy(at, span.level) for at in (*points, *(at for at in edge if contains(span.outline, at)))]
        in_view = any(map(self._in_view, spots))
        found = (self.room.find(each, chain(_next_to(name, each), spots), in_view=in_view) for each in (words, mark))
        anchor = (*turned(points[0], self.lens.camera.turn), span.level * self.lens.rise)
        x, y = spots[-1]
        self._pin(next(filter(None, found), Label(round(x - mark.wide / 2), round(y - mark.high / 2), mark)), anchor)

    def _name_terrain(self, feature: Feature) -> None:
        if feature.piece in FLAT or feature.id not in self.scenery.pieces:
            return
        plain = feature.name in ("", PIECES[feature.piece].name) if feature.piece in PIECES else not feature.name
        # While building, a grove or a heap of rocks speaks for itself until there is room to spare.
        if self.board.building and plain and feature.height < 2 and not feature.link and self.across < 320:
            return
        lens, level = self.lens, self.board.scene.spans[feature.span].level
        words = pill(captions.feature_title(feature, level), "terrain", self.label_style)
        x, y = lens.xy(feature.at, level)
        y += reach(feature) * self.board.places.unit * lens.scale * lens.slant.squash * 0.8 + words.high / 2
        spots = [(x + side * words.wide * 0.45, y + row * words.high * 0.6) for row in (0, 1) for side in (0, 1, -1)]
        anchor = (*turned(feature.at, lens.camera.turn), level * lens.rise)
        tries = chain(spots, beside((x, y - words.high), words.high, words, 2))
        self._pin(self.room.find(words, tries, in_view=self._in_view((x, y))), anchor)
