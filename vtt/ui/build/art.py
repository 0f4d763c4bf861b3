"""Pictures of pieces and ground for the palette and for previews, drawn by the map's own scenery."""

from collections.abc import Iterable
from functools import cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap

from vtt.mapping.pieces import VESSELS, deck_outline, feature_of
from vtt.model import Body, Feature, Link, Scene, Span, with_rows
from vtt.ui.map.core.camera import Camera, Lens, level_metres
from vtt.ui.map.scenery import ways
from vtt.ui.map.scenery.build import Builder
from vtt.ui.map.scenery.faces import Canvas
from vtt.ui.map.scenery.land import Setting
from vtt.ui.map.scenery.paint_order import Scenery
from vtt.ui.map.scenery.pieces import piece

_TILT = 0.85


def _paint(painter: QPainter, scenery: Scenery, lens: Lens) -> None:
    painter.save()
    for _ in scenery.paint(Canvas(painter, lens)):
        pass
    painter.restore()


def paint_pieces(painter: QPainter, camera: Camera, size: QSize, scene: Scene, features: Iterable[Feature]) -> None:
    """Pieces that are not on the map yet, where they would stand."""
    rise = level_metres(scene)
    items = [piece(feature, scene.spans[feature.span].level, camera.turn, rise, []) for feature in features]
    _paint(painter, Scenery([], items, rise), Lens(camera, size, rise))


def _model(name: str) -> Scenery:
    scene = Scene(id="model", open_sky=False)
    rise = level_metres(scene)
    if kind := next((kind for kind in VESSELS if kind == name), None):
        deck = Span(id="deck", body="vessel", ground="deck", outline=deck_outline(kind, (0, 0)))
        bodies = with_rows({}, Body(id="vessel", kind=kind))
        return Builder(False).build(scene.but(bodies=bodies, spans=with_rows({}, deck)), 0)
    if name == "bridge" or name == "ladder":
        ends = ((-3.0, 1.5), (3.0, -1.5)) if name == "bridge" else ((-1.0, 0.5), (0.5, -0.5))
        a, b = Span(id="a", outline=ends), Span(id="b", outline=ends, level=int(name == "ladder"))
        link = Link(id="a~b", a="a", b="b", kind=name, added=True, border=ends)
        setting = Setting(0, rise, False)
        return Scenery(list(ways.lying(link, a, b, setting)), list(ways.standing(link, a, b, None, setting)), rise)
    feature = feature_of(name, name, "ground", (0, 0)).but(cover=False, angle=18.0)
    return Scenery([], [piece(feature, 0, 0, rise, [])], rise)


@cache
def thumbnail(name: str, width: int, height: int, ratio: float) -> QPixmap:
    """A piece, a vessel, a bridge or a ladder, as large as fits."""
    scenery, size = _model(name), QSize(width, height)
    slant = Lens(Camera(tilt=_TILT), size, scenery.rise).slant
    box = QRectF()
    for item in (*scenery.lying, *scenery.standing):
        top, bottom = item.rows(slant)
        box = box.united(QRectF(item.box.left, top, item.box.right - item.box.left, bottom - top))
    scale = min(width / box.width(), height / box.height())
    camera = Camera(centre=(box.center().x(), box.center().y() / slant.squash), scale=scale, tilt=_TILT)
    pixmap = QPixmap(size * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        _paint(painter, scenery, Lens(camera, size, scenery.rise))
    return pixmap
