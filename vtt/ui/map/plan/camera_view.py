"""A view with a camera, and the wheel, pinches and keys that move it."""

from dataclasses import replace

from PySide6.QtCore import QEasingCurve, QEvent, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import (
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QMenu

from vtt.geometry import plane
from vtt.model import Point, Scene
from vtt.ui import theme
from vtt.ui.map.core.camera import TILTED, Camera, Lens, level_metres
from vtt.ui.map.core.view import ARROWS, BoardView
from vtt.ui.map.input.tool import Pointer
from vtt.ui.map.plan.controls import ZOOM_STEP
from vtt.ui.seat import QtSeat
from vtt.ui.widgets.keys import rise_of
from vtt.ui.widgets.pinch import pinch_in, take_pinches


def first_camera(scene: Scene) -> Camera:
    """A picture was drawn to be seen from above."""
    return Camera(tilt=0.0 if scene.backdrop or scene.walls else TILTED)


class CameraView(BoardView):
    camera_changed = Signal()
    pinged = Signal(object, float)
    """The user has pinged a plan point, at an elevation."""

    def __init__(self, seat: QtSeat) -> None:
        super().__init__(seat)
        self._camera = first_camera(seat.play.scene)
        self.fitting = True
        """Until the user moves the camera, it keeps the whole scene in view as the window changes."""
        self._fitted: object = None
        self._cameras: dict[str, tuple[Camera, bool]] = {}
        self._scene = seat.play.scene_id
        self._flight = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=220)
        self._flight.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self._flight.valueChanged.connect(self._fly_on)
        self._route = self._camera, self._camera
        self.state.looked.connect(self.camera_changed)
        take_pinches(self)

    # The camera

    @property
    def camera(self) -> Camera:
        if self.fitting and self._fitted != self._fit_basis:
            self._fitted = self._fit_basis
            self._camera = self._fit(self._camera)
        return self._camera

    @property
    def _fit_basis(self) -> object:
        return self.width(), self.height(), self.label_style, self._scene, self.state.board.for_players

    @property
    def tilt(self) -> float:
        return self._camera.tilt

    @property
    def lens(self) -> Lens:
        return Lens(self.camera, self.size(), level_metres(self.state.board.scene))

    def _fit(self, camera: Camera) -> Camera:
        """The camera that shows all, at the tilt and turn of another."""
        raise NotImplementedError

    def _moved(self, was: Camera) -> None:
        """The camera has."""

    def _on_rest(self) -> None:
        """The camera has jumped, and will stay where it is."""

    def set_camera(self, camera: Camera) -> None:
        self._flight.stop()
        self.fitting = False
        self._move(camera)

    def take_over(self, old: "CameraView") -> None:
        self.set_camera(old.camera)
        self.state.set_floor(old.state.floor)
        self.state.set_side_line(*old.state.side_line)
        self.state.keep_all_labels(old.state.keeps_all_labels)

    def _move(self, camera: Camera) -> None:
        was, self._camera = self._camera, camera
        if camera != was:
            self._moved(was)
            self.state.set_turn(camera.turn)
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
        margin = 0 if self.fitting else 40 * self.label_style.scale
        if not view.adjusted(margin, margin, -margin, -margin).contains(at):
            self.fitting = False
            self._fly(self.lens.panned(view.center() - at))

    def follow(self, other: "CameraView") -> None:
        """Show all that another view shows. If that is its whole scene, fit this one's, which may hold less."""
        theirs = other.camera
        self.state.set_floor(other.state.floor)
        turns, through = other.state.side_line
        # A line through a place that this view lacks would point it out.
        known = through and any(plane.contains(each.outline, through) for each in self.state.board.scene.ground_spans())
        self.state.set_side_line(turns, through if known else None)
        if not other.fitting:
            self.set_camera(theirs.resized(other.size(), self.size()))
        elif not self.fitting or (self._camera.tilt, self._camera.turn) != (theirs.tilt, theirs.turn):
            self._flight.stop()
            self.fitting, self._fitted = True, self._fit_basis
            self._move(self._fit(replace(self._camera, tilt=theirs.tilt, turn=theirs.turn)))

    def ping(self, point: Point, elevation: float = 0.0) -> None:
        if not self.rect().contains(self.lens.to_screen(point, elevation).toPoint()):
            self._show(point, elevation)
        self.state.ping(point, elevation)

    def _enter_scene(self, scene: str) -> None:
        """Each scene keeps its own camera."""
        self._flight.stop()
        self._cameras[self._scene], self._scene = (self._camera, self.fitting), scene
        self._camera, self.fitting = self._cameras.get(scene) or (first_camera(self.state.board.scene), True)
        self._fitted = None
        self._on_rest()
        self.state.set_turn(self._camera.turn)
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
        if pinch := pinch_in(self, event):
            self.cancel_gesture()
            if pinch.factor != 1:
                self.zoom(*pinch)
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

    def _add_view_entries(self, menu: QMenu, pointer: Pointer) -> None:
        menu.addAction("Ping here", lambda: self._ping_at(pointer))
        menu.addAction("Fit all", self.fit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if self.token_move and self.token_move.spot:
            home = self.state.board.places.home(self.token_move.spot)
            if self._pressed is None:
                self._show(home.point, home.elevation)
        if event.isAccepted():
            return
        event.accept()
        key = event.key()
        if rise := rise_of(event):
            self.state.step_floor(rise)
        elif key in ARROWS:
            self._pan(QPointF(*ARROWS[key]) * -theme.px(60))
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoom(1 / ZOOM_STEP if key == Qt.Key.Key_Minus else ZOOM_STEP)
        elif key == Qt.Key.Key_Home:
            self.fit()
        else:
            event.ignore()
