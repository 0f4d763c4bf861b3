"""The campaign's islands, side by side at their altitudes over the sea of cloud."""

import math

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from vtt.campaign.calendar import altitude_after, days_left
from vtt.campaign.scenes import has_heroes, title_of
from vtt.model import Scene
from vtt.ui import theme
from vtt.ui.atlas.actions import edit_scene
from vtt.ui.atlas.thumbnails import Thumbnails
from vtt.ui.map.scenery.paints import fade, tint
from vtt.ui.map.scenery.sky import cloud
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import CENTRE, ENTER, RIGHT, plate, write
from vtt.words import counted

_AIR = ((0, "#3f77b8", 1), (0.35, "#86b2d6", 1), (0.66, "#dcd9c6", 1), (0.82, "#efcfa6", 1), (1, "#b9806f", 1))
_DARK, _RED = "#1d2a44", "#a5281b"
_AXIS, _NARROWEST, _WIDEST = 52, 176, 300
_HEADROOM, _SEA = 130, 150
"""Room over the highest mark for an island and its name, and the depth of the clouds."""
_STEPS = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1, Qt.Key.Key_PageUp: 10, Qt.Key.Key_PageDown: -10}


def fate(scene: Scene) -> str:
    """'Altitude 24 · 9 days left'."""
    if scene.altitude < 0:
        return "Beneath the clouds"
    left = days_left(scene)
    moving = f"{counted(left, 'day')} left" if left else "rising" if scene.sinking else ""
    return " · ".join(filter(None, (f"Altitude {scene.altitude}", moving)))


class RealmSky(QWidget):
    """The realm's islands: a click chooses one, a drag changes its altitude, and a double click opens its scene."""

    chosen = Signal()
    opened = Signal()

    def __init__(self, seat: QtSeat) -> None:
        super().__init__()
        self.seat = seat
        self.current = seat.play.scene_id
        self.thumbnails = Thumbnails(seat, self, cutouts=True)
        self.thumbnails.ready.connect(self.update)
        self._scenes: list[Scene] = []
        self._was: dict[str, float] = {}
        self._top = 40
        self._grip: float | None = None
        self._dragged: int | None = None
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=600)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutSine)
        self._glide.valueChanged.connect(lambda: self.update())
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setAccessibleName("The realm: Left and Right choose an island, Up and Down move it")
        self.setMinimumHeight(theme.px(400))
        seat.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        was = {scene.id: self._altitude(scene) for scene in self._scenes}
        self._scenes, self._grip, self._dragged = self.seat.play.campaign.scenes_in_order(), None, None
        self.current = self.current if self.current in self.seat.play.campaign.scenes else self.seat.play.scene_id
        # The scale never shrinks while it is open: a sinking island must be seen to go down.
        self._top = max(self._top, *(10 * math.ceil(scene.altitude / 10) for scene in self._scenes))
        self._glide.stop()
        self._was = was
        if theme.animations() and any(was.get(scene.id, scene.altitude) != scene.altitude for scene in self._scenes):
            self._glide.start()
        self.setMinimumWidth(theme.px(_AXIS + _NARROWEST * len(self._scenes)))
        self.update()

    def choose(self, scene: str) -> None:
        self.current = scene
        self.chosen.emit()
        self.update()

    # Where things are

    def _altitude(self, scene: Scene) -> float:
        if scene.id == self.current and self._dragged is not None:
            return self._dragged
        share = self._glide.currentValue() if self._glide.state() == QVariantAnimation.State.Running else 1.0
        return float(scene.altitude + (self._was.get(scene.id, scene.altitude) - scene.altitude) * (1 - share))

    def y_of(self, altitude: float) -> float:
        """However deep an island has sunk, it is drawn just under the clouds."""
        sea = self.height() - theme.px(_SEA)
        y = sea - altitude / self._top * (sea - theme.px(_HEADROOM))
        return y if altitude >= 0 else sea + min(1, -altitude) * theme.px(62)

    def centre_of(self, scene: Scene) -> QPointF:
        index = next(n for n, each in enumerate(self._scenes) if each.id == scene.id)
        room = (self.width() - theme.px(_AXIS)) / len(self._scenes)
        return QPointF(theme.px(_AXIS) + (index + 0.5) * room, self.y_of(self._altitude(scene)))

    def _island(self, scene: Scene) -> QRectF:
        width = min(theme.px(_WIDEST), (self.width() - theme.px(_AXIS)) / len(self._scenes)) - theme.px(14)
        box, image = QRectF(0, 0, width, min(theme.px(170), self.height() / 4.2)), self.thumbnails.of(scene)
        if image and not image.isNull():
            box.setSize(image.size().toSizeF().scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio))
        return box.translated(self.centre_of(scene) - QPointF(box.width() / 2, box.height() * 0.36))

    def _plate(self, scene: Scene) -> QRectF:
        island, width = self._island(scene), theme.px(_NARROWEST - 10)
        return QRectF(
            island.center().x() - width / 2, max(theme.px(12), island.top() - theme.px(47)), width, theme.px(42)
        )

    def _at(self, point: QPointF) -> Scene | None:
        return next((each for each in self._scenes if (self._island(each) | self._plate(each)).contains(point)), None)

    # Input

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (scene := self._at(event.position())):
            self.choose(scene.id)
            self._grip = event.position().y()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is None:
            over = self._at(event.position())
            self.setCursor(Qt.CursorShape.SizeVerCursor if over else Qt.CursorShape.ArrowCursor)
        elif self._dragged is not None or abs(event.position().y() - self._grip) > theme.px(4):
            y = self.y_of(self.seat.play.campaign.scenes[self.current].altitude) + event.position().y() - self._grip
            wanted = round((self.y_of(0) - y) / (self.y_of(0) - self.y_of(1)))
            self._dragged = max(-1, min(wanted, round(self._top * 1.1)))
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dragged is not None:
            self.set_altitude(self._dragged)
        self._grip = self._dragged = None
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._at(event.position()):
            self.opened.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        order, key = [scene.id for scene in self._scenes], event.key()
        if key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.choose(order[(order.index(self.current) + (1 if key == Qt.Key.Key_Right else -1)) % len(order)])
        elif step := next((step for each, step in _STEPS.items() if each == key), 0):
            self.set_altitude(self.seat.play.campaign.scenes[self.current].altitude + step)
        elif key in ENTER:
            self.opened.emit()
        else:
            super().keyPressEvent(event)

    def set_altitude(self, altitude: int) -> None:
        scene = self.seat.play.campaign.scenes[self.current]
        if altitude != scene.altitude:
            verb = "Raise" if altitude > scene.altitude else "Lower"
            edit_scene(self.seat, scene.id, f"{verb} {title_of(scene)} in the realm", altitude=altitude)

    # Painting

    def paintEvent(self, event: QPaintEvent) -> None:
        seen = QRectF(event.rect()).adjusted(-theme.px(_WIDEST), 0, theme.px(_WIDEST), 0)
        scenes = [scene for scene in self._scenes if seen.left() < self.centre_of(scene).x() < seen.right()]
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(self.rect(), fade(*_AIR))
            self._paint_clouds(painter, -34, 190, 0.75)
            self._paint_scale(painter)
            for scene in scenes:
                self._paint_course(painter, scene)
                if image := self.thumbnails.of(scene):
                    painter.drawImage(self._island(scene), image)
            self._paint_clouds(painter, -18, 270, 0.72)
            self._paint_clouds(painter, 34, 380, 0.8)
            foot = QRectF(0, self.height() - theme.px(36), self.width(), theme.px(28))
            write(painter, foot, "T H E   S K Y S E A", theme.font(15, True, True), QColor("#5a3330"), CENTRE)
            for scene in scenes:
                self._paint_name(painter, scene)

    def _paint_scale(self, painter: QPainter) -> None:
        step = next(each * 10**n for n in range(5) for each in (1, 2, 5) if self._top / (each * 10**n) <= 9)
        for altitude in range(0, self._top + 1, step):
            y = self.y_of(altitude)
            painter.setPen(QPen(tint("#ffffff", 0.3), 1))
            painter.drawLine(QPointF(theme.px(20), y), QPointF(self.width(), y))
            box = QRectF(0, y - theme.px(16), theme.px(_AXIS - 8), theme.px(16))
            write(painter, box, str(altitude), theme.font(12, bold=True), QColor(_DARK), RIGHT)

    def _paint_clouds(self, painter: QPainter, below: int, size: int, opacity: float) -> None:
        width = theme.px(size)
        painter.setOpacity(opacity)
        for n in range(math.ceil(self.width() / (width * 0.6)) + 1):
            left, top = (n - 0.7) * width * 0.6, self.y_of(0) + theme.px(below + (n * 7 + size) % 5 * 4)
            heap = cloud((n + size) % 3)
            painter.drawPixmap(QRectF(left, top, width, width * 0.42), heap, QRectF(heap.rect()))
        painter.setOpacity(1)

    def _paint_course(self, painter: QPainter, scene: Scene) -> None:
        """Where a sinking island will be on the days to come."""
        if (left := days_left(scene)) is None or (scene.id == self.current and self._dragged is not None):
            return
        centre, px = self.centre_of(scene), theme.px
        painter.setPen(QPen(QColor(_RED), px(1.6), Qt.PenStyle.DashLine))
        painter.drawLine(centre, QPointF(centre.x(), self.y_of(0)))
        every = math.ceil(px(24) / (self.y_of(0) - self.y_of(scene.sinking)))
        for days in range(every, left, every):
            y = self.y_of(altitude_after(scene, days))
            if self._island(scene).bottom() < y < self.y_of(0) - px(14):
                painter.setPen(QPen(QColor(_RED), px(1.6)))
                painter.drawLine(QPointF(centre.x() - px(5), y), QPointF(centre.x() + px(5), y))
                box = QRectF(centre.x() + px(10), y - px(9), px(76), px(18))
                write(painter, box, f"Day {self.seat.play.campaign.day + days}", theme.font(11), QColor(_DARK))

    def _paint_name(self, painter: QPainter, scene: Scene) -> None:
        box, px, current = self._plate(scene), theme.px, scene.id == self.current
        shown = scene.but(altitude=self._dragged) if current and self._dragged is not None else scene
        plate(painter, box, "chosen" if current else "panel", "bronze" if current else "line")
        line = box.adjusted(px(7), px(3), -px(7), -px(20))
        write(painter, line, title_of(scene), theme.font(12.5, bold=True), theme.colour("ink"), CENTRE)
        ink = theme.colour("failure" if scene.sinking > 0 or shown.altitude < 0 else "muted")
        write(painter, line.translated(0, px(17)), fate(shown), theme.font(11), ink, CENTRE)
        if has_heroes(self.seat.play.campaign, scene):
            chip = QRectF(box.center().x() - px(25), box.top() - px(14), px(50), px(17))
            plate(painter, chip, "hero_tint", "hero")
            write(painter, chip, "Party", theme.font(10.5, bold=True), theme.colour("ink"), CENTRE)
