"""The realm's sky, and the cyclone of cloud beneath its islands."""

import math
from functools import lru_cache
from random import Random

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPixmap, QRadialGradient

from vtt.ui.map.scenery.paints import NO_PEN, fade, pen, tint
from vtt.ui.map.scenery.sky import cloud
from vtt.ui.map.scenery.textures import blank

SLANT = 0.55
"""How much shorter a league looks from north to south than from east to west."""
SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
_RADIUS, _ARMS, _TWIST = 1100, 5, 2.3
_AIR = ((0, "#4f8ac6"), (0.3, "#86b2d6"), (0.62, "#c6d3d2"), (1, "#ecd2ad"))
_DEPTHS = (
    (0, "#1c1530", 1),
    (0.07, "#382b55", 1),
    (0.17, "#6f5d8c", 1),
    (0.34, "#a695ad", 0.95),
    (0.6, "#b5b3c6", 0.6),
    (1, "#c6d3d2", 0),
)
_SHADES = ("#7c6796", "#b195ab", "#e0b7a4", "#e8cbb2", "#b9cbe2")
"""Of the clouds, from the eye outward."""


def paint_air(painter: QPainter, box: QRectF) -> None:
    painter.fillRect(box, fade(*((position, colour, 1) for position, colour in _AIR)))


def paint_cloud(painter: QPainter, centre: QPointF, width: float, variant: int = 0, shade: str = "#e0b7a4") -> None:
    box = QRectF(centre.x() - width / 2, centre.y() - width / 4, width, width / 2)
    painter.drawPixmap(box, cloud(variant, shade), QRectF(0, 0, 400, 200))


def _on_arm(turn: float, share: float) -> QPointF:
    """A point so far out on the spiral that starts at an angle. Near the eye it drops away."""
    angle, reach = turn + _TWIST * math.log(share), share * _RADIUS
    return QPointF(reach * math.cos(angle), reach * math.sin(angle) * SLANT + 50 * math.exp(-share * 9))


@lru_cache(maxsize=1)
def _picture() -> QPixmap:
    """Painted once: all of it is soft, so it enlarges well."""
    random, pixmap = Random(7), blank(round(2.2 * _RADIUS), round(2.4 * _RADIUS * SLANT))
    with QPainter(pixmap) as painter:
        painter.setRenderHints(SMOOTH)
        painter.translate(QRectF(pixmap.rect()).center())
        painter.save()
        painter.translate(0, 24)
        painter.scale(1, SLANT)
        depths = QRadialGradient(0, 0, _RADIUS)
        for position, colour, alpha in _DEPTHS:
            depths.setColorAt(position, tint(colour, alpha))
        painter.setPen(NO_PEN)
        painter.setBrush(depths)
        painter.drawEllipse(QPointF(), _RADIUS, _RADIUS)
        painter.restore()
        for _ in range(90):
            turn, start = random.uniform(0, math.tau), random.uniform(0.02, 0.7)
            wind = QPainterPath(_on_arm(turn, start))
            for step in range(1, 30):
                wind.lineTo(_on_arm(turn, start * (1 + step / 50)))
            painter.strokePath(wind, pen("#fff6e8", 1 + 3 * start, random.uniform(0.08, 0.22)))
        heaps = []
        for arm in range(_ARMS):
            share = 0.06
            while share < 1:
                heaps.append((_on_arm(arm * math.tau / _ARMS + random.gauss(0, 0.1), share), share))
                share += (0.0035 + 0.017 * share) * random.uniform(0.5, 1.5)
        for at, share in sorted(heaps, key=lambda heap: heap[0].y()):
            painter.setOpacity(min(0.9, share * 3.6, (1.04 - share) * 2.6))
            shade = _SHADES[min(4, int(math.sqrt(share) * 5.6 - 1 + random.uniform(0, 0.4)))]
            paint_cloud(painter, at, (30 + 210 * share) * random.uniform(0.7, 1.25), random.randrange(2), shade)
    return pixmap


def paint_cyclone(painter: QPainter, eye: QPointF, radius: float) -> None:
    picture, scale = _picture(), radius / _RADIUS
    box = QRectF(0, 0, picture.width() * scale, picture.height() * scale)
    box.moveCenter(eye)
    painter.drawPixmap(box, picture, QRectF(picture.rect()))
