"""What follows the pointer. It knows its own extent, so that a move repaints only that."""

from collections.abc import Iterable
from functools import cached_property

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QRegion

from vtt.ui.map.core import captions, marks
from vtt.ui.map.core.labels import Box, Label, beside, grown, overlap, pill, square
from vtt.ui.map.core.painter import BoardPainter
from vtt.ui.map.input.drop_preview import DropPreview, Ghost
from vtt.ui.map.tokens.painting import BODY, INK
from vtt.words import one_line

_GRAIN = 16


def region_of(boxes: Iterable[Box]) -> QRegion:
    region = QRegion()
    for box in boxes:
        # Coarse edges make fewer rectangles, and each rectangle costs as much as many pixels.
        left, top, right, bottom = (int(min(max(side, 0), 32_000)) // _GRAIN * _GRAIN for side in grown(box, 2))
        region += QRect(left, top, right - left + _GRAIN, bottom - top + _GRAIN)
    return region


class Overlay:
    """A drag's preview, or else the name of the token that is pointed at."""

    def __init__(self, board_painter: BoardPainter, preview: DropPreview | None, hovered: str | None) -> None:
        self.board_painter, self.basis = board_painter, (board_painter, preview, hovered)
        self.ghost = Ghost(board_painter, preview) if preview else None
        self.ringed = None if preview else board_painter.centres.get(hovered or "")
        self.name = self._name(hovered) if hovered and self.ringed else None
        self.clear: list[Box] = self.ghost.boxes if self.ghost else [self.name.box] if self.name else []
        """Other labels give way to these."""

    def _name(self, who: str) -> Label | None:
        board_painter, board = self.board_painter, self.board_painter.board
        words = pill(
            captions.joined(one_line(board.play.name(who)), board.relation(who), by="\n"),
            "name",
            board_painter.label_style,
        )
        return board_painter.token_room.find(
            words, beside(board_painter.centres[who], board_painter.radius * BODY, words, 3)
        )

    def _extent(self, other: "Overlay") -> list[Box]:
        boxes = self.ghost.extent(other.ghost) if self.ghost else list(self.clear)
        if self.ringed:
            boxes.append(square(self.ringed, self.board_painter.radius * 1.4 + 3))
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
            marks.ring(painter, self.ringed, self.board_painter.radius * 1.36, INK, 1.5)

    def paint_over(self, painter: QPainter) -> None:
        if self.name:
            painter.drawPixmap(self.name.x, self.name.y, self.name.pill.pixmap)
        if self.ghost:
            self.ghost.paint_over(painter)
