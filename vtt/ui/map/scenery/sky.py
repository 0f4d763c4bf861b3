"""The sky behind everything, and its clouds."""

import math
from functools import lru_cache
from random import Random

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QPolygonF, QRadialGradient

from vtt.model import Scene
from vtt.ui.map.scenery.mainland.countryside import in_the_country
from vtt.ui.map.scenery.paints import NO_PEN, brush, fade, mix, tint
from vtt.ui.map.scenery.textures import blank

_AIR = ((0, "#4f8ac6"), (0.24, "#86b2d6"), (0.46, "#c6d3d2"), (0.62, "#f0d9b2"), (0.8, "#e3b491"), (1, "#b9806f"))
_CLOTHS = (("#303a4c", "#1d1f2a"), ("#e9e1cf", "#cfc3a8"), ("#000000", "#000000"))
_FIELDS = (("#55703f", "#47603a"), ("#c3d19c", "#b0c286"), ("#000000", "#000000"))
_SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform


@lru_cache(maxsize=8)
def _puff(shade: str) -> QPixmap:
    pixmap = blank(64, 64)
    with QPainter(pixmap) as painter:
        painter.fillRect(pixmap.rect(), fade((0.1, "#fffdf6", 1), (0.5, mix("#fff6e8", shade, 0.25), 1), (1, shade, 1)))
        edge = QRadialGradient(32, 32, 32)
        for position, alpha in ((0.55, 1.0), (0.82, 0.7), (1, 0.0)):
            edge.setColorAt(position, tint("#000000", alpha))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        painter.fillRect(pixmap.rect(), edge)
    return pixmap


@lru_cache(maxsize=16)
def cloud(variant: int, shade: str = "#e0b7a4") -> QPixmap:
    """A heap of cloud, twice as wide as it is high, that thins away underneath."""
    random, pixmap, puff = Random(variant), blank(400, 200), _puff(shade)
    puffs = []
    for _ in range(70):
        across = random.uniform(-1, 1)
        heap = (1 - abs(across) ** 1.4) * (0.75 + 0.25 * math.sin(across * 6 + variant * 2))
        radius = random.uniform(12, 22) + 20 * heap * random.random()
        puffs.append((150 - random.random() * 105 * heap, 200 + across * 170, radius))
    with QPainter(pixmap) as painter:
        painter.setRenderHints(_SMOOTH)
        for y, x, radius in sorted(puffs):
            painter.drawPixmap(QRectF(x - radius * 1.2, y - radius, radius * 2.4, radius * 2), puff, puff.rect())
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        painter.fillRect(pixmap.rect(), fade((0.5, "#000000", 1), (0.88, "#000000", 0)))
    return pixmap


def _far_island(painter: QPainter, x: float, y: float, wide: float, haze: str, random: Random) -> None:
    depths = (0, 0.2, 0.32, 0.62, 0.4, 0.8, 0.36, 0.26, 0)
    rock = [
        QPointF(x + wide * (n / 8 - 0.5), y + wide * deep * random.uniform(0.7, 1)) for n, deep in enumerate(depths)
    ]
    painter.setBrush(fade((0, mix("#6b6488", haze, 0.5), 1), (1, mix("#6b6488", haze, 0.8), 0.6)))
    painter.drawPolygon(QPolygonF(rock))
    painter.setBrush(brush(mix("#6f9a74", haze, 0.55)))
    painter.drawEllipse(QPointF(x, y), wide / 2, wide * 0.085)
    for _ in range(4):
        painter.drawEllipse(QPointF(x + wide * random.uniform(-0.3, 0.3), y - wide * 0.07), wide * 0.07, wide * 0.07)


@lru_cache(maxsize=2)
def _sky_picture() -> QPixmap:
    """Painted small, once: all of it is soft, so it enlarges well."""
    wide, high, random = 960, 600, Random(4)
    pixmap = QPixmap(wide, high)
    with QPainter(pixmap) as painter:
        painter.setRenderHints(_SMOOTH)
        painter.setPen(NO_PEN)
        painter.fillRect(pixmap.rect(), fade(*((position, colour, 1) for position, colour in _AIR)))
        sun = QRadialGradient(40, high * 0.52, 420)
        sun.setColorAt(0, tint("#fff3cf", 0.55))
        sun.setColorAt(1, tint("#fff3cf", 0))
        painter.fillRect(pixmap.rect(), sun)
        for x, y, size, haze in ((880, 130, 44, "#86b2d6"), (925, 235, 24, "#b0c8d4"), (52, 250, 28, "#c6d3d2")):
            _far_island(painter, x, y, size, haze, random)
        painter.setOpacity(0.62)
        for n, (x, y, size) in enumerate(((-40, 60, 250), (350, 8, 170), (660, 20, 300), (560, 150, 110))):
            painter.drawPixmap(QRectF(x, y, size, size * 0.36), cloud(n % 2, "#b9cbe2"), QRectF(0, 0, 400, 200))
        for row, (y, size, opacity) in enumerate(((372, 150, 0.4), (398, 230, 0.55), (440, 320, 0.7), (495, 430, 0.8))):
            painter.setOpacity(opacity)
            left = -random.uniform(0.2, 0.6) * size
            while left < wide:
                box = QRectF(left, y + random.uniform(-16, 16), size, size * (0.3 + row * 0.04))
                painter.drawPixmap(box, cloud(random.randrange(3)), QRectF(0, 0, 400, 200))
                left += size * random.uniform(0.55, 0.9)
    return pixmap


def sky(width: int, height: int, ratio: float, scene: Scene, theme: int) -> QPixmap:
    """The background of a view. In the country it is fields, and indoors only a cloth, in the colours of a theme."""
    colours = None if scene.open_sky else (_FIELDS if in_the_country(scene) else _CLOTHS)[theme]
    return _background(width, height, ratio, colours)


@lru_cache(maxsize=3)
def _background(width: int, height: int, ratio: float, colours: tuple[str, str] | None) -> QPixmap:
    wide, high = max(1, math.ceil(width * ratio)), max(1, math.ceil(height * ratio))
    if colours is None:
        mode = Qt.AspectRatioMode.IgnoreAspectRatio
        pixmap = _sky_picture().scaled(wide, high, mode, Qt.TransformationMode.SmoothTransformation)
    else:
        pixmap = QPixmap(wide, high)
        with QPainter(pixmap) as painter:
            painter.fillRect(pixmap.rect(), fade((0, colours[0], 1), (1, colours[1], 1)))
    pixmap.setDevicePixelRatio(ratio)
    return pixmap
