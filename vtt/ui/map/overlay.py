"""What follows the pointer. It knows its own extent, so that a move repaints only that."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QRegion

from vtt.ui.map import captions, marks
from vtt.ui.map.carrying import Ghost, Preview
from vtt.ui.map.labels import Box, Label, Room, beside, grown, one_line, overlap, pill, square
from vtt.ui.map.sight import Sight
from vtt.ui.map.tokens import BODY, INK


class Overlay:
    """A drag's preview, or else the name of the token that is pointed at."""

    def __init__(self, sight: Sight, preview: Preview | None, hovered: str | None) -> None:
        self.sight, self.basis = sight, (sight, preview, hovered)
        self.ghost = Ghost(sight, preview) if preview else None
        self.ringed = None if preview else sight.centres.get(hovered or "")
        self.name = self._name(hovered) if hovered and self.ringed else None
        self.clear: list[Box] = self.ghost.boxes if self.ghost else [self.name.box] if self.name else []
        """Other labels give way to these."""

    def _name(self, who: str) -> Label | None:
        sight, board = self.sight, self.sight.board
        words = pill(captions.joined(one_line(board.play.name(who)), board.relation(who), by="\n"), "name", sight.dress)
        near = sight.token_boxes(square(sight.centres[who], words.wide + 4 * words.high + 2 * sight.radius))
        return Room(sight.size, near).find(words, beside(sight.centres[who], sight.radius * BODY, words, 3))

    def _extent(self, other: "Overlay") -> list[Box]:
        boxes = self.ghost.extent(other.ghost) if self.ghost else list(self.clear)
        if self.ringed:
            boxes.append(square(self.ringed, self.sight.radius * 1.4 + 3))
        for box in self.clear:
            boxes += [label.box for label in self.sight.labels if overlap(label.box, box)]
        return boxes

    def difference(self, other: "Overlay") -> QRegion:
        region = QRegion()
        for box in (*self._extent(other), *other._extent(self)):
            left, top, right, bottom = (round(min(max(side, -9), 32_000)) for side in grown(box, 2))
            region += QRect(left, top, right - left, bottom - top)
        return region

    def paint_under(self, painter: QPainter) -> None:
        if self.ghost:
            self.ghost.paint_under(painter)
        if self.ringed:
            marks.ring(painter, self.ringed, self.sight.radius * 1.36, INK, 1.5)

    def paint_over(self, painter: QPainter) -> None:
        if self.name:
            painter.drawPixmap(self.name.x, self.name.y, self.name.pill.pixmap)
        if self.ghost:
            self.ghost.paint_over(painter)
