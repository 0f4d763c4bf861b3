"""A part of the map painted by itself, so that it can move over the rest."""

from collections.abc import Collection
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPixmap, QPolygonF, QRegion

from vtt.model import Point, Scene
from vtt.ui.map.plan.ground_cache import Land, widened
from vtt.ui.map.plan.painter import PlanPainter
from vtt.ui.map.scenery.build import Builder
from vtt.ui.map.scenery.paint_order import Scenery
from vtt.ui.map.scenery.textures import blank


def only(scene: Scene, spans: Collection[str]) -> Scene:
    """A scene of those spans, with their pieces and the links between them."""
    kept = {
        key: span.but(over=tuple(s for s in span.over if s in spans))
        for key, span in scene.spans.items()
        if key in spans
    }
    links = {key: link for key, link in scene.links.items() if link.a in kept and link.b in kept}
    pieces = (piece for piece in scene.features.values() if piece.span in kept)
    features = {piece.id: piece if piece.link in links else piece.but(link=None) for piece in pieces}
    return scene.but(spans=kept, links=links, features=features, placements={})


class PaintedCutout(NamedTuple):
    pixmap: QPixmap
    corner: Point
    """Its top left, from the lens's origin, so that a pan needs no new picture."""


class Cutout:
    """The scenery of a small scene. With `things`, only those pieces and links; with `flat`, no rock or cliffs."""

    def __init__(self, scene: Scene, things: Collection[str] = (), *, flat: bool = False) -> None:
        carried = {key: each for key, each in scene.markings.items() if each.span}
        self._scene, self._things, self._flat = (
            scene.but(backdrop=None, walls=(), doors=(), markings=carried),
            things,
            flat,
        )
        self._pictures: dict[object, PaintedCutout] = {}

    def _picture(self, view: PlanPainter) -> PaintedCutout:
        lens, ratio = view.lens, view.label_style.ratio
        key = (lens.scale, lens.slant, lens.camera.turn, ratio)
        if key not in self._pictures:
            whole = Builder(view.board.for_players, alone=True).build(self._scene, lens.camera.turn, view.board.floor)
            lying, standing = whole.lying, whole.standing
            if self._things:
                lying, standing = (
                    [i for i in some if (i.feature or i.link) in self._things] for some in (lying, standing)
                )
            land = Land(Scenery([i for i in lying if i.top or not self._flat], standing, whole.rise), None, None, [])
            box = (land.on_screen(lens) & widened(lens, 0.5)).toAlignedRect()
            pixmap = blank(box.width(), box.height(), ratio)
            with QPainter(pixmap) as painter:
                for _ in land.paint(painter, lens.within(box)):
                    pass
            self._pictures = {key: PaintedCutout(pixmap, (box.left() - lens.left, box.top() - lens.top))}
        return self._pictures[key]

    def box(self, view: PlanPainter) -> QRectF:
        pixmap, (x, y) = self._picture(view)
        return QRectF(QPointF(x + view.lens.left, y + view.lens.top), pixmap.deviceIndependentSize())

    def paint(self, painter: QPainter, view: PlanPainter) -> None:
        painter.drawPixmap(self.box(view).topLeft(), self._picture(view).pixmap)


def in_front(view: PlanPainter, point: Point, level: float, moving: Collection[str] = ()) -> QRegion:
    """Where standing ground hides something at a point that is at or below a level."""
    region, deep = QRegion(), view.size.height() * (view.lift > 0.05)
    row, window = view.xy(point)[1], QPolygonF(widened(view.lens, 0.1))
    for name in view.scenery.tops:
        span = view.scene.spans.get(name)
        if span is None or name in moving or span.level < level or name not in view.board.places.rounds:
            continue
        if deep and view.xy(view.board.places.rounds[name].centre)[1] <= row:
            continue
        shape = view.span_shape(name).intersected(window)
        if shape.isEmpty():
            continue
        region += QRegion(shape.toPolygon())
        if deep:
            corners = shape.toList()
            left, right = min(corners, key=QPointF.x), max(corners, key=QPointF.x)
            down = QPointF(0, deep)
            region += QRegion(QPolygonF([left, right, right + down, left + down]).toPolygon())
    return region
