"""How a piece that was made from a picture looks."""

from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap, QTransform

from vtt.errors import UserError
from vtt.model import Feature
from vtt.ui.map.scenery.backdrop import Pictures, stored
from vtt.ui.map.scenery.faces import Billboard, Canvas, Face
from vtt.ui.map.scenery.paints import STONE, lit
from vtt.ui.map.scenery.sketch import Sketch, circle, rectangle

LONGEST = 512
"""Pixels. A piece's picture is kept no larger."""
SIDE = 5.0
"""Its longer side at the usual size, in a sketch's units."""
_MOST_KEPT = 400
_images: dict[str, QImage] = {}
"""By hash, and so the same for every campaign and seat."""


def load_pictures(names: Iterable[str | None], pictures: Pictures | None) -> None:
    """Have some pictures ready to be drawn. They are small, so this needs no thread."""
    for name in filter(None, names):
        if name not in _images:
            from vtt.ui.pictures import decode

            try:
                _images[name] = decode(stored(pictures, name), LONGEST)
            except UserError:
                continue
        _images[name] = _images.pop(name)
    for name in list(_images)[:-_MOST_KEPT]:
        del _images[name]


def image_of(name: str | None) -> QImage | None:
    return _images.get(name or "")


@lru_cache(maxsize=256)
def _sized(name: str, width: int, dark: bool = False) -> QPixmap:
    """Qt paints a picture coarsely when it shrinks it by much, so it is shrunk beforehand."""
    image = _images.get(name, QImage(1, 1, QImage.Format.Format_Mono))
    image = image.scaledToWidth(min(width, image.width()), Qt.TransformationMode.SmoothTransformation)
    image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    if dark:
        with QPainter(image) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
            painter.fillRect(image.rect(), QColor(30, 24, 36, 120))
    return QPixmap.fromImage(image)


class _Overhead(Face):
    """A picture seen from above, on a block of its own shape. The vertices are its corners, at the top."""

    __slots__ = ("foot", "name")

    def __init__(self, sketch: Sketch, name: str, long: float, wide: float, high: float) -> None:
        super().__init__([sketch.vertex(x, y, high) for x, y in rectangle(0, 0, long, wide)])
        self.name, self.foot = name, sketch.z

    def draw(self, canvas: Canvas) -> None:
        painter, (a, b, _, d) = canvas.painter, self.flat(canvas.slant).toList()
        across, down, drop = b - a, d - a, (self.vertices[0][2] - self.foot) * canvas.slant.lift
        width = 16 << int(max(across.manhattanLength(), down.manhattanLength()) * canvas.pixels / 16).bit_length()
        layers = min(8 if canvas.draft else 160, int(drop * canvas.pixels))
        for layer in range(layers, -1, -1):
            pixmap, lower = _sized(self.name, width, layer > 0), drop * layer / max(1, layers)
            painter.save()
            painter.setTransform(QTransform(across.x(), across.y(), down.x(), down.y(), a.x(), a.y() + lower), True)
            painter.drawPixmap(QRectF(0, 0, 1, 1), pixmap, pixmap.rect())
            painter.restore()


def draw_picture(sketch: Sketch, feature: Feature, high: float) -> None:
    """High ground has its top at `high`. A picture that can't be read leaves a plain block."""
    name, image = feature.picture or "", image_of(feature.picture)
    if image is None:
        sketch.block(0, 0, (SIDE / 2, SIDE / 2, high), STONE)
        return
    long, wide = (SIDE * side / max(image.width(), image.height()) for side in (image.width(), image.height()))
    if feature.piece == "overhead":
        high = high if feature.height else 0.7 * feature.cover
        sketch.item.add(_Overhead(sketch, name, long, wide, high))
        foot = Face([sketch.vertex(x, y, 0) for x, y in rectangle(0, 0, long, wide)])
        # Never painted: it gives the item its bounds, and takes clicks.
        sketch.item.add(foot)
        return
    scale = min(high / wide, 3 * feature.size) if feature.height else feature.size
    long, tall = long * scale, wide * scale
    base, radius = max(0, high - tall) if feature.height else 0, min(long / scale, SIDE) * 0.36
    sketch.shadow(circle(0, 0, radius, 12), 1)
    if base:
        sketch.column(0, 0, radius, 0, base, lit(STONE, -0.1))
    centre, unit = sketch.vertex(0, 0, base + tall * 0.55), sketch.unit
    sketch.put(Billboard(centre, long * unit, tall * unit, lambda width: _sized(name, width)))
