"""The plan and tilted views, and their camera."""

import math
from dataclasses import replace

from PySide6.QtCore import QEasingCurve, QEvent, QPointF, QRectF, QSize, Qt, QTimer, QVariantAnimation, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QImage,
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPixmap,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QGestureEvent, QMenu, QPinchGesture

from vtt.mapping import plane
from vtt.model import Point, Scene
from vtt.ui import theme
from vtt.ui.map import captions, marks
from vtt.ui.map.arranging import Arrangement, Arranger
from vtt.ui.map.backdrops import Loading, loading
from vtt.ui.map.camera import TILTED, Camera, Lens, level_metres
from vtt.ui.map.controls import ZOOM_STEP, Controls
from vtt.ui.map.flat_lay import HOST, FlatLay
from vtt.ui.map.ground import Ground, Land
from vtt.ui.map.labels import Box, around, grown, one_line, pill
from vtt.ui.map.overhead import Overhead, fitted
from vtt.ui.map.scenery.build import Builder, land_of
from vtt.ui.map.scenery.sky import sky
from vtt.ui.map.scenery.stage import Scenery
from vtt.ui.map.tool import Pointer
from vtt.ui.map.view import ARROWS, BoardView
from vtt.ui.seat import Seat

_REST_MS = 110
"""The camera has stopped when it has been still for so long."""
_SLICE = 0.008
"""Seconds of sharpening between two looks at the input."""
_NO_PICTURE: list[QImage] = []


def _first_camera(scene: Scene) -> Camera:
    """A picture was drawn to be seen from above."""
    return Camera(tilt=0.0 if scene.backdrop or scene.walls else TILTED)


class MapView(BoardView):
    camera_changed = Signal()
    pinged = Signal(object, float)
    """The user has pinged a plan point, at an elevation."""

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self._camera = _first_camera(seat.play.scene)
        self.fitting = True
        """Until the user moves the camera, it keeps the whole scene in view as the window changes."""
        self._fitted: object = None
        self._cameras: dict[str, tuple[Camera, bool]] = {}
        self._scene = seat.play.scene_id
        self._builder = Builder(seat.for_players)
        self._built: tuple[object, Scenery] | None = None
        self._backdrop: Loading | None = None
        self._ground, self._arranger = Ground(), Arranger()
        self._arranged: Arrangement | None = None
        self._sprites: tuple[object, dict[str, QPixmap]] = None, {}
        self._flat_lay = FlatLay()
        self._sliding = False
        """The camera is moving, but neither tilting nor turning."""
        self._frame: tuple[Camera, QSize] | None = None
        self._rest = QTimer(self, interval=_REST_MS, singleShot=True)
        self._rest.timeout.connect(self._on_rest)
        self._sharpening = QTimer(self, interval=0, singleShot=True)
        self._sharpening.timeout.connect(self._sharpen)
        self._flight = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=220)
        self._flight.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self._flight.valueChanged.connect(self._fly_on)
        self._route = self._camera, self._camera
        self.controls = Controls(self)
        self.setMinimumSize(theme.px(320), theme.px(160))
        self.grabGesture(Qt.GestureType.PinchGesture)
        self._on_board()

    # The camera

    @property
    def camera(self) -> Camera:
        if self.fitting and self._fitted != self._fit_basis:
            self._fitted = self._fit_basis
            self._camera = self._fit(self._camera)
        return self._camera

    @property
    def _fit_basis(self) -> object:
        return self.width(), self.height(), self.dress, self._scene, self.state.board.for_players

    @property
    def tilt(self) -> float:
        return self._camera.tilt

    @property
    def lens(self) -> Lens:
        return Lens(self.camera, self.size(), level_metres(self.state.board.scene))

    def _fit(self, camera: Camera) -> Camera:
        return fitted(self.state.board, self._scenery(camera.turn), camera, self.size(), self.dress)

    def set_camera(self, camera: Camera) -> None:
        self._flight.stop()
        self.fitting = False
        self._move(camera)

    def _move(self, camera: Camera) -> None:
        if camera == self._camera:
            return
        turned = camera.turn != self._camera.turn
        self._sliding = not turned and camera.tilt == self._camera.tilt and (self._sliding or not self._rest.isActive())
        self._camera = camera
        self._ground.stop(keep_draft=not turned)
        if turned:
            self._rest.stop()
            self.state.set_turn(camera.turn)
        else:
            self._rest.start()
        self._invalidate()
        self.camera_changed.emit()

    def _fly(self, camera: Camera) -> None:
        self._flight.stop()
        self._route = self.camera, camera
        if theme.animations() and self.isVisible() and camera != self.camera:
            self._flight.start()
        else:
            self._move(camera)
            self._on_rest()

    def _fly_on(self, share: float) -> None:
        a, b = self._route
        level, tilt = plane.between((a.level, a.tilt), (b.level, b.tilt), share)
        on_the_way = Camera(
            plane.between(a.centre, b.centre, share), level, a.scale * (b.scale / a.scale) ** share, tilt, b.turn
        )
        self._move(b if share >= 1 else on_the_way)

    def fit(self) -> None:
        camera = self._fit(self._route[1] if self._flying else self.camera)
        self.fitting, self._fitted = True, self._fit_basis
        self._fly(camera)

    @property
    def _flying(self) -> bool:
        return self._flight.state() == QVariantAnimation.State.Running

    def set_tilt(self, tilt: float) -> None:
        self._flight.stop()
        self._move(self._refitted(replace(self.camera, tilt=min(1.0, max(0.0, tilt)))))

    def swing(self, tilt: float) -> None:
        """Go smoothly to a tilt."""
        self._fly(self._refitted(replace(self.camera, tilt=tilt)))

    def toggle_tilt(self) -> None:
        self.swing(0.0 if self.camera.tilt > 0.3 else TILTED)

    def turn(self, quarters: int = 1) -> None:
        self._flight.stop()
        self._move(self._refitted(replace(self.camera, turn=(self.camera.turn + quarters) % 4)))

    def _refitted(self, camera: Camera) -> Camera:
        return self._fit(camera) if self.fitting else camera

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        self.set_camera(self.lens.zoomed(factor, QRectF(self.rect()).center() if about is None else about))

    def _pan(self, by: QPointF) -> None:
        self.set_camera(self.lens.panned(by))

    def show_creature(self, who: str) -> None:
        """Bring a creature into view, unless it is well within it."""
        if home := self.state.board.homes.get(who):
            self._show(home.point, home.elevation)

    def _show(self, point: Point, elevation: float) -> None:
        at, view = self.lens.to_screen(point, elevation), QRectF(self.rect())
        if not view.adjusted(view.width() / 12, view.height() / 8, -view.width() / 12, -view.height() / 12).contains(
            at
        ):
            self.fitting = False
            self._fly(self.lens.panned(view.center() - at))

    def follow(self, other: "MapView") -> None:
        """Show all that another view shows. If that is its whole scene, fit this one's, which may hold less."""
        theirs = other.camera
        if not other.fitting:
            self.set_camera(theirs.resized(other.size(), self.size()))
        elif not self.fitting or (self._camera.tilt, self._camera.turn) != (theirs.tilt, theirs.turn):
            self._flight.stop()
            self.fitting, self._fitted = True, self._fit_basis
            self._move(self._fit(replace(self._camera, tilt=theirs.tilt, turn=theirs.turn)))

    def show_frame(self, camera: Camera | None, size: QSize) -> None:
        """Outline what the players' screen shows."""
        frame = (camera, QSize(size)) if camera else None
        if frame != self._frame:
            self._frame = frame
            self.update()

    def ping(self, point: Point, elevation: float = 0.0) -> None:
        if not self.rect().contains(self.lens.to_screen(point, elevation).toPoint()):
            self._show(point, elevation)
        self.state.ping(point, elevation)

    def show_controls(self, shown: bool) -> None:
        self.controls.setVisible(shown)
        self._invalidate()

    # The picture

    def _scenery(self, turn: int) -> Scenery:
        board = self.state.board
        key = (land_of(board.scene), turn, board.for_players, board.building and bool(board.scene.walls))
        if self._built is None or self._built[0] != key:
            if self._builder.for_players != board.for_players:
                self._builder = Builder(board.for_players)
            self._built = key, self._builder.build(board.scene, turn, show_walls=board.building)
        return self._built[1]

    def _land(self) -> Land:
        board = self.state.board
        sizes = self._backdrop.sizes if self._backdrop else _NO_PICTURE
        return Land(self._scenery(self.camera.turn), (board.scene.id, board.for_players), board.scene.backdrop, sizes)

    def _on_board(self) -> None:
        board = self.state.board
        picture = board.scene.backdrop and board.scene.backdrop.picture
        if picture != (self._backdrop and self._backdrop.name):
            self._backdrop = loading(board.pictures, picture) if picture else None
            if self._backdrop:
                self._backdrop.loaded.connect(self.update)
        self._arranged, self._sprites = None, (None, {})
        self._flat_lay.forget()
        self._ground.stop()
        self.setAccessibleName(captions.joined("Map", one_line(board.scene.name), by=" of "))
        super()._on_board()
        if board.scene.id != self._scene:
            self._enter_scene(board.scene.id)

    def _enter_scene(self, scene: str) -> None:
        """Each scene keeps its own camera."""
        self._flight.stop()
        self._cameras[self._scene], self._scene = (self._camera, self.fitting), scene
        self._camera, self.fitting = self._cameras.get(scene) or (_first_camera(self.state.board.scene), True)
        self._fitted = None
        self._on_rest()
        self.state.set_turn(self._camera.turn)
        self.camera_changed.emit()

    def _reserved(self) -> list[Box]:
        boxes = [QRectF(self.controls.geometry())] if not self.controls.isHidden() else []
        return [(box.left(), box.top(), box.right(), box.bottom()) for box in boxes]

    def _look(self) -> Overhead:
        board, lens, dress = self.state.board, self.lens, self.dress
        scenery = self._scenery(lens.camera.turn)
        if self._arranged is None or not self._rest.isActive():
            self._arranged = self._arranger.arrange(board, scenery, lens, dress, self._reserved())
        sight, last = Overhead(board, scenery, lens, dress, self._arranged), self._sprites
        if last[0] == (key := (self._arranged, sight.radius, dress)):
            sight.sprites = last[1]
        self._sprites = key, sight.sprites
        return sight

    def _paint_sky(self, painter: QPainter) -> None:
        dress, open_sky = self.dress, self.state.board.scene.open_sky
        painter.drawPixmap(0, 0, sky(self.width(), self.height(), dress.ratio, open_sky, dress.theme))

    def _paint_board(self, painter: QPainter, within: Box) -> None:
        state, arranged = self.state, self._arranged
        still = not (state.motions or state.preview or self.tool)
        if not (self._sliding and arranged and still and len(arranged.seats) > HOST):
            super()._paint_board(painter, within)
            return
        land, dress, lens = self._land(), self.dress, self.lens

        def extent() -> QRectF:
            left, top, right, bottom = grown(around(self.sight.centres.values()), 250 * dress.scale)
            return land.on_screen(lens) | QRectF(left, top, right - left, bottom - top)

        def paint_all(laying: QPainter, part: Lens) -> None:
            self._ground.paint(laying, land, part, dress.ratio, True)
            Overhead(state.board, land.scenery, part, dress, arranged).paint(laying)

        self._paint_sky(painter)
        self._flat_lay.paint(painter, land, lens, extent, paint_all)

    def _paint_ground(self, painter: QPainter) -> None:
        land, lens, ratio, moving = self._land(), self.lens, self.devicePixelRatioF(), self._rest.isActive()
        self._paint_sky(painter)
        self._ground.paint(painter, land, lens, ratio, moving)
        if self._ground.askew(land, lens) if moving else not self._ground.finished(land, lens, ratio):
            self._sharpening.start()

    def _on_rest(self) -> None:
        self._rest.stop()
        self._sliding = False
        self._flat_lay.forget()
        self._invalidate()

    def _sharpen(self) -> None:
        land, lens, ratio, moving = self._land(), self.lens, self.devicePixelRatioF(), self._rest.isActive()
        if self._ground.work(land, lens, ratio, _SLICE / 4 if moving else _SLICE, moving):
            self.update()
        elif self._ground.askew(land, lens) if moving else not self._ground.finished(land, lens, ratio):
            self._sharpening.start()

    def settle(self) -> None:
        if self._flying:
            self._flight.stop()
            self._move(self._route[1])
        if self._backdrop:
            self._backdrop.finish()
        super().settle()
        self._on_rest()
        self._ground.stop()
        self._ground.work(self._land(), self.lens, self.devicePixelRatioF(), math.inf)

    def _paint_over(self, painter: QPainter) -> None:
        if self._frame:
            self._paint_frame(painter, *self._frame)
        board = self.state.board
        if self._backdrop and not self._backdrop.sizes:
            self._notice(painter, "The backdrop can't be read" if self._backdrop.done else "Loading the backdrop…")
        elif not board.scene.spans and not board.scene.backdrop and not board.for_players:
            how = (
                "Draw an island, generate one,"
                if board.building
                else "Choose Build (Ctrl+B) to draw or generate an island,"
            )
            self._notice(painter, f"Nothing here yet\n{how}\nor drop a map's picture here.")
        super()._paint_over(painter)

    def _notice(self, painter: QPainter, text: str) -> None:
        words = pill(text, "notice", self.dress)
        painter.drawPixmap((self.width() - words.wide) // 2, (self.height() - words.high) // 2, words.pixmap)

    def _paint_frame(self, painter: QPainter, camera: Camera, size: QSize) -> None:
        theirs, mine = Lens(camera, size, self.lens.rise), self.lens
        shares = ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))
        corners = [QPointF(x * size.width(), y * size.height()) for x, y in shares]
        points = [mine.xy(theirs.to_plan(corner, camera.level), camera.level) for corner in corners]
        (left, top), (right, bottom) = plane.bounds(points)
        # A frame that takes in all of this view is drawn just inside its edge.
        box = QRectF(QPointF(left, top), QPointF(right, bottom)) & QRectF(self.rect()).adjusted(2.5, 2.5, -2.5, -2.5)
        if not box.isEmpty():
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            marks.line(
                painter,
                [(box.left() + x * box.width(), box.top() + y * box.height()) for x, y in shares],
                marks.GOLD,
                1,
                (8, 5),
            )
            words = pill("Players' screen", "terrain", self.dress)
            painter.drawPixmap(box.topRight() + QPointF(-words.wide - 4, 4), words.pixmap)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.controls.adjustSize()
        self.controls.move(theme.px(12), self.height() - self.controls.height() - theme.px(12))
        self._ground.stop()
        self._arranged = None
        if self.fitting:
            self._flight.stop()
        self.camera_changed.emit()

    # Input

    def wheelEvent(self, event: QWheelEvent) -> None:
        super().wheelEvent(event)
        if event.isAccepted():
            return
        event.accept()
        pad = (
            event.device().type() == QInputDevice.DeviceType.TouchPad and event.phase() != Qt.ScrollPhase.NoScrollPhase
        )
        if pad and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._pan(QPointF(event.pixelDelta()))
        else:
            self.zoom(ZOOM_STEP ** (event.angleDelta().y() / 150), event.position())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom(1 + event.value(), event.position())
            return True
        if isinstance(event, QGestureEvent) and isinstance(
            pinch := event.gesture(Qt.GestureType.PinchGesture), QPinchGesture
        ):
            self.put_down()
            if pinch.changeFlags() & QPinchGesture.ChangeFlag.ScaleFactorChanged:
                self.zoom(pinch.scaleFactor(), self.mapFromGlobal(pinch.centerPoint()))
            return True
        return super().event(event)

    def _ping_at(self, pointer: Pointer) -> None:
        spot = pointer.spot
        home = self.state.board.homes.get(pointer.creature or "") or (spot and self.state.board.places.home(spot))
        point, elevation = (home.point, home.elevation) if home else (pointer.plan, pointer.elevation)
        self.ping(point, elevation)
        self.pinged.emit(point, float(elevation))

    def ping_selection(self) -> None:
        """The selected creature, or else the middle of the view."""
        self._ping_at(replace(self.pointer_at(self.rect().center()), creature=self.seat.selected))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        pointer = self.pointer_at(event.position())
        if self.tool or pointer.creature or event.button() != Qt.MouseButton.LeftButton:
            super().mouseDoubleClickEvent(event)
        else:
            self._ping_at(pointer)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        super().contextMenuEvent(event)
        if not event.isAccepted():
            event.accept()
            pointer, menu = self.pointer_at(event.pos()), QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            self.seat.changed.connect(menu.close)
            menu.addAction("Ping here", lambda: self._ping_at(pointer))
            menu.addAction("Fit all", self.fit)
            menu.popup(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if self.hand and self.hand.spot:
            home = self.state.board.places.home(self.hand.spot)
            if self._pressed is None:
                self._show(home.point, home.elevation)
        if event.isAccepted():
            return
        event.accept()
        key = event.key()
        if key in ARROWS:
            self._pan(QPointF(*ARROWS[key]) * -theme.px(60))
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoom(1 / ZOOM_STEP if key == Qt.Key.Key_Minus else ZOOM_STEP)
        elif key == Qt.Key.Key_Home:
            self.fit()
        else:
            event.ignore()
