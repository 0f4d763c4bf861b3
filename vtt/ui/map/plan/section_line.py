"""The line that the side view looks across, on the ground in view, with a mark at each end."""

from PySide6.QtGui import QPainter

from vtt.model import Point
from vtt.ui.map.core import marks
from vtt.ui.map.core.board import Board
from vtt.ui.map.core.camera import Lens
from vtt.ui.map.core.labels import Box, around, grown, overlap
from vtt.ui.map.side.section import Axis, cuts

_BRACKET = ((0.2, 0.0), (1.2, 0.0), (1.2, 0.9))
_Lines = list[tuple[list[Point], Box]]


class SectionLine:
    def __init__(self) -> None:
        self._basis: object = None
        self._lines: tuple[_Lines, _Lines] = [], []

    def paint(self, painter: QPainter, board: Board, axis: Axis | None, lens: Lens, within: Box) -> None:
        if (basis := (axis, board.places, board.floor, lens.key)) != self._basis:
            self._basis, self._lines = basis, _runs_and_ends(board, axis, lens)
        runs, ends = ([line for line, box in lines if overlap(box, within)] for lines in self._lines)
        marks.section_line(painter, runs, ends)


def _runs_and_ends(board: Board, axis: Axis | None, lens: Lens) -> tuple[_Lines, _Lines]:
    slabs = [slab for slab in cuts(board.places, axis) if board.cut.shows(slab.span.id)] if axis else []
    if not (axis and slabs):
        return [], []
    runs = [[lens.xy(axis.point(at), slab.span.level) for at in (slab.start, slab.end)] for slab in slabs]
    first, last, out = min(slabs, key=lambda s: s.start), max(slabs, key=lambda s: s.end), board.places.unit * 2
    ends = [
        [lens.xy(axis.point(at + way * out * along, -out * back), slab.span.level) for along, back in _BRACKET]
        for slab, at, way in ((first, first.start, -1), (last, last.end, 1))
    ]
    return [(run, grown(around(run), 3)) for run in runs], [(end, grown(around(end), 4)) for end in ends]
