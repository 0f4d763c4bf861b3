"""A picture behind a round window, to drag and zoom."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QWidget

from vtt.ui import theme
from vtt.ui.widgets import CENTRE
from vtt.ui.widgets.pinch import pinch_in, take_pinches

MOST_ZOOM = 8.0
_ARROWS = {Qt.Key.Key_Left: (1, 0), Qt.Key.Key_Right: (-1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}


class RoundCrop(QWidget):
    zoomed = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.zoom = 1.0
        self._centre = QPointF()
        self._grip = QPointF()
        self.setMinimumSize(theme.px(380), theme.px(340))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Portrait crop: drag, or use the arrow keys")
        take_pinches(self)

    def show_image(self, image: QImage) -> None:
        self.image = image
        # In a tall picture the face is near the top.
        self._centre = QPointF(image.width() / 2, min(image.height() / 2, image.width() * 0.6))
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.set_zoom(1.0)

    def set_zoom(self, zoom: float) -> None:
        self.zoom = min(MOST_ZOOM, max(1.0, zoom))
        self._move(QPointF())
        self.zoomed.emit(self.zoom)

    def square(self) -> QRectF:
        """The part of the picture that the circle touches."""
        side = min(self.image.width(), self.image.height()) / self.zoom
        return QRectF(self._centre.x() - side / 2, self._centre.y() - side / 2, side, side)

    def cropped(self, side: int) -> QImage:
        part = self.image.copy(self.square().toAlignedRect() & self.image.rect())
        return part.scaled(side, side, Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation)

    def _circle(self) -> QRectF:
        side = min(self.width(), self.height()) * 0.84
        return QRectF((self.width() - side) / 2, (self.height() - side) / 2, side, side)

    def _move(self, on_screen: QPointF) -> None:
        half = self.square().width() / 2
        wanted = self._centre - on_screen * (2 * half / self._circle().width())
        self._centre = QPointF(
            min(max(wanted.x(), half), self.image.width() - half),
            min(max(wanted.y(), half), self.image.height() - half),
        )
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._move(event.position() - self._grip)
        self._grip = event.position()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.set_zoom(self.zoom * 1.001 ** event.angleDelta().y())

    def event(self, event: QEvent) -> bool:
        if pinch := pinch_in(self, event):
            self.set_zoom(self.zoom * pinch.factor)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := next((step for key, step in _ARROWS.items() if event.key() == key), None):
            self._move(QPointF(*step) * theme.px(10))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        circle, ground = self._circle(), theme.colour("ground")
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(self.rect(), ground)
            if self.image.isNull():
                painter.setPen(theme.colour("muted"))
                painter.drawText(circle, CENTRE, "Drop a picture here,\npaste one, or choose a file")
            else:
                scale = circle.width() / self.square().width()
                corner = circle.center() - self._centre * scale
                painter.drawImage(QRectF(corner, self.image.size().toSizeF() * scale), self.image)
                outside = QPainterPath()
                outside.addRect(self.rect())
                outside.addEllipse(circle)
                ground.setAlpha(190)
                painter.fillPath(outside, ground)
            painter.setPen(QPen(theme.colour("ink" if self.hasFocus() else "bronze"), theme.px(2)))
            painter.drawEllipse(circle)
