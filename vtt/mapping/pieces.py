"""The terrain pieces and vessels, each with the rules that it carries."""

from typing import Literal, NamedTuple

from vtt.mapping.geometry.plane import Outline, tidy, toward
from vtt.model import Feature, Point

GROUNDS = ("grass", "forest", "street", "stone", "sand", "rock", "dirt", "water", "deck")
Vessel = Literal["skyreme", "balloon"]
VESSELS: tuple[Vessel, ...] = ("balloon", "skyreme")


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
}


def feature_of(piece: str, feature_id: str, span: str, at: Point) -> Feature:
    """A piece as it comes from the palette."""
    return Feature(id=feature_id, span=span, piece=piece, at=tidy(at), **PIECES[piece]._asdict())


def terrain_words(terrain: Feature | Piece) -> str:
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
