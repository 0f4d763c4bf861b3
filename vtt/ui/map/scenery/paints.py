"""The colours of the landscape. They belong to the picture, so no theme changes them."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QColor, QGradient, QLinearGradient, QPen

from vtt.model import Span

GROUNDS = {
    "grass": "#a3bd6b",
    "forest": "#78a257",
    "street": "#dcc294",
    "stone": "#e2d9c3",
    "sand": "#e6c382",
    "rock": "#b0a391",
    "dirt": "#bf9a6d",
    "water": "#5db3d1",
    "deck": "#c9975a",
}
MIST = "#c3c6d6"
CLIFF = "#9a7852"
TURF = "#7f9f58"
MASONRY = "#c2a67a"
PLASTER = "#f0e6d0"
STONE = "#d9cbae"
WOOD = "#a9733c"
DARK_WOOD = "#5f3d20"
OUTLINE = "#4a3622"
DOORWAY = "#4b3320"
BRONZE = "#e0a94e"
SHADOW = "#2b2140"
COVER = "#2f7d4f"
ROPE = "#e8d5a4"
SECRET = "#d9b8ff"
SECTION = "#5d4c48"

NO_PEN = QPen(Qt.PenStyle.NoPen)
NO_BRUSH = QBrush()


def is_cave(room: Span) -> bool:
    """Whether a room's walls are bare rock."""
    return room.ground in ("rock", "dirt", "sand", "water") and not room.piece


def ground_colour(ground: str) -> str:
    return GROUNDS.get(ground, GROUNDS["dirt"])


@lru_cache(maxsize=4096)
def mix(a: str, b: str, share: float) -> str:
    """A colour so far on the way from one to another."""
    first, second = bytes.fromhex(a[1:]), bytes.fromhex(b[1:])
    return "#" + bytes(round(x + (y - x) * share) for x, y in zip(first, second, strict=True)).hex()


def lit(colour: str, light: float) -> str:
    """Warmer above 0, and cooler and darker below it."""
    return mix(colour, "#fff6df" if light > 0 else SHADOW, min(1.0, round(abs(light), 2)))


def sunlight(across: float, toward: float) -> float:
    """The light on an upright face, from the way that it looks on the screen. The sun is on the viewer's left."""
    return -0.2 - 0.24 * across + 0.06 * toward


def tint(colour: str, alpha: float = 1.0) -> QColor:
    made = QColor(colour)
    made.setAlphaF(alpha)
    return made


@lru_cache(maxsize=4096)
def brush(colour: str, alpha: float = 1.0) -> QBrush:
    return QBrush(tint(colour, alpha))


@lru_cache(maxsize=1024)
def pen(colour: str, metres: float = 0.0, alpha: float = 1.0, dashes: tuple[float, ...] = ()) -> QPen:
    """A pen; with no width, a hairline at any zoom."""
    made = QPen(tint(colour, alpha), metres)
    made.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    made.setCapStyle(Qt.PenCapStyle.FlatCap if dashes else Qt.PenCapStyle.RoundCap)
    if dashes:
        made.setDashPattern(dashes)
    return made


@lru_cache(maxsize=256)
def fade(*stops: tuple[float, str, float], across: bool = False) -> QBrush:
    """A gradient down, or across, whatever it fills. A stop is a position, a colour and an opacity."""
    gradient = QLinearGradient(0, 0, int(across), int(not across))
    gradient.setCoordinateMode(QGradient.CoordinateMode.ObjectMode)
    for position, colour, alpha in stops:
        gradient.setColorAt(position, tint(colour, alpha))
    return QBrush(gradient)


def rounded(colour: str) -> QBrush:
    """The light on a column."""
    stops = ((0, -0.12), (0.25, 0.1), (0.6, -0.16), (1, -0.48))
    return fade(*((position, lit(colour, light), 1) for position, light in stops), across=True)
