"""The terrain pieces and vessels, each with the rules that it carries."""

from typing import Literal, NamedTuple

from vtt.geometry.plane import Outline, tidy, toward
from vtt.model import Feature, Point
from vtt.model.scenery import OwnPiece

GROUNDS = ("grass", "forest", "street", "stone", "sand", "rock", "dirt", "water", "deck")
Vessel = Literal["skyreme", "balloon"]
VESSELS: tuple[Vessel, ...] = ("balloon", "skyreme")
RoomKind = Literal["inside", "storey", "cellar", "cave"]
ROOM_KINDS: tuple[RoomKind, ...] = ("inside", "storey", "cellar", "cave")
BRIDGE_WIDTHS = (1, 30)
"""The least and the most, in metres."""


class Piece(NamedTuple):
    name: str
    cover: bool = False
    threshold: int = 0
    height: int = 0
    stairs: bool = False


PIECES = {
    "wall": Piece("Wall", cover=True),
    "ruin": Piece("Ruin", cover=True, height=1),
    "house": Piece("House", cover=True, threshold=1, height=1),
    "grove": Piece("Grove", cover=True, height=1),
    "tower": Piece("Tower", height=2),
    "gate": Piece("Gate", threshold=1),
    "crates": Piece("Crates", cover=True),
    "rocks": Piece("Rocks", cover=True),
    "temple": Piece("Temple", cover=True, threshold=2, height=1),
    "mast": Piece("Mast", height=1),
    "cottage": Piece("Cottage", cover=True, threshold=1, height=1),
    "hall": Piece("Hall", cover=True, threshold=2, height=1),
    "well": Piece("Well", cover=True),
    "hedge": Piece("Hedge", cover=True),
    "table": Piece("Table", cover=True),
    "pillar": Piece("Pillar", cover=True),
}
_OF_THE_SKY = ("house", "temple", "mast")
_OF_THE_MAINLAND = ("cottage", "hall", "well", "hedge", "table", "pillar")


def palette(in_the_sky: bool) -> list[str]:
    """The pieces that a world's toolbox offers. Any piece can be drawn as any other."""
    return [piece for piece in PIECES if piece not in (_OF_THE_MAINLAND if in_the_sky else _OF_THE_SKY)]


PICTURED = {"upright": "Upright picture", "overhead": "Flat picture"}
"""The looks of a piece that has a picture."""


class Building(NamedTuple):
    """A piece that can have an inside. Its measures are metres on a map of the usual scale."""

    long: float
    wide: float
    roomy: float
    """The size that it grows to when it gets one."""
    round: bool = False


BUILDINGS = {
    "house": Building(4.8, 3.8, 1.7),
    "temple": Building(7.4, 4.4, 1.3),
    "cottage": Building(4.8, 3.8, 1.7),
    "hall": Building(7.4, 4.4, 1.5),
    "tower": Building(3.5, 3.5, 2.2, round=True),
}


def _on_plan(piece: Feature, span_metres: float, x: float, y: float) -> Point:
    scale = piece.size * span_metres / 15
    return tidy(toward(toward(piece.at, piece.angle, x * scale), piece.angle + 90, y * scale))


def footprint(piece: Feature, span_metres: float) -> Outline:
    """The outline of a building's walls."""
    long, wide, _, is_round = BUILDINGS[piece.piece]
    corners = [(x * long / 2, y * wide / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    ring = [toward((0, 0), 15 + 30 * n, long / 2) for n in range(12)]
    return tuple(_on_plan(piece, span_metres, x, y) for x, y in (ring if is_round else corners))


def doorstep(piece: Feature, span_metres: float) -> tuple[Point, Point]:
    """A step outside a building's door, and a step inside it."""
    wall = BUILDINGS[piece.piece].wide / 2
    return _on_plan(piece, span_metres, 0, wall + 0.4), _on_plan(piece, span_metres, 0, wall - 0.4)


def feature_of(piece: str, feature_id: str, span: str, at: Point) -> Feature:
    """A piece as it comes from the palette."""
    return Feature(id=feature_id, span=span, piece=piece, at=tidy(at), **PIECES[piece]._asdict())


def terrain_words(terrain: Feature | Piece | OwnPiece) -> str:
    """What a piece is to the rules: 'cover, threshold, high ground 1'."""
    words = ["cover"] * terrain.cover + ["threshold"] * bool(terrain.threshold)
    return ", ".join(words + [f"high ground {terrain.height}"] * bool(terrain.height)) or "scenery"


_HALF_HULL = ((-8.5, 1.2), (-7, 2.3), (-4.5, 3.0), (-1, 3.3), (2.5, 3.0), (5.5, 2.2), (7.8, 1.1))


def deck_outline(kind: Vessel, at: Point) -> Outline:
    """A skyreme's deck with its bow to the east, or a balloon's basket."""
    if kind == "balloon":
        return tuple(tidy(toward(at, degrees, 3.0)) for degrees in range(0, 360, 30))
    hull = [*((x, -y) for x, y in _HALF_HULL), (9.5, 0), *reversed(_HALF_HULL)]
    return tuple(tidy((at[0] + x, at[1] + y)) for x, y in hull)
