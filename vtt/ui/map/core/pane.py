"""A widget that paints a view of the board, and repaints no more of it than it must."""

import time
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import (
    QPainter,
    QPaintEvent,
    QRegion,
)
from PySide6.QtWidgets import QWidget

from vtt.model import Point, Spot
from vtt.ui import theme
from vtt.ui.map.core import captions
from vtt.ui.map.core.labels import Box, LabelStyle
from vtt.ui.map.core.last_painted import LastPainted
from vtt.ui.map.core.overlay import Overlay, Pointed, region_of
from vtt.ui.map.core.painter import BoardPainter
from vtt.ui.map.core.state import MapState
from vtt.ui.map.input.tool import MapTool, Pointer
from vtt.ui.map.scenery.paints import NO_BRUSH, pen
from vtt.ui.seat import QtSeat

if TYPE_CHECKING:
    from vtt.ui.map.core.motion import Motion


class Pane(QWidget):
    def __init__(self, seat: QtSeat) -> None:
        super().__init__()
        self.seat, self.state = seat, MapState.of(seat)
        self.tool: MapTool | None = None
        self._type_scale = 1.0
        self._board_painter: BoardPainter | None = None
        self._overlay: Overlay | None = None
        self._hovered: Pointed | None = None
        self._motions: list[Motion] = []
        self._shown: LastPainted | None = None
        self._comparing = QTimer(self, interval=0, singleShot=True)
        self._comparing.timeout.connect(self._update_changed)
        self._keyboard_focus = False
        self.early = False
        """The window is still being made, and the view shows only what it can at once."""
        self.painted = False
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.state.changed.connect(self._on_board)
        self.state.group.changed.connect(self._invalidate)
        self.state.stirred.connect(self._update_motions)
        self.state.previewed.connect(self._update_overlay)

    # What each kind of view supplies

    def _look(self) -> BoardPainter:
        raise NotImplementedError

    def _paint_ground(self, painter: QPainter, within: Box) -> None:
        raise NotImplementedError

    def _ground_key(self) -> object:
        """Equal for as long as the ground looks the same; None while it is moving."""
        raise NotImplementedError

    # What others use

    @property
    def board_painter(self) -> BoardPainter:
        board_painter = self._board_painter
        if board_painter is None or board_painter.size != self.size() or board_painter.label_style != self.label_style:
            board_painter = self._board_painter = self._look()
        return board_painter

    @property
    def label_style(self) -> LabelStyle:
        return LabelStyle.of(self._type_scale, self.devicePixelRatioF())

    def set_type_scale(self, scale: float) -> None:
        self._type_scale = scale
        self._invalidate()

    def pointer_at(self, position: QPoint | QPointF) -> Pointer:
        return self.board_painter.pointer(QPointF(position), self.tool.level if self.tool else 0.0)

    def settle(self) -> None:
        """Finish all that is under way, so that what shows is final."""
        self.state.settle()

    def to_screen(self, point: Point, elevation: float = 0.0) -> QPointF:
        return self.board_painter.to_screen(point, elevation)

    def token_centre(self, who: str) -> QPoint:
        return QPointF(*self.board_painter.centres[who]).toPoint()

    def spot_centre(self, spot: Spot) -> QPoint:
        """Where to point for a drop on a spot; if it names no point, somewhere that no token or terrain is."""
        board_painter, places = self.board_painter, self.state.board.places
        home, piece = places.home(spot), spot.feature or spot.threshold
        if piece:
            box = board_painter.feature_shape(piece).boundingRect()
            tries = [QPointF(box.center().x(), box.top() + box.height() * n / 10) for n in (2, 8, 1, 9, 5, 3, 7)]
        else:
            points = [spot.at] if spot.at else places.clearings(spot.span)
            level = home.elevation if board_painter.side or home.ground is None else home.ground
            tries = [board_painter.to_screen(point, level) for point in points]

        def leads_there(at: QPointF) -> bool:
            pointer = board_painter.pointer(QPointF(at.toPoint()), home.elevation)
            found, free = pointer.spot, piece or not pointer.creature
            return bool(
                free
                and found
                and (found.span, found.feature, found.threshold) == (spot.span, spot.feature, spot.threshold)
            )

        return next(filter(leads_there, tries), tries[0]).toPoint()

    # Painting

    def _invalidate(self) -> None:
        self._board_painter = self._shown = None
        self.update()

    def _on_board(self) -> None:
        ended = any(all(each is not other for other in self.state.motions) for each in self._motions)
        busy = ended or self.tool or (self._overlay and (self._overlay.clear or self._overlay.ringed))
        self._motions, self._board_painter = list(self.state.motions), None
        if busy or self.state.group.members or self._shown is None or any(each.who for each in self.state.motions):
            self._invalidate()
        else:
            self._comparing.start()
        self.setAccessibleDescription(captions.about_selection(self.state.board))

    def _update_changed(self) -> None:
        was, self._shown = self._shown, LastPainted.of(self.board_painter, self._ground_key())
        boxes = self._shown.differences(was) if was else None
        # With animations off, no frame follows to paint a result.
        results = [each.extent(self.board_painter) for each in self.state.motions]
        self.update(QRegion(self.rect()) if boxes is None else region_of([*boxes, *results]))

    def _current_overlay(self) -> Overlay:
        basis = self.board_painter, self.state.preview, self._hovered
        if self._overlay is None or self._overlay.basis != basis:
            self._overlay = Overlay(*basis)
        return self._overlay

    def _update_overlay(self) -> None:
        was = self._overlay
        if was is None or was.board_painter is not self._board_painter:
            self.update()
        else:
            self.update(self._current_overlay().difference(was))

    def _update_motions(self) -> None:
        """When a motion ends, its token's rings and lines come back, and they may be anywhere."""
        motions, was = self.state.motions, self._motions
        self._motions = list(motions)
        if len(motions) != len(was):
            self.update()
        elif self.isVisible():
            self.update(region_of(each.extent(self.board_painter) for each in motions))

    def _paint_moving_ground(self, painter: QPainter, behind: bool = False) -> None:
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        for each in self.state.motions:
            each.paint_ground(painter, self.board_painter, each.share_at(time.monotonic()), behind)
        painter.restore()

    def _paint_board(self, painter: QPainter, within: Box) -> None:
        board_painter, overlay = self.board_painter, self._current_overlay()
        away = {each.who for each in self.state.motions if each.who}
        self._paint_ground(painter, within)
        self._paint_moving_ground(painter)
        board_painter.paint_marks(painter, away, within)
        if self.tool:
            painter.save()
            self.tool.paint_under(painter, board_painter)
            painter.restore()
        overlay.paint_under(painter)
        board_painter.paint_labels(painter, overlay.clear, within)
        board_painter.paint_tokens(painter, away, within)
        overlay.paint_over(painter)

    def _paint_early(self) -> bool:
        """False to be painted in full after all."""
        QPainter(self).fillRect(self.rect(), theme.colour("panel"))
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        area, self.painted = event.rect(), True
        if self.early and self._paint_early():
            return
        if self._shown is None and event.region() == QRegion(self.rect()) and (ground := self._ground_key()):
            self._shown = LastPainted.of(self.board_painter, ground)
        with QPainter(self) as painter:
            self._paint_board(painter, (area.left(), area.top(), area.right() + 1, area.bottom() + 1))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            now = time.monotonic()
            for each in self.state.motions:
                each.paint(painter, self.board_painter, each.share_at(now))
            self._paint_over(painter)

    def _paint_over(self, painter: QPainter) -> None:
        if self.tool:
            painter.save()
            self.tool.paint(painter, self.board_painter)
            painter.restore()
        if self._keyboard_focus:
            painter.setPen(pen(theme.colour("gold").name(), 4))
            painter.setBrush(NO_BRUSH)
            painter.drawRect(self.rect())
