"""The panels that lie on the map, as pictures while the camera moves."""

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QGraphicsEffect, QWidget


class FrozenPanel(QGraphicsEffect):
    """Qt paints a panel, and all in it, with every frame of the map under it. This shows one picture instead."""

    def __init__(self, parent: QObject | None) -> None:
        super().__init__(parent)
        self._picture: QPixmap | None = None
        self._corner = QPoint()

    def draw(self, painter: QPainter) -> None:
        if self._picture is None:
            system = Qt.CoordinateSystem.LogicalCoordinates
            self._picture = self.sourcePixmap(system, self._corner, self.PixmapPadMode.NoPad)
        painter.drawPixmap(self._corner, self._picture)


def freeze(panel: QWidget, frozen: bool) -> None:
    frozen = frozen and not panel.isHidden()
    if frozen != (panel.graphicsEffect() is not None):
        # Not the panel's own child, since `MapPanels` would take it for something new to lay out.
        panel.setGraphicsEffect(FrozenPanel(panel.parent()) if frozen else None)  # type: ignore[arg-type]
