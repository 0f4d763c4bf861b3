"""Where tokens and labels go in the plan and tilted views."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from vtt.model import Point
from vtt.ui.map.core.board import Board
from vtt.ui.map.core.camera import RISE, Lens, turned
from vtt.ui.map.core.labels import LabelStyle, Pill
from vtt.ui.map.core.places import Home
from vtt.ui.map.scenery.faces import Vertex
from vtt.ui.map.scenery.pieces import FLAT, reach
from vtt.ui.map.tokens.figure import standing


class PlacedToken(NamedTuple):
    """A token: its foot in the scenery's coordinates, and how far the crowd has pushed it, in radii."""

    who: str
    u: float
    v: float
    z: float
    dx: float
    dy: float
    width: float
    """Beside a person's who has room."""


class Pinned(NamedTuple):
    """A label, and its corner's distance in pixels from the place that it is about."""

    anchor: Vertex
    dx: float
    dy: float
    pill: Pill


class Arrangement(NamedTuple):
    """Where tokens and labels go. Made for one lens, it serves for others while the camera moves."""

    seats: Sequence[PlacedToken] = ()
    hidden: frozenset[str] = frozenset()
    pushed: Sequence[PlacedToken] = ()
    """The tokens so far from their places that a thread leads back to them."""
    labels: Sequence[Pinned] = ()


def token_radius(lens: Lens, label_style: LabelStyle, count: int) -> int:
    """A person's. The size of the view sets it, until spans are too small to hold that, or the zoom is very near.

    The more tokens there are, the less of a span each may cover.
    """
    usual = max(12 + min(lens.whole.width(), lens.whole.height() * 2.4) / 80, 18 * label_style.scale)
    span = lens.scale * lens.rise / RISE
    share = max(0.11, min(0.2, 1 / math.sqrt(count or 1)))
    wanted = min(max(usual, span * 0.1), usual * 1.5, max(span * share, 8 * label_style.scale))
    return round(wanted) if wanted < 14 or wanted == usual else 2 * round(wanted / 2)


def foot(board: Board, home: Home, lens: Lens) -> Vertex:
    """Whoever is in a building, or part of the way up one, is drawn on its near side."""
    u, v = turned(home.point, lens.camera.turn)
    piece = board.scene.features.get(home.piece or "")
    if piece and piece.piece not in ("gate", *FLAT) and home.elevation - (home.ground or 0) < max(1, piece.height):
        v += reach(piece) * board.places.unit * 0.7
    return u, v, home.elevation * lens.rise


def project(vertex: Vertex, lens: Lens) -> Point:
    u, v, z = vertex
    return u * lens.scale + lens.left, (v * lens.slant.squash - z * lens.slant.lift) * lens.scale + lens.top


_last: tuple[object, dict[str, Point], dict[str, int]] = None, {}, {}


def centres_and_radii(seats: Sequence[PlacedToken], lens: Lens, radius: int) -> tuple[dict[str, Point], dict[str, int]]:
    """Only to read: labels and painter ask for the same, and most steps move nobody."""
    global _last
    if (basis := (seats, lens.scale, lens.slant, lens.left, lens.top, radius)) != (last := _last)[0]:
        radii = {seat.who: radius if seat.width == 1 else max(4, round(radius * seat.width)) for seat in seats}
        last = _last = basis, centres_of(seats, lens, radius), radii
    return last[1:]


def centres_of(seats: Iterable[PlacedToken], lens: Lens, radius: int) -> dict[str, Point]:
    scale, left, (squash, lift) = lens.scale, lens.left, lens.slant
    down, up, top, stand = squash * scale, lift * scale, lens.top, standing(lift)
    return {
        who: (u * scale + left + dx * radius, v * down - z * up + top + (dy - stand * width) * radius)
        for who, u, v, z, dx, dy, width in seats
    }
