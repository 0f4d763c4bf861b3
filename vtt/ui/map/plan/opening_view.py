"""A scene as it opens, less all that needs the scenery: enough to paint a first frame before that is built."""

from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QPainter

from vtt.ui.map.core.board import Board
from vtt.ui.map.core.camera import Camera, Lens, level_metres
from vtt.ui.map.core.labels import LabelStyle
from vtt.ui.map.plan.arrangement import Arrangement
from vtt.ui.map.plan.painter import PlanPainter
from vtt.ui.map.scenery.paint_order import Scenery


class OpeningView(NamedTuple):
    ground: QImage
    """With the sky."""
    camera: Camera
    size: QSize
    """Of the view once the window was whole. Until then the view may have more room."""
    arranged: Arrangement
    """Without labels."""

    def agrees(self, lens: Lens) -> bool:
        return (self.camera, self.size) == (lens.camera, lens.size)

    def suits(self, board: Board) -> bool:
        return {seat.who for seat in self.arranged.seats} == board.homes.keys()

    def paint(self, painter: QPainter, board: Board, label_style: LabelStyle) -> None:
        """The tokens are the board's own: only their places are kept."""
        lens = Lens(self.camera, self.size, level_metres(board.scene))
        tokens = PlanPainter(board, Scenery([], [], lens.rise), lens, label_style, self.arranged)
        painter.drawImage(0, 0, self.ground)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        tokens.paint_tethers(painter, [board.homes[who] for who in board.aloft])
        tokens.paint_tokens(painter)
