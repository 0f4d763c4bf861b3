"""What a creature's token shows, and its picture in a frame of its side's shape and colour."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QPainterPath, QPixmap
from PySide6.QtSvg import QSvgRenderer

from vtt.bundled import RESOURCES
from vtt.engine import Badge, CreatureSummary, Meter
from vtt.engine.library import token_art
from vtt.errors import UserError
from vtt.model import Creature
from vtt.ui import theme
from vtt.ui.map.scenery.backdrop import Pictures, stored
from vtt.ui.map.scenery.faces import polygon_of
from vtt.ui.map.scenery.paints import brush, mix, pen, tint
from vtt.ui.map.scenery.textures import blank
from vtt.ui.map.tokens.faces import Likeness, face_svg, likeness_of
from vtt.words import counted

REACH = 1.45
"""How far a token's sprite spreads from its centre, in radii."""
BODY = 1.2
"""How far its base and signs do."""
DETAILED = 12
"""The least radius at which signs can be read."""
INK, NIGHT = "#fff8e8", "#141925"
SIDES = {"heroes": "#3f97e0", "allies": "#35b096", "neutral": "#a39a84", "foes": "#d44f42"}
SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
_WIDTHS = (0.5, 0.55, 0.6, 0.7, 0.82, 1.0, 1.25, 1.6, 1.9, 2.1, 2.3)
"""How wide a token is beside a person's, for sizes from -5 to 5."""
_DRAWN_SIZES = {"ardor-hound": -1, "ardor-bear": 1, "ardor-giant": 2}
"""In a game whose creatures have no size, the drawing tells it."""
_TOLD_BY_THE_FIGURE = ("dying", "plunging", "down", "swirl")
_portraits: dict[str, QImage] = {}


class Emblem(NamedTuple):
    """A token's picture and frame."""

    side: str
    art: str | Likeness
    portrait: str | None
    initial: str
    marker: bool


class TokenLook(NamedTuple):
    """All that a token shows."""

    emblem: Emblem
    number: str = ""
    """Tells a copy from the others."""
    width: float = 1.0
    """Beside a person's."""
    life: Meter | None = None
    points: Meter | None = None
    """A second number, shown for the highlighted pair."""
    down: bool = False
    signs: tuple[tuple[str, int | None], ...] = ()
    """The icons of its conditions, each with the rounds that it has left."""
    marks: frozenset[str] = frozenset()
    call: str = ""
    """What it cries out."""
    elevation: int = 0
    """Given only where the view can't show it."""
    unseen: bool = False
    acted: bool = False

    def brief(self) -> "TokenLook":
        """Without the signs, for when they are too small to read."""
        return TokenLook(
            self.emblem, life=self.life, down=self.down, marks=self.marks, call=self.call, unseen=self.unseen
        )


def look_of(creature: Creature, summary: CreatureSummary | None = None) -> TokenLook:
    words = creature.name.split()
    number = words.pop() if len(words) > 1 and words[-1].isdecimal() and len(words[-1]) < 4 else ""
    letter = next((letter for letter in "".join(words) if letter.isalnum()), "?").upper()
    art = likeness_of(creature) or creature.art
    if isinstance(art, Likeness) and summary and summary.count < 2:
        art = art._replace(crowd=False)
    has_face = isinstance(art, Likeness) or art == "villager"
    emblem = Emblem(creature.side, art, creature.portrait, letter, creature.sheet is None and not has_face)
    if summary is None:
        return TokenLook(emblem, number)
    if summary.count:
        emblem, number = emblem._replace(marker=False), f"×{summary.count}" if summary.count > 1 else number
    marked = {badge.mark: badge for badge in summary.badges if badge.mark}
    size = _DRAWN_SIZES.get(creature.art, 0) if summary.size is None else summary.size
    size = 1 if summary.count > 1 else size
    width, call = _WIDTHS[size + 5], "Help!" * ("dying" in marked)
    if plunge := marked.get("plunging"):
        width *= 0.8 if plunge.rounds else 0.62
        call = f"Help! {counted(plunge.rounds, 'round')}" if plunge.rounds else "Last chance!"
    signs = {_icon_of(badge): badge.rounds for badge in summary.badges if badge.mark not in _TOLD_BY_THE_FIGURE}
    return TokenLook(
        emblem,
        number,
        width,
        summary.life,
        next((meter for meter in summary.meters if meter.sign), None),
        summary.down,
        tuple(signs.items()),
        frozenset(marked),
        call,
    )


@lru_cache(maxsize=256)
def _ships(icon: str) -> bool:
    return len(icon) < 60 and icon.replace("-", "").isalnum() and (RESOURCES / "icons" / f"{icon}.svg").is_file()


def _icon_of(badge: Badge) -> str:
    return next(filter(_ships, (badge.art, f"sign-{badge.id.partition(':')[0]}")), "sign-other")


def token_pixmap(
    creature: Creature,
    size: int,
    summary: CreatureSummary | None = None,
    pictures: Pictures | None = None,
    ratio: float = 1.0,
) -> QPixmap:
    """A token for a panel, `size` pixels wide. With a summary, one who is down is grey."""
    return small_token(look_of(creature, summary), size, ratio, pictures)


def small_token(look: TokenLook, size: int, ratio: float, pictures: Pictures | None) -> QPixmap:
    """A token with no base and no signs."""
    number = look.number * (size >= 2 * DETAILED)
    return _numbered(loaded(look.emblem, pictures), number, look.down and not look.call, size, ratio)


@lru_cache(maxsize=512)
def _numbered(emblem: Emblem, number: str, grey: bool, size: int, ratio: float) -> QPixmap:
    pixmap = framed(emblem, size, size / 2, ratio, grey, False).copy()
    if number:
        with QPainter(pixmap) as painter:
            painter.setRenderHints(SMOOTH)
            letters = max(8.0, size * 0.24) * min(1, 2.4 / len(number))
            tag(painter, QPointF(size / 2, size - letters * 0.65), number, letters, INK, NIGHT)
    return pixmap


def loaded(emblem: Emblem, pictures: Pictures | None) -> Emblem:
    """Load its portrait; one that is missing or damaged gives way to the drawing."""
    if emblem.portrait is None or emblem.portrait in _portraits:
        return emblem
    from vtt.ui.pictures import decode

    try:
        image = decode(stored(pictures, emblem.portrait), 320)
    except UserError:
        return emblem._replace(portrait=None)
    if len(_portraits) > 200:
        del _portraits[next(iter(_portraits))]
    _portraits[emblem.portrait] = image
    return emblem


@lru_cache(maxsize=128)
def _drawing(art: str | Likeness) -> QSvgRenderer | None:
    if isinstance(art, Likeness):
        return QSvgRenderer(QByteArray(face_svg(art)))
    return QSvgRenderer(str(RESOURCES / "tokens" / f"{art}.svg")) if art in token_art() else None


def outline(emblem: Emblem, radius: float) -> QPainterPath:
    """Sides differ by shape too: foes are square, and a marker is a lozenge."""
    path = QPainterPath()
    if emblem.marker:
        path.addPolygon(polygon_of(((radius, 0), (0, radius), (-radius, 0), (0, -radius))))
        path.closeSubpath()
    elif emblem.side == "foes":
        half = radius * 0.96
        path.addRoundedRect(QRectF(-half, -half, 2 * half, 2 * half), radius * 0.46, radius * 0.46)
    else:
        path.addEllipse(QPointF(), radius, radius)
    return path


def write(painter: QPainter, at: QPointF, text: str, size: float, ink: str, serif: bool = False) -> None:
    font = theme.font(10, bold=True, serif=serif)
    font.setPixelSize(max(1, round(size)))
    painter.setFont(font)
    painter.setPen(QColor(ink))
    painter.drawText(QRectF(at.x() - 5 * size, at.y() - size, 10 * size, 2 * size), Qt.AlignmentFlag.AlignCenter, text)


def tag(painter: QPainter, at: QPointF, text: str, size: float, fill: str, ink: str) -> None:
    wide = size * max(1.2, 0.4 + 0.68 * len(text))
    painter.setPen(pen(NIGHT if ink == NIGHT else INK, 1, 0.8))
    painter.setBrush(brush(fill))
    painter.drawRoundedRect(QRectF(at.x() - wide / 2, at.y() - size * 0.6, wide, size * 1.2), size * 0.6, size * 0.6)
    write(painter, at, text, size, ink)


@lru_cache(maxsize=512)
def framed(emblem: Emblem, side: int, radius: float, ratio: float, grey: bool, dashed: bool) -> QPixmap:
    """The picture in its frame, in the middle of a square."""
    pixmap, colour = blank(side, side, ratio), mix(SIDES[emblem.side], "#8a8c94", 0.45 * grey)
    rim = max(1.2, radius * 0.085)
    shape = outline(emblem, radius - rim / 2 - 0.6)
    with QPainter(pixmap) as painter:
        painter.setRenderHints(SMOOTH)
        painter.translate(side / 2, side / 2)
        fill = QLinearGradient(0, -radius, 0, radius)
        fill.setColorAt(0, QColor(mix(colour, "#ffffff", 0.2)))
        fill.setColorAt(1, QColor(mix(colour, NIGHT, 0.15)))
        painter.fillPath(shape, fill)
        if image := _portraits.get(emblem.portrait or ""):
            wide = max(1, round(2 * radius * ratio))
            mode = Qt.AspectRatioMode.KeepAspectRatioByExpanding
            image = image.scaled(wide, wide, mode, Qt.TransformationMode.SmoothTransformation)
            painter.save()
            painter.setClipPath(outline(emblem, radius * 0.82))
            painter.scale(1 / ratio, 1 / ratio)
            painter.drawImage(QPointF(-image.width() / 2, -image.height() / 2), image)
            painter.restore()
            painter.strokePath(outline(emblem, radius * 0.84), pen(colour, radius * 0.11))
        elif drawing := _drawing(emblem.art):
            half = radius * (0.55 if emblem.marker else 0.88 if emblem.side == "foes" else 0.95)
            drawing.render(painter, QRectF(-half, -half, 2 * half, 2 * half))
        else:
            write(painter, QPointF(), emblem.initial, radius * (0.8 if emblem.marker else 1.05), INK, serif=True)
        if grey:
            painter.fillPath(shape, tint("#8a8c94", 0.2))
        painter.strokePath(shape, pen(NIGHT, rim + 1.2, 0.6))
        painter.strokePath(shape, pen(INK, rim, 1.0, (1.6, 1.3) if dashed else ()))
    return pixmap


def height_words(elevation: int) -> str:
    """'▲2', '▼1', or nothing at 0."""
    return f"{'▲' if elevation > 0 else '▼'}{abs(elevation)}" if elevation else ""
