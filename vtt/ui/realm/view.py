"""The map of the realm, to pan, zoom and choose from. The GM also drags its islands."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from vtt.campaign.islands import EditIsland
from vtt.engine.realm.chart import RealmChart
from vtt.model import Island
from vtt.ui import theme
from vtt.ui.realm.layout import RealmLens, altitude_at, fitted_lens, lift
from vtt.ui.realm.painter import RealmPainter
from vtt.ui.realm.pictures import IslandPictures
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import tip
from vtt.ui.widgets.pinch import pinch_in, take_pinches


class RealmView(QWidget):
    shown = Signal()
    """The chart, or the island that is chosen, has changed."""
    scene_opened = Signal(str)

    def __init__(self, seat: QtSeat, type_scale: float = 1.0) -> None:
        super().__init__()
        self.seat, self._type_scale = seat, type_scale
        self.chart, self.chosen = RealmChart(), ""
        self.pictures = IslandPictures(seat.play.ruleset, self)
        self._lens: RealmLens | None = None
        """None while the view fits the whole realm."""
        self._spots: list[tuple[QRectF, str, str]] = []
        self._grip: tuple[QPointF, RealmLens, str] | None = None
        self._moving = self._raising = False
        self._dragged: Island | None = None
        self.setAccessibleName("The realm")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        take_pinches(self)
        self.pictures.ready.connect(self.update)
        seat.changed.connect(self.refresh)

    def refresh(self) -> None:
        if self.isVisible():
            self.chart, self._grip, self._dragged = self.seat.realm(), None, None
            likely = (self.chosen, self.chart.course, self.chart.start, *self.chart.islands)
            self.choose(next((key for key in likely if key in self.chart.islands), ""))

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def choose(self, island: str) -> None:
        self.chosen = island
        if each := self.chart.islands.get(island):
            self.setAccessibleDescription(f"{each.island.title}. {each.words}")
        self.update()
        self.shown.emit()

    @property
    def lens(self) -> RealmLens:
        edge, top = theme.px(24 * self._type_scale), theme.px(56 * self._type_scale)
        return self._lens or fitted_lens(self.chart, QRectF(self.rect()).adjusted(edge, top, -edge, -edge))

    def fit(self) -> None:
        self._lens = None
        self.update()

    def zoom(self, steps: float, about: QPointF | None = None) -> None:
        self._lens = self.lens.zoomed(1.25**steps, about or QRectF(self.rect()).center())
        self.update()

    def spot_at(self, point: QPointF) -> tuple[str, str]:
        """The island and the scene that are drawn there; either may be empty."""
        return next(((island, scene) for box, island, scene in reversed(self._spots) if box.contains(point)), ("", ""))

    def paintEvent(self, event: QPaintEvent) -> None:
        chart = self.chart
        if moved := self._dragged:
            chart = replace(chart, islands=chart.islands | {moved.id: replace(chart.islands[moved.id], island=moved)})
        chosen = "" if self.testAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents) else self.chosen
        realm = RealmPainter(chart, self.pictures, self.lens, self._type_scale, chosen)
        with QPainter(self) as painter:
            realm.paint(painter, QRectF(self.rect()))
        self._spots = realm.spots

    def event(self, event: QEvent) -> bool:
        if pinch := pinch_in(self, event):
            self._lens, self._grip, self._dragged = self.lens.zoomed(*pinch), None, None
            self.update()
            return True
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            island, scene = self.spot_at(QPointF(event.pos()))
            each = self.chart.islands.get(island)
            names = [ground.name for ground in each.grounds if ground.id == scene] if each else []
            lines = dict.fromkeys((each.island.title, *names, each.words)) if each else {}
            QToolTip.showText(event.globalPos(), tip("\n".join(filter(None, lines))), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        island = self.spot_at(event.position())[0]
        if island:
            self.choose(island)
        if event.button() != Qt.MouseButton.RightButton:
            held = island if event.button() == Qt.MouseButton.LeftButton and not self.seat.for_players else ""
            self._grip, self._moving = (event.position(), self.lens, held), False
            self._raising = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is None:
            over = self.spot_at(event.position())[0]
            self.setCursor(Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.OpenHandCursor)
            return
        start, lens, held = self._grip
        by = event.position() - start
        self._moving = self._moving or by.manhattanLength() >= QApplication.startDragDistance()
        if not self._moving:
            return
        self._lens = lens if held else lens._replace(eye=lens.eye + by)
        if held:
            island = self.chart.islands[held].island
            if self._raising:
                self._dragged = island.but(altitude=altitude_at(lift(island.altitude) - by.y() / lens.scale))
            else:
                self._dragged = island.but(at=lens.place(lens.point(island.at) + by))
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        moved, self._grip, self._dragged = self._dragged, None, None
        if moved:
            values = {"at": moved.at, "altitude": moved.altitude}
            self.seat.do(EditIsland(island=moved.id, values=values, title=f"Move {moved.title}"))
            self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (scene := self.spot_at(event.position())[1]) and not self.seat.for_players:
            self.scene_opened.emit(scene)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(event.angleDelta().y() / 120, event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows choose the next island to the west or the east."""
        step = {int(Qt.Key.Key_Left): -1, int(Qt.Key.Key_Right): 1}.get(event.key())
        order = sorted(self.chart.islands, key=lambda key: self.chart.islands[key].island.at)
        if step and order:
            self.choose(order[(order.index(self.chosen) + step) % len(order)])
        else:
            super().keyPressEvent(event)
