"""The pen of Play. A stroke that fades is only an animation; one that stays is part of the scene."""

import time
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QMouseEvent, QPainter, QPixmap
from PySide6.QtWidgets import QFrame
from shiboken6 import isValid

from vtt.geometry import plane
from vtt.mapping.edits.scenery import AddMarking, EraseMarkings
from vtt.model import Point
from vtt.model.scenery import MOST_POINTS, Marking
from vtt.ui import theme
from vtt.ui.forms.choices import SegmentsInput
from vtt.ui.map import MapView
from vtt.ui.map.core.labels import Box, grown
from vtt.ui.map.core.motion import Motion
from vtt.ui.map.core.painter import BoardPainter
from vtt.ui.map.core.state import MapState
from vtt.ui.map.input.tool import MapTool, Pointer
from vtt.ui.map.scenery.paints import pen
from vtt.ui.own_scenery.marked import rim_of
from vtt.ui.own_scenery.pointing import markings_at
from vtt.ui.players.screen_controls import ScreenControls
from vtt.ui.widgets import button, row, set_role

INKS = {"Red": "#ff5a48", "Yellow": "#ffd84a", "Blue": "#52c2ff", "White": "#ffffff"}
LASTS = 4.0
"""Seconds from lifting the pen until a fading stroke is gone."""
_PIXELS = 4
_HELD = 3600.0


@dataclass(slots=True, kw_only=True, eq=False)
class WetStroke(Motion):
    """A stroke as it is drawn, and as it fades. The GM's map and the players' screen show the same one."""

    colour: str
    level: int
    points: list[Point] = field(default_factory=list)

    def extent(self, board_painter: BoardPainter) -> Box:
        (left, top), (right, bottom) = plane.bounds(board_painter.xy(point, self.level) for point in self.points)
        return grown((left, top, right, bottom), 2 * _PIXELS * board_painter.label_style.scale)

    def paint(self, painter: QPainter, board_painter: BoardPainter, share: float) -> None:
        if board_painter.side:
            return
        line = [board_painter.to_screen(point, self.level) for point in self.points]
        width, alpha = _PIXELS * board_painter.label_style.scale, min(1, 3 * (1 - share)) if theme.animations() else 1
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for each in (pen(rim_of(self.colour), width * 1.6, 0.7 * alpha), pen(self.colour, width, alpha)):
            painter.setPen(each)
            painter.drawPolyline([*line, line[-1] + QPointF(0.1, 0)])
        painter.restore()


class PenTool(MapTool):
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, owner: "PenBar", view: MapView, screen: ScreenControls) -> None:
        super().__init__()
        self._bar, self._view, self._screen = owner, view, screen
        self._wet: WetStroke | None = None
        self._span = ""
        self._shown_in: list[MapState] = []

    def press(self, pointer: Pointer) -> bool:
        if pointer.button != Qt.MouseButton.LeftButton:
            return False
        scene = self._view.seat.play.scene
        if self._bar.way.value() == "erase":
            if under := next(markings_at(scene, pointer, {"stroke"}), None):
                self._view.seat.do(EraseMarkings(markings=(under.id,)))
            return True
        self._span, level = pointer.span or "", round(pointer.elevation)
        self._wet = WetStroke(_HELD, None, time.monotonic(), colour=self._bar.colour, level=level)
        self._wet.points.append(plane.tidy(pointer.plan_at(level)))
        screen = self._screen.alongside()
        self._shown_in = [self._view.state, *([screen.map_view.state] if screen else [])]
        for state in self._shown_in:
            state.animate(self._wet)
        return True

    def move(self, pointer: Pointer) -> bool:
        wet = self._wet
        if wet and len(wet.points) < MOST_POINTS - 1:
            if QLineF(pointer.view.to_screen(wet.points[-1], wet.level), pointer.position).length() >= 3:
                wet.points.append(plane.tidy(pointer.plan_at(wet.level)))
            self._stir()
        return False

    def _stir(self) -> None:
        for state in filter(isValid, self._shown_in):
            state.stirred.emit()

    def release(self, pointer: Pointer) -> bool:
        self.move(pointer)
        wet, self._wet = self._wet, None
        if wet is None:
            return False
        wet.began, wet.seconds = time.monotonic(), LASTS
        if self._bar.way.value() == "stay":
            # A dot needs two ends.
            line = wet.points if len(wet.points) > 1 else [wet.points[0], plane.shifted(wet.points[0], (0.01, 0))]
            points, width = tuple((self._span, at) for at in line), min(1000, theme.px(_PIXELS) / pointer.view.scale)
            level = 0 if self._span else wet.level
            stroke = Marking(id="", kind="stroke", points=points, width=width, level=level, colour=wet.colour)
            if self._view.seat.do(AddMarking(marking=stroke)):
                wet.seconds = 0.3
        return True

    def key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape:
            self._bar.put_down()
        return event.key() == Qt.Key.Key_Escape

    def cancel(self) -> None:
        if self._wet:
            self._wet.seconds, self._wet = 0.001, None


class PenBar(QFrame):
    """The pen's choices. It lies on the map while the pen is in hand."""

    def __init__(self, view: MapView, screen: ScreenControls) -> None:
        super().__init__(view)
        self._view, self.colour, self._before = view, next(iter(INKS.values())), view.tool
        self.tool = PenTool(self, view, screen)
        self.setProperty("role", "segments")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.way = SegmentsInput({"fade": "Fades", "stay": "Stays", "erase": "Erase"}).describe("Stroke")
        self.way.set_value("fade")
        self._inks = {
            colour: button("", partial(self._dip, colour), "flat", about=name) for name, colour in INKS.items()
        }
        for colour, ink in self._inks.items():
            swatch = QPixmap(theme.px(14), theme.px(14))
            swatch.fill(QColor(colour))
            ink.setIcon(QIcon(swatch))
            ink.setCheckable(True)
        self.wipe = button("Wipe", self._wipe, "flat", about="Erase every stroke in this scene")
        done = button("", self.put_down, "flat", icon="close", about="Put the pen down (Esc)")
        self.setLayout(row(self.way, *self._inks.values(), self.wipe, done, margin=3, spacing=2))
        self._dip(self.colour)
        self.hide()
        view.overlays.append(self)
        view.installEventFilter(self)
        view.seat.mode_changed.connect(self.put_down)
        view.seat.changed.connect(self._refresh)

    def _dip(self, colour: str) -> None:
        self.colour = colour
        for each, ink in self._inks.items():
            ink.setChecked(each == colour)
            set_role(ink, "" if each == colour else "flat")

    def _strokes(self) -> tuple[str, ...]:
        return tuple(key for key, each in self._view.seat.play.scene.markings.items() if each.kind == "stroke")

    def _wipe(self) -> None:
        self._view.seat.do(EraseMarkings(markings=self._strokes()))

    def _refresh(self) -> None:
        self.wipe.setEnabled(bool(self._strokes()))

    def toggle(self) -> None:
        view = self._view
        if view.tool is self.tool:
            self.put_down()
            return
        view.seat.set_building(False)
        self._before = view.tool
        view.set_tool(self.tool)
        # What stays is the GM's to draw.
        self.way.set_value("fade" if view.seat.for_players or self.way.value() == "erase" else self.way.value())
        for control in (self.way, self.wipe):
            control.setVisible(not view.seat.for_players)
        self._refresh()
        self._place()
        self.show()
        view.setFocus()

    def put_down(self) -> None:
        if self._view.tool is self.tool:
            self._view.set_tool(self._before)
        self.hide()

    def _place(self) -> None:
        self.adjustSize()
        self.move((self._view.width() - self.width()) // 2, self._view.inset.top() + theme.px(8))
        self.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click between two buttons is not a click on the map."""

    def take_over(self, old: "PenBar") -> None:
        self._dip(old.colour)
        self.way.set_value(old.way.value())
        if not old.isHidden():
            self.toggle()
