"""Any view of a scene as a picture, with no window."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPainter

from vtt.engine import Play
from vtt.seats.view import summary_of
from vtt.ui import theme
from vtt.ui.map.core.backdrops import already_loaded
from vtt.ui.map.core.board import Board
from vtt.ui.map.core.camera import TILTED, Camera, Lens
from vtt.ui.map.core.labels import LabelStyle
from vtt.ui.map.core.painter import BoardPainter
from vtt.ui.map.plan.arranger import Arranger
from vtt.ui.map.plan.ground_cache import Land
from vtt.ui.map.plan.painter import PlanPainter, fitted
from vtt.ui.map.scenery import sky as heavens
from vtt.ui.map.scenery.backdrop import Pictures, pyramid, stored
from vtt.ui.map.scenery.build import Builder
from vtt.ui.map.side.ground import paint_ground
from vtt.ui.map.side.painter import SidePainter
from vtt.ui.map.side.section import axis_of

_USUAL_WIDTH = 1400
"""In a picture wider than this, type and tokens grow with it."""


def render(
    play: Play,
    pictures: Pictures | None,
    view: str,
    size: QSize,
    *,
    labels: bool = True,
    tokens: bool = True,
    sky: bool = True,
    for_players: bool = False,
    camera: Camera | None = None,
    fit: bool = False,
    floor: int | None = None,
    side_turns: int = 0,
    type_scale: float | None = None,
) -> QImage:
    """The 'plan', 'tilt' or 'side' view, of all the scene or through a camera; with `fit`, at its tilt and turn.

    It shows all that is in `play`: for players, give it their filtered one. Without `sky`, the background is clear.
    """
    if not tokens:
        play = play.fork()
        play.put(play.scene.but(placements={}))
    board = Board(play, partial(summary_of, play), pictures, for_players)
    board.floor, board.side_bearing = floor, board.places.long_axis[1] + 45 * side_turns
    label_style = LabelStyle(type_scale or max(1.0, size.width() / _USUAL_WIDTH), 1.0, theme.signals.theme)
    image = QImage(size, QImage.Format.Format_RGB32 if sky else QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        board_painter: BoardPainter
        if view == "side":
            board_painter = SidePainter(board, axis_of(board, camera.turn if camera else 0), size, label_style)
            paint_ground(painter, board_painter)
        else:
            if sky:
                painter.drawPixmap(0, 0, heavens.sky(size.width(), size.height(), 1.0, play.scene, label_style.theme))
            board_painter = _overhead(
                painter, board, camera or Camera(tilt=TILTED * (view == "tilt")), size, label_style, fit or not camera
            )
        if tokens:
            board_painter.paint_marks(painter)
        if labels:
            board_painter.paint_labels(painter)
        board_painter.paint_tokens(painter)
    return image


def _overhead(
    painter: QPainter, board: Board, camera: Camera, size: QSize, label_style: LabelStyle, fit: bool
) -> PlanPainter:
    scene, backdrop = board.scene, board.scene.backdrop
    scenery = Builder(board.for_players).build(scene, camera.turn, board.floor)
    lens = Lens(fitted(board, scenery, camera, size, label_style) if fit else camera, size, scenery.rise)
    sizes = []
    if backdrop and board.pictures:
        longest = max(backdrop.width, backdrop.height) * backdrop.metres_per_pixel * lens.scale
        data = stored(board.pictures, backdrop.picture)
        sizes = already_loaded(backdrop.picture) or pyramid(data, round(min(8192, max(16, longest * 1.5))))
    painter.save()
    for _ in Land(scenery, None, backdrop, sizes).paint(painter, lens):
        pass
    painter.restore()
    return PlanPainter(board, scenery, lens, label_style, Arranger().arrange(board, scenery, lens, label_style))
