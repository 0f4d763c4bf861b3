"""Pages: strips of print flowed down columns, and painted on a PDF, a printer or a preview."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPageSize, QPainter

from vtt.ui.printing import drawing
from vtt.ui.widgets import RIGHT

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
MARGIN = 42.0
_FRAME = 24.0
_GUTTER = 20.0
_FOOT = 12.0


class Strip(NamedTuple):
    """Something that is printed in one piece."""

    height: float
    paint: Callable[[QPainter, QRectF], object] | None = None
    """None is a gap."""
    keep: bool = False
    """It stays in the same column as the next."""
    spare: bool = False
    """Only room to write in, and so not worth another page."""


@dataclass
class Page:
    accent: str
    top: float
    """Where the columns start."""
    strips: list[tuple[QRectF, Strip]] = field(default_factory=list)


class Paper:
    """The pages of one printout."""

    def __init__(self, size: str, title: str) -> None:
        self.page_size = QPageSize(PAPERS[size])
        self.size: QSizeF = self.page_size.size(QPageSize.Unit.Point)
        self.title = title
        self.pages: list[Page] = []
        self.width = self.size.width() - 2 * MARGIN
        self.column_width = (self.width - _GUTTER) / 2
        self._bottom = self.size.height() - MARGIN - _FOOT

    def new_page(self, accent: str, *across: Strip) -> Page:
        """A page that starts with strips of its whole width."""
        page = Page(accent, MARGIN)
        for strip in across:
            page.strips.append((QRectF(MARGIN, page.top, self.width, strip.height), strip))
            page.top += strip.height
        self.pages.append(page)
        return page

    def side_by_side(self, columns: Sequence[Iterable[Strip]], turn: Callable[[], Page], filler: Strip) -> None:
        """Fill the last page's two columns each from its own strips. The filler takes up the room left on it."""
        first = len(self.pages) - 1
        for side, strips in enumerate(columns):
            index, y = self._flow(strips, first, (side,), turn)
            while index == first and y + filler.height <= self._bottom:
                y = self._put(self.pages[index], side, y, filler)

    def snake(self, strips: Iterable[Strip], turn: Callable[[], Page]) -> None:
        """Run strips down the last page's left column, then its right, then the next page's."""
        strips, top = list(strips), self.pages[-1].top
        # What fits on this page is shared evenly between its columns.
        half = top + sum(strip.height for strip in strips) / 2
        self._flow(strips, len(self.pages) - 1, (0, 1), turn, half if half < self._bottom else math.inf)

    def _flow(
        self,
        strips: Iterable[Strip],
        index: int,
        sides: tuple[int, ...],
        turn: Callable[[], Page],
        half: float = math.inf,
    ) -> tuple[int, float]:
        side, y = sides[0], self.pages[index].top
        for run in _runs(strips, (self._bottom - MARGIN) / 2):
            if y + sum(strip.height for strip in run) > self._bottom or y >= half:
                if all(strip.spare or strip.paint is None for strip in run):
                    continue
                index, side = (index + 1, sides[0]) if side == sides[-1] else (index, side + 1)
                half = math.inf
                y = (self.pages[index] if index < len(self.pages) else turn()).top
            for strip in run:
                y = self._put(self.pages[index], side, y, strip)
        return index, y

    def _put(self, page: Page, side: int, y: float, strip: Strip) -> float:
        left = MARGIN + side * (self.column_width + _GUTTER)
        page.strips.append((QRectF(left, y, self.column_width, strip.height), strip))
        return y + strip.height

    def paint(self, painter: QPainter, index: int, area: QSizeF) -> None:
        """Paint one page to fill an area of the painter's device."""
        page = self.pages[index]
        scale = min(area.width() / self.size.width(), area.height() / self.size.height())
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(scale, scale)
        self._paint_frame(painter, page.accent)
        for box, strip in page.strips:
            if strip.paint:
                strip.paint(painter, box)
        drawing.write(painter, QRectF(MARGIN, self._bottom + 8, self.width - 70, _FOOT), self.title, drawing.SMALL)
        foot = QRectF(MARGIN, self._bottom + 8, self.width, _FOOT)
        drawing.write(painter, foot, f"{index + 1} / {len(self.pages)}", drawing.SMALL, RIGHT)
        painter.restore()

    def _paint_frame(self, painter: QPainter, accent: str) -> None:
        frame = QRectF(QPointF(), self.size).adjusted(_FRAME, _FRAME, -_FRAME, -_FRAME)
        drawing.outline(painter, accent, None, 1.3)
        painter.drawRect(frame)
        drawing.outline(painter, accent, None, 0.4)
        painter.drawRect(frame.adjusted(3, 3, -3, -3))
        inner = frame.adjusted(1.5, 1.5, -1.5, -1.5)
        for corner in (inner.topLeft(), inner.topRight(), inner.bottomLeft(), inner.bottomRight()):
            for radius, fill in ((6.5, "white"), (2.6, accent)):
                drawing.outline(painter, accent, fill, 0.8)
                painter.drawPolygon([corner + QPointF(x, y) * radius for x, y in ((0, -1), (1, 0), (0, 1), (-1, 0))])


def _runs(strips: Iterable[Strip], tallest: float) -> Iterable[list[Strip]]:
    """The strips in groups that stay together, none too tall for a column."""
    run: list[Strip] = []
    for strip in strips:
        run.append(strip)
        if not strip.keep or sum(each.height for each in run) > tallest:
            yield run
            run = []
    if run:
        yield run
