"""Pictures that stand in while the camera moves: of a crowded map, and of the panels that lie on it."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QGraphicsEffect, QWidget

from vtt.ui.map.core.camera import Lens
from vtt.ui.map.plan.ground_cache import GroundPicture, Land, widened
from vtt.ui.map.scenery.textures import blank

MANY_TOKENS = 40
"""With more tokens than this, painting each of them in every frame would be slow."""
_MARGIN = 0.4
_FARTHEST_ZOOM = 2.5


class FrozenPanel(QGraphicsEffect):
    """Qt paints a panel, and all in it, with every frame of the map under it. This shows one picture instead."""

    def __init__(self, panel: QWidget) -> None:
        super().__init__(panel)
        self._picture: QPixmap | None = None
        self._corner = QPoint()

    def draw(self, painter: QPainter) -> None:
        if self._picture is None:
            system = Qt.CoordinateSystem.LogicalCoordinates
            self._picture = self.sourcePixmap(system, self._corner, self.PixmapPadMode.NoPad)
        painter.drawPixmap(self._corner, self._picture)


def freeze(panel: QWidget, frozen: bool) -> None:
    if frozen != (panel.graphicsEffect() is not None):
        panel.setGraphicsEffect(FrozenPanel(panel) if frozen else None)  # type: ignore[arg-type]


class PanSnapshot:
    def __init__(self) -> None:
        self._shot: GroundPicture | None = None

    def forget(self) -> None:
        self._shot = None

    def _serves(self, land: Land, lens: Lens) -> bool:
        shot = self._shot
        if shot is None or not (shot.land.same(land) and shot.agrees(land, lens)):
            return False
        near_enough = 1 / _FARTHEST_ZOOM < lens.scale / shot.lens.scale < _FARTHEST_ZOOM
        return near_enough and (shot.whole or shot.on_screen(lens).contains(widened(lens, 0)))

    def paint(
        self,
        painter: QPainter,
        land: Land,
        lens: Lens,
        extent: Callable[[], QRectF],
        paint_all: Callable[[QPainter, Lens], None],
        closing_in: bool,
    ) -> None:
        """`extent` gives where on the screen there is anything to paint. Zooming in needs no margin."""
        if not self._serves(land, lens):
            around, all_of_it = widened(lens, 0.01 if closing_in else _MARGIN), extent()
            box = (around if not around.contains(all_of_it) else all_of_it).toAlignedRect()
            part, pixmap = lens.within(box), blank(box.width(), box.height(), painter.device().devicePixelRatioF())
            with QPainter(pixmap) as laying:
                paint_all(laying, part)
            self._shot = GroundPicture(pixmap, part, land, around.contains(all_of_it))
        assert self._shot
        self._shot.draw(painter, lens)
