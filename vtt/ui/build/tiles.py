"""A button with a picture over its name, which can also be dragged onto the map."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from vtt.ui import theme
from vtt.ui.map.input.panel_drag import Carried
from vtt.ui.widgets import CENTRE, clickable, plate, tip, write

Picture = Callable[[int, int, float], QPixmap]
"""Given the width, the height and the device's pixel ratio."""
_NAME = 17


class Tile(QAbstractButton):
    def __init__(self, name: str, about: str, picture: Picture, carried: Callable[[], Carried] | None = None) -> None:
        super().__init__()
        self.name, self._picture, self.carried = name, picture, carried
        self._pressed = QPoint()
        self.setCheckable(True)
        self.setAccessibleName(name)
        self.setAccessibleDescription(about)
        self.setToolTip(tip(about))
        clickable(self)

    def _pixmap(self) -> QPixmap:
        return self._picture(self.width() - theme.px(10), self.height() - theme.px(_NAME + 6), self.devicePixelRatioF())

    def paintEvent(self, event: QPaintEvent) -> None:
        fill = "chosen" if self.isChecked() else "hover" if self.underMouse() else "card"
        with QPainter(self) as painter:
            plate(painter, self.rect(), fill, "ink" if self.hasFocus() else "bronze" if self.isChecked() else "edge", 7)
            pixmap = self._pixmap()
            size, room = pixmap.deviceIndependentSize().toSize(), self.height() - theme.px(_NAME - 4)
            painter.drawPixmap((self.width() - size.width()) // 2, (room - size.height()) // 2, pixmap)
            box = QRect(1, self.height() - theme.px(_NAME + 1), self.width() - 2, theme.px(_NAME))
            fonts = [theme.font(size) for size in (11, 10, 9)]
            fitting = (font for font in fonts if QFontMetrics(font).horizontalAdvance(self.name) < box.width() - 2)
            write(painter, box, self.name, next(fitting, fonts[-1]), theme.colour("ink"), CENTRE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position().toPoint()
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        far = (event.position().toPoint() - self._pressed).manhattanLength() > 2 * QApplication.startDragDistance()
        if self.carried and far and event.buttons() & Qt.MouseButton.LeftButton:
            self.setDown(False)
            self.carried().carry(self, self._pixmap())
        else:
            super().mouseMoveEvent(event)


class Tiles(QWidget):
    """Tiles in as many columns as fit."""

    def __init__(self, tiles: Sequence[Tile], least_width: int, height: int, most_columns: int = 99) -> None:
        super().__init__()
        self._tiles, self._most = tiles, most_columns
        self._cell = QSize(theme.px(least_width), theme.px(height))
        for tile in tiles:
            tile.setParent(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        gap, height = theme.px(4), self._cell.height()
        columns = max(1, min(self._most, len(self._tiles), (self.width() + gap) // (self._cell.width() + gap)))
        pitch = (self.width() + gap) / columns
        for index, tile in enumerate(self._tiles):
            row, column = divmod(index, columns)
            tile.setGeometry(round(column * pitch), row * (height + gap), round(pitch) - gap, height)
        self.setFixedHeight(self._tiles[-1].geometry().bottom() + 1)
