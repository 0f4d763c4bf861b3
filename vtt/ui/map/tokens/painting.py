"""A creature's token: its side, its picture, and its numbers at a glance."""

import math
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QPainterPath, QPen, QPixmap, QRadialGradient
from PySide6.QtSvg import QSvgRenderer

from vtt.bundled import RESOURCES
from vtt.engine import CreatureSummary
from vtt.errors import UserError
from vtt.model import Creature
from vtt.ui import theme
from vtt.ui.map.scenery.backdrop import Pictures, stored
from vtt.ui.map.scenery.faces import polygon_of
from vtt.ui.map.scenery.paints import NO_BRUSH, brush, mix, pen, tint
from vtt.ui.map.scenery.textures import blank

REACH = 1.5
"""How far a token's sprite spreads from its centre, in radii."""
BODY = 1.28
"""How far its ring and badges do."""
DETAILED = 11
"""The least radius at which numbers can be read."""
INK, NIGHT = "#fff8e8", "#141925"
SIDES = {"heroes": "#3f97e0", "allies": "#35b096", "neutral": "#a39a84", "foes": "#d44f42"}
_LIFE = "#ff7b7b"
_MOST_SEGMENTS = 12
_SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
_portraits: dict[str, QImage] = {}


class TokenLook(NamedTuple):
    """All that a token shows."""

    side: str
    art: str
    portrait: str | None
    initials: str
    marker: bool
    number: str = ""
    """Tells a copy from the others."""
    life: tuple[int, int] | None = None
    shield: int | None = None
    down: bool = False
    conditions: int = 0
    marks: frozenset[str] = frozenset()
    elevation: int = 0
    unseen: bool = False
    acted: bool = False

    def brief(self) -> "TokenLook":
        """Without the figures, for when it is too small or too quick to read."""
        return TokenLook(*self[:5], life=self.life, down=self.down, unseen=self.unseen)


def look_of(creature: Creature, summary: CreatureSummary | None = None) -> TokenLook:
    words = creature.name.split()
    number = words.pop() if len(words) > 1 and words[-1].isdecimal() and len(words[-1]) < 4 else ""
    letter = next((letter for letter in "".join(words) if letter.isalnum()), "?").upper()
    look = TokenLook(creature.side, creature.art, creature.portrait, letter, creature.sheet is None, number)
    if summary is None:
        return look
    life = summary.life
    return look._replace(
        life=(life.value, max(life.value, life.most or 0)) if life else None,
        shield=summary.meters[0].value if summary.meters else None,
        down=summary.down,
        conditions=len(summary.badges),
        marks=frozenset(badge.mark for badge in summary.badges if badge.mark),
    )


def token_pixmap(
    creature: Creature,
    size: int,
    summary: CreatureSummary | None = None,
    pictures: Pictures | None = None,
    ratio: float = 1.0,
) -> QPixmap:
    """A token for a panel, `size` pixels wide. With a summary it has its numbers too."""
    look = _with_portrait(look_of(creature, summary), pictures)
    return _token(look, size, size / 2 / (REACH if summary else 1.04), ratio, False, summary is not None)


def sprite(look: TokenLook, radius: int, ratio: float, pictures: Pictures | None, hidden: bool = False) -> QPixmap:
    """A token for the map. One that is `hidden` behind something is a silhouette."""
    look = _with_portrait(look if radius >= DETAILED else look.brief(), pictures)
    return _token(look, 2 * math.ceil(radius * REACH), radius, ratio, hidden, True)


def _with_portrait(look: TokenLook, pictures: Pictures | None) -> TokenLook:
    """Load its portrait; one that is missing or damaged gives way to the drawing."""
    if look.portrait is None or look.portrait in _portraits:
        return look
    from vtt.ui.pictures import decode

    try:
        image = decode(stored(pictures, look.portrait), 320)
    except UserError:
        return look._replace(portrait=None)
    if len(_portraits) > 200:
        del _portraits[next(iter(_portraits))]
    _portraits[look.portrait] = image
    return look


@lru_cache(maxsize=128)
def _drawing(art: str) -> QSvgRenderer | None:
    path = RESOURCES / "tokens" / f"{art}.svg"
    named = len(art) < 80 and art.replace("-", "").isalnum()
    return QSvgRenderer(str(path)) if named and path.is_file() else None


def _outline(side: str, marker: bool, radius: float) -> QPainterPath:
    """Sides differ by shape too: foes have corners, and a marker is a lozenge."""
    path = QPainterPath()
    if marker or side == "foes":
        corners, start, out = (4, 0.0, 1.0) if marker else (8, 0.5, 1.06)
        turns = (math.tau * (n + start) / corners for n in range(corners))
        path.addPolygon(polygon_of((radius * out * math.cos(turn), radius * out * math.sin(turn)) for turn in turns))
        path.closeSubpath()
    else:
        path.addEllipse(QPointF(), radius, radius)
    return path


def _write(painter: QPainter, at: QPointF, text: str, size: float, ink: str, serif: bool = False) -> None:
    font = theme.font(10, bold=True, serif=serif)
    font.setPixelSize(max(1, round(size)))
    painter.setFont(font)
    painter.setPen(QColor(ink))
    painter.drawText(QRectF(at.x() - 5 * size, at.y() - size, 10 * size, 2 * size), Qt.AlignmentFlag.AlignCenter, text)


@lru_cache(maxsize=512)
def _disc(look: TokenLook, side: int, radius: float, ratio: float, hidden: bool) -> QPixmap:
    pixmap, colour = blank(side, side, ratio), "#7c7f88" if look.down else SIDES[look.side]
    shape, rim = _outline(look.side, look.marker, radius * 0.95), max(1.2, radius * 0.09)
    with QPainter(pixmap) as painter:
        painter.setRenderHints(_SMOOTH)
        painter.translate(side / 2, side / 2)
        fill = QLinearGradient(0, -radius, 0, radius)
        fill.setColorAt(0, QColor(mix(colour, "#ffffff", 0.18)))
        fill.setColorAt(1, QColor(mix(colour, NIGHT, 0.45)))
        painter.fillPath(shape, fill)
        if image := _portraits.get(look.portrait or ""):
            wide = max(1, round(2 * radius * ratio))
            mode = Qt.AspectRatioMode.KeepAspectRatioByExpanding
            image = image.scaled(wide, wide, mode, Qt.TransformationMode.SmoothTransformation)
            painter.save()
            painter.setClipPath(_outline(look.side, look.marker, radius * 0.82))
            painter.scale(1 / ratio, 1 / ratio)
            painter.drawImage(QPointF(-image.width() / 2, -image.height() / 2), image)
            painter.restore()
            painter.strokePath(_outline(look.side, look.marker, radius * 0.84), pen(colour, radius * 0.13))
        elif drawing := _drawing(look.art):
            half = radius * (0.55 if look.marker else 0.76)
            drawing.render(painter, QRectF(-half, -half, 2 * half, 2 * half))
        else:
            _write(painter, QPointF(), look.initials, radius * (0.8 if look.marker else 1.05), INK, serif=True)
        if hidden or look.down:
            painter.fillPath(shape, tint(mix(colour, NIGHT, 0.55), 0.72 if hidden else 0.4))
        painter.strokePath(shape, pen(INK, rim, 1.0, (1.6, 1.3) if hidden or look.unseen else ()))
        if look.down:
            arm = radius * 0.5
            for ink, width in ((NIGHT, 0.3), (INK, 0.15)):
                painter.setPen(pen(ink, radius * width))
                painter.drawLines([QPointF(x * arm, y * arm) for x, y in ((-1, -1), (1, 1), (-1, 1), (1, -1))])
    return pixmap


@lru_cache(maxsize=512)
def _setting(life: tuple[int, int] | None, side: int, radius: float, ratio: float) -> QPixmap:
    """The shadow, and the arc of Life over the top."""
    pixmap = blank(side, side, ratio)
    with QPainter(pixmap) as painter:
        painter.setRenderHints(_SMOOTH)
        painter.translate(side / 2, side / 2)
        shade = QRadialGradient(radius * 0.05, radius * 0.2, radius * 1.25)
        shade.setColorAt(0.7, tint(NIGHT, 0.6))
        shade.setColorAt(1, tint(NIGHT, 0))
        painter.fillRect(QRectF(-side / 2, -side / 2, side, side), shade)
        if life and life[1] > 0:
            (value, most), out = life, radius * 1.17
            box, width = QRectF(-out, -out, 2 * out, 2 * out), radius * 0.19
            painter.setPen(pen(NIGHT, width + max(1.5, radius * 0.1), 0.88))
            painter.drawArc(box, 22 * 16, 136 * 16)
            parts = [(n / most, (n + 1) / most, n < value) for n in range(min(most, _MOST_SEGMENTS))]
            if most > _MOST_SEGMENTS or radius < DETAILED:
                parts = [(0, value / most, True), (value / most, 1, False)]
            for start, end, full in parts:
                if end > start:
                    painter.setPen(QPen(brush(_LIFE if full else "#545a6a"), width, c=Qt.PenCapStyle.FlatCap))
                    painter.drawArc(box, round((158 - 140 * start) * 16), -round(max(1, 140 * (end - start) - 4) * 16))
    return pixmap


@lru_cache(maxsize=1500)
def _token(look: TokenLook, side: int, radius: float, ratio: float, hidden: bool, dressed: bool) -> QPixmap:
    if look.number:
        # Copies differ only in this, so the rest is painted once for all of them.
        pixmap, size = (
            _token(look._replace(number=""), side, radius, ratio, hidden, dressed).copy(),
            max(8.0, radius * 0.47),
        )
        at = QPointF(-0.9, -0.12) if dressed else QPointF(0, 0.68)
        with QPainter(pixmap) as painter:
            painter.setRenderHints(_SMOOTH)
            if radius >= DETAILED:
                _tag(
                    painter,
                    at * radius + QPointF(side, side) / 2,
                    look.number,
                    size * min(1, 2.4 / len(look.number)),
                    INK,
                    NIGHT,
                )
        return pixmap
    plain = TokenLook(*look[:5], down=look.down, unseen=look.unseen)
    pixmap = blank(side, side, ratio)
    with QPainter(pixmap) as painter:
        painter.setRenderHints(_SMOOTH)
        if dressed:
            painter.drawPixmap(0, 0, _setting(look.life, side, radius, ratio))
        faded = 0.6 if look.unseen or "hidden" in look.marks else 0.85 if hidden else 1.0
        painter.setOpacity(faded)
        painter.drawPixmap(0, 0, _disc(plain, side, radius, ratio, hidden))
        painter.setOpacity(1)
        painter.translate(side / 2, side / 2)
        if dressed:
            _figures(painter, look, radius)
    return pixmap


def _tag(painter: QPainter, at: QPointF, text: str, size: float, fill: str, ink: str) -> None:
    wide = size * max(1.2, 0.4 + 0.68 * len(text))
    painter.setPen(pen(NIGHT if ink == NIGHT else INK, 1, 0.8))
    painter.setBrush(brush(fill))
    painter.drawRoundedRect(QRectF(at.x() - wide / 2, at.y() - size * 0.6, wide, size * 1.2), size * 0.6, size * 0.6)
    _write(painter, at, text, size, ink)


def _figures(painter: QPainter, look: TokenLook, radius: float) -> None:
    size = max(8.0, radius * 0.5)
    if "swirl" in look.marks:
        painter.setBrush(NO_BRUSH)
        for ink, width in (("#2b5d7a", 0.16), ("#e6f8ff", 0.08)):
            painter.setPen(pen(ink, radius * width))
            for out, start in ((1.4, 150), (1.2, 200), (1.4, 300), (1.4, 50)):
                painter.drawArc(
                    QRectF(-out * radius, -out * radius, 2 * out * radius, 2 * out * radius), start * 16, 1100
                )
    if look.acted or look.conditions:
        at = QPointF(radius * 0.98, -radius * 0.15)
        _tag(
            painter,
            at,
            "" if look.acted else str(look.conditions),
            size * 0.82,
            "#4fc58f" if look.acted else "#e0a94e",
            NIGHT,
        )
        if look.acted:
            painter.setPen(pen(NIGHT, size * 0.16))
            painter.drawPolyline([at + QPointF(x, y) * size for x, y in ((-0.24, 0), (-0.06, 0.2), (0.25, -0.2))])
    if look.elevation:
        text = height_words(look.elevation)
        small = size * min(0.9, 2.4 / len(text))
        _tag(painter, QPointF(-radius * 0.55, radius * 0.85), text, small, NIGHT, "#ffe2a0")
    if look.shield is not None:
        at, half = QPointF(radius * 0.76, radius * 0.7), size * 0.72
        shield = [(-1, -0.95), (0, -1.12), (1, -0.95), (1, 0.35), (0.6, 0.9), (0, 1.25), (-0.6, 0.9), (-1, 0.35)]
        painter.setPen(pen("#9cc8f2", max(1, radius * 0.055)))
        painter.setBrush(brush("#16294a"))
        painter.drawPolygon([at + QPointF(x, y) * half for x, y in shield])
        text = str(look.shield)
        _write(painter, at, text, size * min(1.05, 1.7 / len(text)), INK)


def height_words(elevation: int) -> str:
    """'▲2', '▼1', or nothing at 0."""
    return f"{'▲' if elevation > 0 else '▼'}{abs(elevation)}" if elevation else ""
