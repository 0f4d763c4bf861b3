"""How roads, lettering and the pen's strokes look."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainterPath, QPolygonF, QTransform

from vtt.geometry.markings import stretches_on
from vtt.model import Point, Span
from vtt.model.scenery import Marking
from vtt.ui import theme
from vtt.ui.map.core.camera import turned
from vtt.ui.map.scenery.faces import Canvas, ClippedFaces, Face, Floor, SceneryItem, Stroke
from vtt.ui.map.scenery.land import Setting
from vtt.ui.map.scenery.paints import OUTLINE, brush, lit, pen


def rim_of(colour: str) -> str:
    """The colour that sets a line or a letter off from any ground."""
    return OUTLINE if QColor(colour).lightnessF() > 0.3 else "#f6ecd4"


def roads_on(span: Span, roads: Sequence[Marking], floors: Sequence[Floor], setting: Setting) -> Iterator[SceneryItem]:
    """All verges lie under all surfaces, so that roads which meet become one."""
    z = span.level * setting.rise
    lines = [
        (road, [(*turned(point, setting.turn), z) for point in stretch])
        for road in roads
        for stretch in stretches_on(road, span.id)
    ]
    for above, shade, share in ((0.01, -0.3, 1.0), (0.02, 0.0, 0.84)) if lines and floors else ():
        face = ClippedFaces(floors, [_Band(line, pen(lit(r.colour, shade), r.width * share)) for r, line in lines])
        item = SceneryItem(z + above, 0, faces=[face], rough=[face])
        yield item.close(max(road.width for road, _ in lines) / 2)


def kept_clear(span: Span, markings: Iterable[Marking]) -> Iterator[tuple[Point, ...]]:
    """The outlines on a span where no tree or shrub is to grow."""
    for each in markings:
        if each.kind == "road":
            yield from ((*line[::3], *line[::-3]) for line in stretches_on(each, span.id))
        elif each.kind == "lettering" and each.span == span.id:
            yield tuple((at.x(), at.y()) for at in QPolygonF(lettering_shape(each).boundingRect()).toList())


def _flatten(canvas: Canvas, z: float) -> None:
    canvas.painter.setTransform(QTransform(1, 0, 0, canvas.slant.squash, 0, -z * canvas.slant.lift), True)


class _Band(Stroke):
    """A line whose width lies on the ground, and so narrows as the view tilts."""

    __slots__ = ()

    def draw(self, canvas: Canvas) -> None:
        canvas.painter.save()
        _flatten(canvas, self.vertices[0][2])
        canvas.painter.setPen(self.edge)
        canvas.painter.drawPolyline([QPointF(u, v) for u, v, _ in self.vertices])
        canvas.painter.restore()


@lru_cache(maxsize=256)
def _glyphs(text: str) -> QPainterPath:
    """Words about their middle, with capitals about one unit tall."""
    font, path = theme.font(12, bold=True, serif=True), QPainterPath()
    font.setPixelSize(100)
    path.addText(0, 0, font, text)
    return QTransform.fromScale(1 / 70, 1 / 70).map(path.translated(-path.boundingRect().center().x(), 35))


def lettering_shape(marking: Marking, turn: int = 0) -> QPainterPath:
    """On the turned plan, and never upside down."""
    angle = (marking.angle + 90 * turn + 90) % 180 - 90
    place = QTransform().translate(*turned(marking.points[0][1], turn)).rotate(angle)
    return place.scale(marking.width, marking.width).map(_glyphs(marking.text))


class _Letters(Face):
    __slots__ = ("path",)

    def __init__(self, marking: Marking, z: float, turn: int) -> None:
        self.path = lettering_shape(marking, turn)
        box, rim = self.path.boundingRect(), pen(rim_of(marking.colour), marking.width * 0.16, 0.75)
        super().__init__(((box.left(), box.top(), z), (box.right(), box.bottom(), z)), brush(marking.colour), rim)

    def draw(self, canvas: Canvas) -> None:
        canvas.painter.save()
        _flatten(canvas, self.vertices[0][2])
        canvas.painter.strokePath(self.path, self.edge)
        canvas.painter.fillPath(self.path, canvas.brush(self.paint))
        canvas.painter.restore()


def lettering(marking: Marking, level: int, setting: Setting) -> SceneryItem:
    face = _Letters(marking, level * setting.rise, setting.turn)
    return SceneryItem(level * setting.rise + 0.03, 0, faces=[face], rough=[face]).close(marking.width / 4)


def pen_stroke(marking: Marking, level: int, setting: Setting) -> SceneryItem:
    """It lies at one level and over all the land, so no cliff or secret place shows in its shape."""
    line = [(*turned(point, setting.turn), level * setting.rise) for _, point in marking.points]
    rim, ink = pen(rim_of(marking.colour), marking.width * 1.6, 0.7), pen(marking.colour, marking.width)
    faces: list[Face] = [Stroke(line, rim), Stroke(line, ink)]
    return SceneryItem(math.inf, math.inf, faces=faces, rough=faces).close(marking.width)
