"""A number as a row of pips that can be clicked."""

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from vtt.ui import theme
from vtt.ui.widgets import plate


class Pips(QWidget):
    """A click on a pip fills up to it, and a click on the last full one empties it."""

    picked = Signal(int)

    def __init__(self, name: str, colour: str) -> None:
        super().__init__()
        self.colour, self.value, self.most = colour, 0, 0
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(theme.px(20))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_value(self, value: int, most: int) -> None:
        self.value, self.most = value, most
        self.update()

    def _count(self) -> int:
        return max(self.value, self.most)

    def _step(self) -> float:
        return min(theme.px(20), self.width() / max(1, self._count()))

    def centre(self, pip: int) -> QPoint:
        """The centre of the pip that stands for this value."""
        return QPoint(round((pip - 0.5) * self._step()), self.height() // 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        step, colour = self._step(), theme.colour(self.colour)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus():
                plate(painter, self.rect(), "hover", "bronze", 5)
            if step < theme.px(7):
                bar = QRectF(0, self.height() * 0.3, self.width(), self.height() * 0.4)
                plate(painter, bar, "card", "line", 4)
                bar.setWidth(step * self.value)
                plate(painter, bar, self.colour, self.colour, 4)
                return
            radius = min(theme.px(7), step * 0.38)
            for pip in range(1, self._count() + 1):
                painter.setPen(QPen(theme.colour("bronze") if pip > self.most else colour, theme.px(1.4)))
                painter.setBrush(colour if pip <= self.value else Qt.BrushStyle.NoBrush)
                centre, size = QPointF((pip - 0.5) * step, self.height() / 2), radius * (0.7 if pip > self.most else 1)
                painter.drawEllipse(centre, size, size)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pip = int(event.position().x() / self._step()) + 1
        if event.button() == Qt.MouseButton.LeftButton and 0 < pip <= self._count():
            self.picked.emit(pip - 1 if pip == self.value else pip)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Right, Qt.Key.Key_Plus):
            self.picked.emit(self.value + 1)
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Minus) and self.value:
            self.picked.emit(self.value - 1)
        else:
            super().keyPressEvent(event)
