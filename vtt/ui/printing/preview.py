"""The pages as they will be printed, one under another."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from vtt.ui import theme
from vtt.ui.printing.paper import Paper
from vtt.ui.widgets import CENTRE


class PagePreview(QAbstractScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.paper: Paper | None = None
        self.setAccessibleName("Preview of the pages")
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setMinimumSize(theme.px(380), theme.px(360))

    def show_paper(self, paper: Paper | None) -> None:
        self.paper = paper
        self._measure()
        self.viewport().update()

    def _page(self, index: int) -> QRectF:
        """Where a page lies, before scrolling."""
        gap = theme.px(16)
        width = self.viewport().width() - 2 * gap
        height = width * self.paper.size.height() / self.paper.size.width() if self.paper else 0
        return QRectF(gap, gap + index * (height + gap), width, height)

    def _measure(self) -> None:
        bar, height = self.verticalScrollBar(), self.viewport().height()
        bar.setRange(0, max(0, round(self._page(len(self.paper.pages) if self.paper else 0).top()) - height))
        bar.setPageStep(height)
        bar.setSingleStep(theme.px(40))

    def sizeHint(self) -> QSize:
        return QSize(theme.px(640), theme.px(760))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.colour("ground"))
            if self.paper is None or not self.paper.pages:
                painter.setPen(theme.colour("muted"))
                painter.drawText(self.viewport().rect(), CENTRE, "Nothing to print. Tick something on the left.")
                return
            for index in range(len(self.paper.pages)):
                box = self._page(index).translated(0, -self.verticalScrollBar().value())
                if box.intersects(event.rect()):
                    painter.save()
                    painter.fillRect(box, Qt.GlobalColor.white)
                    painter.translate(box.topLeft())
                    self.paper.paint(painter, index, box.size())
                    painter.restore()
