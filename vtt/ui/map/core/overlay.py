"""What follows the pointer. It knows its own extent, so that a move repaints only that."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QPainter, QPolygonF, QRegion

from vtt.ui.map.core import captions, marks
from vtt.ui.map.core.labels import Box, Label, LabelSpace, Style, beside, overlap, pill, square
from vtt.ui.map.core.painter import BoardPainter
from vtt.ui.map.input.drop_preview import DropPreview, Ghost
from vtt.ui.map.tokens.painting import BODY, INK
from vtt.words import one_line

_GRAIN, _FARTHEST = 16, 32_000


def _in_grains(left: float, top: float, right: float, bottom: float) -> tuple[int, int, int, int]:
    if left < 0 or top < 0 or right > _FARTHEST or bottom > _FARTHEST:
        left, top, right, bottom = (min(max(side, 0), _FARTHEST) for side in (left, top, right, bottom))
    return int(left - 2) // _GRAIN, int(top - 2) // _GRAIN, int(right + 2) // _GRAIN + 1, int(bottom + 2) // _GRAIN + 1


def region_of(boxes: Iterable[Box]) -> QRegion:
    region = QRegion()
    # Coarse edges make fewer rectangles, and each rectangle costs as much as many pixels.
    for left, top, right, bottom in {_in_grains(*box) for box in boxes}:
        region += QRect(left * _GRAIN, top * _GRAIN, (right - left) * _GRAIN, (bottom - top) * _GRAIN)
    return region


class Pointed(NamedTuple):
    """What the pointer rests on. At most one is given."""

    creature: str | None = None
    sign: Label | None = None
    feature: str | None = None
    span: str | None = None


class Overlay:
    """A drag's preview, or else the words for what is pointed at."""

    def __init__(self, board_painter: BoardPainter, preview: DropPreview | None, pointed: Pointed | None) -> None:
        self.board_painter, self.basis = board_painter, (board_painter, preview, pointed)
        self.ghost = Ghost(board_painter, preview) if preview else None
        pointed = Pointed() if preview or not pointed else pointed
        self.ringed, self.radius = (
            board_painter.centres.get(pointed.creature or ""),
            board_painter.radius_of(pointed.creature),
        )
        self.name = self._name(pointed)
        self.clear: list[Box] = self.ghost.boxes if self.ghost else [self.name.box] if self.name else []
        """Other labels give way to these."""
        board = board_painter.board
        if self.name and board.target and pointed.creature == board.target:
            # The name repeats the target's caption.
            caption = captions.about_token(board, board.target)
            self.clear += [label.box for label in board_painter.labels if label.pill.text == caption]

    def _name(self, pointed: Pointed) -> Label | None:
        view, board = self.board_painter, self.board_painter.board
        style: Style = "terrain"
        if (who := pointed.creature) and self.ringed:
            about = (board.relation(who) * (who != board.target), captions.footing(board, who))
            text = captions.joined(one_line(board.play.name(who)), captions.joined(*about), by="\n")
            text, style = captions.joined(text, captions.conditions(board, who), by="\n"), "name"
            box = square(self.ringed, self.radius * BODY * 1.1)
        elif pointed.sign and pointed.sign in view.labels:
            text, box = pointed.sign.pill.text, pointed.sign.box
        elif board.all_labels:
            return None
        elif feature := board.scene.features.get(pointed.feature or ""):
            text = captions.feature_title(feature, board.scene.spans[feature.span].level)
            shape = view.feature_shape(feature.id).boundingRect()
            box = shape.left(), shape.top(), shape.right(), shape.bottom()
            box = square(view.xy(feature.at, board.scene.spans[feature.span].level), 9) if shape.isEmpty() else box
        elif (span := board.scene.spans.get(pointed.span or "")) and not view.side:
            title = captions.span_name(span)
            name = next((each for each in view.labels if each.pill.text.split("\n")[0] == title), None)
            lettering = QRectF(QPointF(*name.box[:2]), QPointF(*name.box[2:])) if name else QRectF()
            name = name if view.span_shape(span.id).intersects(QPolygonF(lettering)) else None
            text = captions.joined("" if name else one_line(span.name), captions.span_height(span), by=" ")
            text = captions.joined(text, captions.lasting_in(board, span.id), by="\n")
            box = name.box if name else square(view.xy(board.places.clearings(span.id)[0], span.level), 1)
        else:
            return None
        if not text:
            return None
        words, (left, top, right, bottom) = pill(text, style, view.label_style), box
        x, y, aside = (left + right) / 2, (top + bottom) / 2, (right - left + words.wide) / 2 + 3
        spots = [(x, bottom + words.high / 2 + 3), (x, top - words.high / 2 - 3), (x + aside, y), (x - aside, y)]
        spots += beside((x, y), (bottom - top) / 2, words, 4)
        return view.token_room.find(words, spots) or LabelSpace(view.size).find(words, spots)

    def _extent(self, other: "Overlay") -> list[Box]:
        boxes = self.ghost.extent(other.ghost) if self.ghost else list(self.clear)
        if self.ringed:
            boxes.append(square(self.ringed, self.radius * 1.4 + 3))
        return boxes

    @cached_property
    def _displaced(self) -> set[Box]:
        return {label for box in self.clear for label in self.board_painter.label_boxes if overlap(label, box)}

    def difference(self, other: "Overlay") -> QRegion:
        return region_of([*self._extent(other), *other._extent(self), *(self._displaced ^ other._displaced)])

    def paint_under(self, painter: QPainter) -> None:
        if self.ghost:
            self.ghost.paint_under(painter)
        if self.ringed:
            marks.ring(painter, self.ringed, self.radius * 1.3, INK, 1.5)

    def paint_over(self, painter: QPainter) -> None:
        if self.name:
            painter.drawPixmap(self.name.x, self.name.y, self.name.pill.pixmap)
        if self.ghost:
            self.ghost.paint_over(painter)
