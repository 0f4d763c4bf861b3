"""A token on the map: a figure on a base that shows its Life, with a few signs round it."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPixmap

from vtt.engine import Meter
from vtt.ui import theme
from vtt.ui.map.scenery.backdrop import Pictures
from vtt.ui.map.scenery.faces import polygon_of
from vtt.ui.map.scenery.paints import NO_BRUSH, NO_PEN, brush, mix, pen
from vtt.ui.map.scenery.textures import blank
from vtt.ui.map.tokens.painting import (
    DETAILED,
    INK,
    NIGHT,
    REACH,
    SIDES,
    SMOOTH,
    TokenLook,
    framed,
    height_words,
    loaded,
    outline,
    tag,
    write,
)

FOOT = 1.08
"""How far under a token's centre its base is, in radii."""
_LIFE, _LOST, _ALARM = "#ff8f8a", "#4a5064", "#e5382b"
_MOST_PIPS = 8
_MOST_SIGNS = 2
_SHIELD = ((-1, -0.95), (0, -1.12), (1, -0.95), (1, 0.35), (0.6, 0.9), (0, 1.25), (-0.6, 0.9), (-1, 0.35))


def standing(lift: float) -> float:
    """How far over its place a token's centre is, in radii: it stands there, but from above it lies on it."""
    return FOOT * min(1.0, lift * 1.3)


def sprite(
    look: TokenLook, radius: int, ratio: float, pictures: Pictures | None, hidden: bool = False, letters: float = 0
) -> QPixmap:
    """One that is `hidden` behind something shows through it, with a dashed frame. `letters` is the least type."""
    if look.emblem.portrait:
        look = look._replace(emblem=loaded(look.emblem, pictures))
    if radius < DETAILED:
        return _figure(look.brief(), radius, ratio, hidden)
    return _signed(look, radius, ratio, hidden, letters)


@lru_cache(maxsize=1000)
def _signed(look: TokenLook, radius: int, ratio: float, hidden: bool, letters: float) -> QPixmap:
    # Copies differ mostly in their signs, so the rest is painted once for all of them.
    pixmap = _figure(look.brief(), radius, ratio, hidden)
    if look != look.brief():
        pixmap = pixmap.copy()
        with QPainter(pixmap) as painter:
            painter.setRenderHints(SMOOTH)
            painter.translate(math.ceil(radius * REACH), math.ceil(radius * REACH))
            _paint_signs(painter, look, radius, min(radius * 0.62, max(letters, 4 + radius * 0.3)))
    return pixmap


@lru_cache(maxsize=500)
def _figure(look: TokenLook, radius: int, ratio: float, hidden: bool) -> QPixmap:
    half, lying, plunging = math.ceil(radius * REACH), look.down and not look.call, "plunging" in look.marks
    pixmap = blank(2 * half, 2 * half, ratio)
    picture = framed(look.emblem, 2 * radius, radius, ratio, lying, hidden or look.unseen)
    with QPainter(pixmap) as painter:
        painter.setRenderHints(SMOOTH)
        painter.translate(half, half)
        if plunging:
            painter.setPen(pen(INK, radius * 0.09, 0.9))
            for x, top in ((-1.15, -0.9), (-0.75, -1.35), (0.75, -1.4), (1.15, -1.0)):
                painter.drawLine(QPointF(x, top) * radius, QPointF(x, top + 0.6) * radius)
        elif not lying:
            _paint_base(painter, SIDES[look.emblem.side], radius)
        painter.save()
        if lying:
            painter.setOpacity(0.9 if look.emblem.side in ("heroes", "allies") else 0.68)
            painter.translate(0, radius * 0.4)
            painter.scale(0.95, 0.66)
            painter.rotate(-80)
        else:
            painter.setOpacity(0.62 if look.unseen or "hidden" in look.marks else 0.8 if hidden else 1.0)
            if look.call:
                painter.rotate(28 if plunging else -16)
                painter.strokePath(outline(look.emblem, radius * 1.04), pen(_ALARM, radius * 0.2))
        painter.drawPixmap(-radius, -radius, picture)
        painter.restore()
        if "swirl" in look.marks:
            _paint_wind(painter, radius)
        if look.life and (most := max(look.life.value, look.life.most or 0)) and not (lying or plunging):
            _paint_life(painter, look.life.value, most, radius)
    return pixmap


def _paint_base(painter: QPainter, colour: str, radius: float) -> None:
    painter.setPen(NO_PEN)
    painter.setBrush(brush(NIGHT, 0.28))
    painter.drawEllipse(QPointF(0.06, FOOT + 0.08) * radius, radius * 1.08, radius * 0.28)
    painter.setPen(pen(NIGHT, 1, 0.6))
    for down, shade in ((0.04, 0.45), (-0.08, 0.0)):
        painter.setBrush(brush(mix(colour, NIGHT, shade)))
        painter.drawEllipse(QPointF(0, FOOT + down) * radius, radius * 0.94, radius * 0.26)


def _paint_life(painter: QPainter, value: int, most: int, radius: float) -> None:
    """Pips while they can be counted at a glance; or else a bar, with the number if it can be read."""
    step = radius * min(0.36, 2.0 / most)
    pips = most <= _MOST_PIPS and step >= 3.5
    wide = step * most if pips else radius * 1.7
    high = step if pips else radius * (0.54 if radius >= DETAILED else 0.3)
    box, edge = QRectF(-wide / 2, radius * FOOT - high / 2, wide, high), max(0.8, radius * 0.04)
    painter.setPen(NO_PEN)
    painter.setBrush(brush(NIGHT, 0.92))
    painter.drawRoundedRect(box.adjusted(-edge, -edge, edge, edge), high / 2 + edge, high / 2 + edge)
    if pips:
        for n in range(most):
            dot = step * (0.41 if n < value else 0.26)
            painter.setBrush(brush(_LIFE if n < value else _LOST))
            painter.drawEllipse(QPointF(box.left() + step * (n + 0.5), box.center().y()), dot, dot)
        return
    painter.setBrush(brush("#c8423c" if radius >= DETAILED else _LIFE))
    painter.drawRoundedRect(box.adjusted(0, 0, -wide * (1 - value / most), 0), high / 2, high / 2)
    if radius >= DETAILED:
        write(painter, box.center(), str(value), radius * 0.6, INK)


def _paint_wind(painter: QPainter, radius: float) -> None:
    painter.setBrush(NO_BRUSH)
    for ink, width in (("#2b5d7a", 0.16), ("#e6f8ff", 0.08)):
        painter.setPen(pen(ink, radius * width))
        for out, start in ((1.34, 150), (1.15, 190), (1.34, 320), (1.2, 50)):
            painter.drawArc(QRectF(-out * radius, -out * radius, 2 * out * radius, 2 * out * radius), start * 16, 1000)


def _paint_signs(painter: QPainter, look: TokenLook, radius: float, size: float) -> None:
    """Each sign has a corner of its own."""
    if look.down and not look.call:
        painter.translate(0, radius * 0.55)
        painter.setOpacity(0.75)
    if look.number:
        tag(painter, QPointF(-0.8, -0.78) * radius, look.number, size * min(1, 2.2 / len(look.number)), INK, NIGHT)
    more = len(look.signs) > _MOST_SIGNS
    for n, (icon, rounds) in enumerate(look.signs[:_MOST_SIGNS]):
        at = QPointF(0.84 * radius + n * size * 0.3, -0.76 * radius + n * size * 1.4)
        if more and n == _MOST_SIGNS - 1:
            tag(painter, at, "+", size * 1.1, NIGHT, "#ffe2a0")
            continue
        paint_sign(painter, at, icon, size * 0.72)
        if rounds is not None:
            tag(painter, at + QPointF(-1.05, -0.3) * size, str(min(rounds, 99)), size * 0.8, NIGHT, INK)
    if look.acted and not look.down:
        at = QPointF(-0.98, 0.5) * radius
        tag(painter, at, "", size * 0.85, "#4fc58f", NIGHT)
        painter.setPen(pen(NIGHT, size * 0.16))
        painter.drawPolyline([at + QPointF(x, y) * size for x, y in ((-0.24, 0), (-0.06, 0.2), (0.25, -0.2))])
    if look.elevation:
        text = height_words(look.elevation)
        tag(painter, QPointF(0, -1.08 * radius), text, size * min(0.9, 2.7 / len(text)), NIGHT, "#ffe2a0")
    if look.points and not (look.down or look.call):
        _paint_points(painter, QPointF(0.94, 0.52) * radius, look.points, size)


def paint_sign(painter: QPainter, at: QPointF, icon: str, half: float) -> None:
    """An icon on a dark disc."""
    painter.setPen(pen(INK, 1, 0.8))
    painter.setBrush(brush(NIGHT))
    painter.drawEllipse(at, half, half)
    picture = theme.icon(icon, "#ffe2a0").pixmap(math.ceil(half * 4))
    painter.drawPixmap(QRectF(at - QPointF(half, half) * 0.7, at + QPointF(half, half) * 0.7), picture, picture.rect())


def _paint_points(painter: QPainter, at: QPointF, points: Meter, size: float) -> None:
    half, text = size * 0.68, str(points.value)
    if points.sign == "shield":
        painter.setPen(pen("#9cc8f2", 1.2))
        painter.setBrush(brush("#16294a"))
        painter.drawPolygon(polygon_of((at.x() + x * half, at.y() + y * half) for x, y in _SHIELD))
    else:
        flame = QPainterPath(at + QPointF(0.15, -1.9) * half)
        for bend, to in (((1.9, 0.9), (0, 1.15)), ((-1.5, 0.9), (-0.85, -1.0)), ((-0.3, -0.5), (0.15, -1.9))):
            flame.quadTo(at + QPointF(*bend) * half, at + QPointF(*to) * half)
        painter.setPen(pen("#7a2e12", 1.2))
        painter.setBrush(brush("#ffb84a"))
        painter.drawPath(flame)
    write(painter, at, text, size * min(1.0, 1.6 / len(text)), INK if points.sign == "shield" else NIGHT)
