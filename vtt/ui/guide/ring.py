"""A ring round what the guide asks the learner to click, with an arrow for a drag."""

from PySide6.QtCore import QEvent, QLineF, QObject, QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from vtt.ui import theme
from vtt.ui.guide.steps import Cue
from vtt.ui.map import MapView

_TOKEN, _LANDING = 72, 26
_MOVES = (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Hide)


class Ring(QWidget):
    """It lies over the whole window, and lets every click through."""

    moved = Signal()
    """What is pointed at has moved or gone, as the strip's buttons do when their odds arrive."""

    def __init__(self, view: MapView) -> None:
        super().__init__(view.window())
        self._view, self.cue = view, Cue("")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        view.installEventFilter(self)
        self.hide()

    def point(self, cue: Cue) -> None:
        self.cue = cue
        if isinstance(cue.at, QWidget):
            cue.at.installEventFilter(self)
        self.setGeometry(self.window().rect())
        self.setVisible(cue.at is not None)
        self.raise_()
        self.update()

    def box(self) -> QRect | None:
        """What is pointed at, in the window."""
        at, view = self.cue.at, self._view
        if isinstance(at, QWidget):
            return QRect(at.mapTo(self.window(), QPoint()), at.size()) if isValid(at) and at.isVisible() else None
        if at is None or at not in view.board_painter.centres or not view.rect().contains(view.token_centre(at)):
            return None
        box = QRect(QPoint(), QSize(1, 1) * theme.px(_TOKEN))
        box.moveCenter(view.mapTo(self.window(), view.token_centre(at)))
        return box

    def end(self) -> QPoint | None:
        """Where a drag should end, in the window."""
        to, view = self.cue.to, self._view
        return view.mapTo(self.window(), view.spot_centre(to)) if to and view.seat.play.scene.has(to) else None

    def _outline(self, box: QRect) -> QPainterPath:
        path, round_ = QPainterPath(), isinstance(self.cue.at, str)
        corner = box.width() / 2 if round_ else theme.px(9)
        path.addRoundedRect(QRectF(box).adjusted(-2, -2, 2, 2), corner, corner)
        if (end := self.end()) is not None:
            whole, landing = QLineF(box.center(), end), theme.px(_LANDING) / 2
            path.addEllipse(whole.p2(), landing, landing)
            if whole.length() > corner + 2 * landing:
                tip = whole.pointAt(1 - (landing + 5) / whole.length())
                path.moveTo(whole.pointAt((corner + 2) / whole.length()))
                path.lineTo(tip)
                for turn in (150, -150):
                    path.moveTo(tip)
                    path.lineTo(tip + QLineF.fromPolar(landing, whole.angle() + turn).p2())
        return path

    def paintEvent(self, event: QPaintEvent) -> None:
        if box := self.box():
            path = self._outline(box)
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                # Bright on dark shows on cloud, grass and panel alike.
                for ink, width in (("#10141c", 7), ("#5ff2e0", 4)):
                    painter.strokePath(path, QPen(QColor(ink), theme.px(width), c=Qt.PenCapStyle.RoundCap))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _MOVES and watched in (self._view, self.cue.at):
            self.moved.emit()
        return False
