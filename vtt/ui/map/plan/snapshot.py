"""Ground, tokens and labels as one picture, to move about while a crowded map is panned or zoomed."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from vtt.ui.map.core.camera import Lens
from vtt.ui.map.plan.ground_cache import GroundPicture, Land, widened
from vtt.ui.map.scenery.textures import blank

MANY_TOKENS = 40
"""With more tokens than this, painting each of them in every frame would be slow."""
_MARGIN = 0.4
_FARTHEST_ZOOM = 2.5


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
    ) -> None:
        """`extent` gives where on the screen there is anything to paint."""
        if not self._serves(land, lens):
            around, all_of_it = widened(lens, _MARGIN), extent()
            box = (around if not around.contains(all_of_it) else all_of_it).toAlignedRect()
            part, pixmap = lens.within(box), blank(box.width(), box.height(), painter.device().devicePixelRatioF())
            with QPainter(pixmap) as laying:
                paint_all(laying, part)
            self._shot = GroundPicture(pixmap, part, land, around.contains(all_of_it))
        assert self._shot
        self._shot.draw(painter, lens)
