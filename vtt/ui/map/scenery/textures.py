"""Seamless tiles of ground, and the crowns of trees, painted at the size at which they are seen."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from random import Random

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPixmap, QRadialGradient

from vtt.ui.map.scenery.paints import CLIFF, MIST, NO_PEN, SECTION, brush, ground_colour, lit, mix, pen, tint

SIDE = 100.0
"""A tile's side, in the units that patterns are drawn in."""
Pattern = Callable[[QPainter, str, Random], None]
_STRIP = 128


def _pixels(width: float, height: float, ratio: float) -> QSize:
    return QSize(max(1, math.ceil(width * ratio)), max(1, math.ceil(height * ratio)))


def blank(width: float, height: float, ratio: float = 1.0) -> QPixmap:
    """A transparent pixmap of that size on the screen."""
    pixmap = QPixmap(_pixels(width, height, ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


def unpainted(size: QSize, ratio: float) -> QPixmap:
    """Like `blank`, but still to be cleared. The system hands out memory as it is first written to, and slowly."""
    image = QImage(_pixels(size.width(), size.height(), ratio), QImage.Format.Format_ARGB32_Premultiplied)
    pixmap = QPixmap.fromImageInPlace(image, Qt.ImageConversionFlag.NoOpaqueDetection)
    pixmap.setDevicePixelRatio(ratio)
    return pixmap


def clear(pixmap: QPixmap, size: QSize) -> Iterator[None]:
    """Make so much of a pixmap transparent, with a pause after each strip."""
    for top in range(0, size.height() + 1, _STRIP):
        with QPainter(pixmap) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.fillRect(0, top, size.width() + 1, _STRIP + 1, Qt.GlobalColor.transparent)
        yield


def _scatter(random: Random, count: int, reach: float) -> Iterator[tuple[float, float, float]]:
    """Places with a chance number each, repeated across any edge that they come near."""
    for _ in range(count):
        x, y, chance = random.random() * SIDE, random.random() * SIDE, random.random()
        for across in (x, *([x + SIDE] if x < reach else [x - SIDE] if x > SIDE - reach else [])):
            for down in (y, *([y + SIDE] if y < reach else [y - SIDE] if y > SIDE - reach else [])):
                yield across, down, chance


def _mottle(painter: QPainter, colour: str, random: Random, cells: int, strength: int) -> None:
    """Soft patches: a few random pixels, greatly enlarged."""
    rows = [bytes(random.randrange(strength) for _ in range(cells)) for _ in range(cells)]
    wrapped = b"".join((row * 2)[: cells + 2] for row in (rows * 2)[: cells + 2])
    patches = QImage(wrapped, cells + 2, cells + 2, cells + 2, QImage.Format.Format_Indexed8)
    patches.setColorTable([tint(colour, alpha / 255).rgba() for alpha in range(strength)])
    cell = SIDE / cells
    painter.drawImage(QRectF(-cell, -cell, SIDE + 2 * cell, SIDE + 2 * cell), patches)


def _specks(painter: QPainter, colour: str, random: Random, count: int, size: float, alpha: float = 0.6) -> None:
    painter.setPen(NO_PEN)
    painter.setBrush(brush(colour, alpha))
    for x, y, chance in _scatter(random, count, 2 * size):
        painter.drawEllipse(QPointF(x, y), size * (0.5 + chance), size * (0.5 + chance * 0.7))


def _grass(painter: QPainter, colour: str, random: Random) -> None:
    for shade, count in ((mix(colour, "#2c5a2a", 0.42), 46), (lit(colour, 0.35), 30)):
        painter.setPen(pen(shade, 0.33, 0.7))
        tufts = _scatter(random, count, 4)
        painter.drawLines(
            [
                QLineF(x + n * 0.4, y, x + n * 0.9, y - 1.7 - tall + abs(n) * 0.6)
                for x, y, tall in tufts
                for n in (-1, 0, 1)
            ]
        )
    _specks(painter, "#fff6d8", random, 9, 0.38, 0.9)
    _specks(painter, "#f0c850", random, 5, 0.38, 0.9)


def _undergrowth(painter: QPainter, colour: str, random: Random) -> None:
    _specks(painter, "#3c6a38", random, 26, 2.2, 0.16)
    _specks(painter, "#c9b265", random, 26, 0.42)
    painter.setPen(pen("#35602f", 0.35, 0.6))
    ferns = _scatter(random, 30, 4)
    painter.drawLines([QLineF(x, y, x + n * 0.8, y - 2.6 + abs(n) * 0.7) for x, y, _ in ferns for n in range(-2, 3)])


def _courses(painter: QPainter, colour: str, random: Random, rows: int, columns: int, joint: float) -> None:
    """Stones or planks in staggered rows."""
    high, wide = SIDE / rows, SIDE / columns
    for row in range(rows):
        start = random.random() * wide
        cuts = [start + (n + random.uniform(-0.22, 0.22)) * wide for n in range(columns)]
        for left, right in zip(cuts, [*cuts[1:], cuts[0] + SIDE], strict=True):
            fill = brush(lit(colour, random.choice((-0.06, -0.02, 0.06, 0.14, 0.22))), 0.75)
            for shift in (0, -SIDE) if right > SIDE else (0, SIDE) if left < 0 else (0,):
                painter.fillRect(QRectF(left + shift, row * high + joint / 2, right - left - joint, high - joint), fill)


def _paving(rows: int, columns: int, joint: float, depth: float) -> Pattern:
    def pattern(painter: QPainter, colour: str, random: Random) -> None:
        painter.fillRect(QRectF(0, 0, SIDE, SIDE), brush("#5a3d1e", depth))
        _courses(painter, colour, random, rows, columns, joint)
        _mottle(painter, colour, random, 5, 200 if rows > 18 and columns > 5 else 90)

    return pattern


def _sand(painter: QPainter, colour: str, random: Random) -> None:
    painter.setPen(pen("#a87a35", 0.35, 0.3))
    for x, y, chance in _scatter(random, 26, 9):
        painter.drawArc(QRectF(x - 4 - 3 * chance, y, 8 + 6 * chance, 4), 30 * 16, 120 * 16)
    _specks(painter, "#a87a35", random, 50, 0.25, 0.5)
    _specks(painter, "#fff3d0", random, 30, 0.3)


def _dirt(painter: QPainter, colour: str, random: Random) -> None:
    _specks(painter, lit(colour, -0.3), random, 16, 2.4, 0.14)
    _specks(painter, lit(colour, -0.35), random, 46, 0.42, 0.5)
    _specks(painter, lit(colour, 0.45), random, 30, 0.5)


def _bare_rock(painter: QPainter, colour: str, random: Random) -> None:
    for x, y, chance in _scatter(random, 20, 14):
        way = Random(chance)
        crack = [QPointF(x + n * 3.2, y + way.uniform(-2, 2) + n * (chance - 0.5) * 4) for n in range(-2, 2)]
        painter.setPen(pen(lit(colour, 0.4), 0.45, 0.6))
        painter.drawPolyline([point + QPointF(0, 0.5) for point in crack])
        painter.setPen(pen(lit(colour, -0.45), 0.35, 0.55))
        painter.drawPolyline(crack)
    _specks(painter, lit(colour, -0.3), random, 30, 0.45, 0.45)
    _specks(painter, "#8fa45c", random, 7, 1.6, 0.25)


def _water(painter: QPainter, colour: str, random: Random) -> None:
    painter.setPen(pen("#ffffff", 0.42, 0.6))
    for x, y, chance in _scatter(random, 26, 9):
        for start in (x - 3 - chance, x):
            painter.drawArc(QRectF(start, y, 3 + chance, 2.4), 200 * 16, 140 * 16)


def _strata(painter: QPainter, colour: str, random: Random) -> None:
    for light, alpha in ((-0.5, 0.3), (0.4, 0.3)):
        painter.setPen(pen(lit(colour, light), 0.45, alpha))
        seams = _scatter(random, 60, 9)
        painter.drawLines([QLineF(x - 1 - 5 * long, y, x + 3, y + long - 0.5) for x, y, long in seams])
    _specks(painter, lit(colour, -0.4), random, 40, 0.5, 0.35)


def _mist(painter: QPainter, colour: str, random: Random) -> None:
    _mottle(painter, "#ffffff", random, 6, 190)


_PATTERNS: dict[str, Pattern] = {
    "grass": _grass,
    "forest": _undergrowth,
    "street": _paving(20, 16, 0.55, 0.2),
    "stone": _paving(10, 8, 0.5, 0.24),
    "sand": _sand,
    "rock": _bare_rock,
    "water": _water,
    "deck": _paving(26, 4, 0.45, 0.55),
    "cliff": _strata,
    "section": _strata,
    "mist": _mist,
}


@lru_cache(maxsize=48)
def tile(kind: str, width: int, height: int) -> QPixmap:
    """A ground type's tile; also 'cliff', 'mist' and 'section'."""
    colour, random = {"cliff": CLIFF, "mist": MIST, "section": SECTION}.get(kind) or ground_colour(kind), Random(kind)
    pixmap = QPixmap(width, height)
    pixmap.fill(tint(colour))
    with QPainter(pixmap) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(width / SIDE, height / SIDE)
        _mottle(painter, lit(colour, 0.4), random, 4, 90)
        _mottle(painter, mix(colour, "#3d3a20", 0.4), random, 7, 60)
        if width >= 64:
            _PATTERNS.get(kind, _dirt)(painter, colour, random)
    return pixmap


LEAVES = ("#4f8a45", "#63964a", "#3f7a47", "#7f9c5a", "#2f6140")


@lru_cache(maxsize=256)
def crown(variant: int, side: int) -> QPixmap:
    """A tree's foliage, which looks the same from any side."""
    colour, random = LEAVES[variant % len(LEAVES)], Random(variant)
    pixmap = blank(side, side)
    turns = [n * math.tau / 8 + random.uniform(-0.2, 0.2) for n in range(8)]
    clumps = [(29 * math.cos(turn), 27 * math.sin(turn), random.uniform(15, 19.5)) for turn in turns]
    clumps = [*sorted(clumps, key=lambda clump: -clump[1]), (9, 6, 22), (-13, 2, 19), (-3, -14, 20)]
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(side / 100, side / 100)
        painter.translate(50, 50)
        painter.setPen(NO_PEN)
        painter.setBrush(brush(mix(colour, "#12281c", 0.65)))
        for x, y, radius in clumps:
            painter.drawEllipse(QPointF(x, y + 0.6), radius + 1.4, radius + 1.4)
        for x, y, radius in clumps:
            sun = (-x - y * 1.3) / 70
            base = mix(colour, "#cfe27e" if sun > 0 else "#17382a", round(abs(sun) * 0.6, 2))
            glow = QRadialGradient(x - radius * 0.35, y - radius * 0.45, radius * 1.5)
            glow.setColorAt(0, tint(mix(base, "#dcec96", 0.32)))
            glow.setColorAt(0.55, tint(base))
            glow.setColorAt(1, tint(mix(base, "#17382a", 0.45)))
            painter.setBrush(glow)
            painter.drawEllipse(QPointF(x, y), radius, radius)
    return pixmap
