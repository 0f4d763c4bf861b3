"""The box that is dragged round several tokens."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from vtt.model import Point
from vtt.ui.map.core import marks
from vtt.ui.map.scenery.paints import brush


class SelectionBox(QWidget):
    def __init__(self, view: QWidget) -> None:
        super().__init__(view)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def stretch(self, start: QPointF, end: QPointF) -> None:
        self.setGeometry(QRectF(start, end).normalized().toAlignedRect())
        self.show()

    def finish(self, centres: Mapping[str, Point]) -> list[str]:
        """Put the box away, and return the tokens that were in it."""
        self.hide()
        return [who for who, centre in centres.items() if QRectF(self.geometry()).contains(*centre)]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), brush(marks.GOLD, 0.15))
            marks.frame(painter, self.rect().adjusted(1, 1, -1, -1))
