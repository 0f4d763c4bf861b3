"""The marks that Build mode makes over the map. They lie on a picture, so no theme changes them."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen, QPolygonF

from vtt.geometry import plane
from vtt.model import Link, Point, Scene
from vtt.ui import theme
from vtt.ui.map.input.tool import Projection
from vtt.ui.map.scenery.paints import tint
from vtt.ui.widgets import CENTRE, write

CHOSEN, HOVERED, WRONG, DARK = "#ffc94d", "#ffffff", "#ff6a5c", "#151a23"


def _pens(colour: str, width: float, style: Qt.PenStyle) -> Iterable[QPen]:
    """A dark edge under the line keeps it visible on any ground."""
    for ink, extra, dashes in ((tint(DARK, 0.55), 2, Qt.PenStyle.SolidLine), (QColor(colour), 0, style)):
        yield QPen(ink, theme.px(width) + extra, dashes, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def line(
    painter: QPainter,
    points: QPolygonF | Sequence[QPointF],
    colour: str,
    width: float = 2,
    style: Qt.PenStyle = Qt.PenStyle.SolidLine,
) -> None:
    for pen in _pens(colour, width, style):
        painter.setPen(pen)
        painter.drawPolyline(QPolygonF(points))


def patch(painter: QPainter, shape: QPolygonF, colour: str, fill: QColor | None = None, width: float = 2) -> None:
    painter.setBrush(fill or tint(colour, 0.16))
    for pen in _pens(colour, width, Qt.PenStyle.SolidLine):
        painter.setPen(pen)
        painter.drawPolygon(shape)
        painter.setBrush(Qt.BrushStyle.NoBrush)


def ring(painter: QPainter, centre: QPointF, radius: float, colour: str) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for pen in _pens(colour, 2, Qt.PenStyle.SolidLine):
        painter.setPen(pen)
        painter.drawEllipse(centre, radius, radius)


def knob(painter: QPainter, centre: QPointF, colour: str = CHOSEN, radius: float = 5) -> None:
    painter.setPen(QPen(QColor(DARK), 1.5))
    painter.setBrush(QColor(colour))
    painter.drawEllipse(centre, theme.px(radius), theme.px(radius))


def pill_box(painter: QPainter, centre: QPointF, text: str, size: int) -> QRectF:
    """Where a pill goes, kept inside the view."""
    font, room = theme.font(size, bold=True), QRectF(painter.window()).adjusted(4, 4, -4, -4)
    width = min(QFontMetrics(font).horizontalAdvance(text[:300]) + theme.px(size + 4), room.width())
    box = QRectF(0, 0, width, theme.px(size + 9))
    box.moveCenter(centre)
    box.moveLeft(max(room.left(), min(box.left(), room.right() - box.width())))
    box.moveTop(max(room.top(), min(box.top(), room.bottom() - box.height())))
    return box


def pill(painter: QPainter, centre: QPointF, text: str, ink: str = "#efe8d8", fill: str = DARK, size: int = 12) -> None:
    """A few words on a rounded ground."""
    box = pill_box(painter, centre, text, size)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tint(fill, 0.9))
    painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
    write(painter, box, text, theme.font(size, bold=True), QColor(ink), CENTRE)


def warning(painter: QPainter, centre: QPointF, text: str) -> None:
    pill(painter, centre, text, "#ffffff", "#a52a1e")


def link_line(view: Projection, scene: Scene, link: Link) -> list[QPointF]:
    """A border along the top of its cliff, or a bridge from end to end."""
    levels = scene.spans[link.a].level, scene.spans[link.b].level
    if link.added:
        return [view.to_screen(point, level) for point, level in zip(link.border, levels, strict=False)]
    return [view.to_screen(point, max(levels)) for point in link.border]


def link_middle(view: Projection, scene: Scene, link: Link) -> QPointF:
    points: list[Point] = [(point.x(), point.y()) for point in link_line(view, scene, link)]
    return QPointF(*plane.halfway(points)) if points else QPointF()


def level_words(level: int) -> str:
    return f"level {level}".replace("-", "−")
