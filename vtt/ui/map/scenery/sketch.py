"""Building things out of boxes, columns and lines, in their own coordinates."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtGui import QBrush

from vtt.geometry.plane import edges
from vtt.model import Point
from vtt.ui.map.core.camera import turned
from vtt.ui.map.scenery import paints
from vtt.ui.map.scenery.faces import (
    Billboard,
    ClippedFaces,
    Face,
    Floor,
    Hatch,
    SceneryItem,
    Stroke,
    UprightFace,
    Vertex,
    polygon_of,
)
from vtt.ui.map.scenery.paints import OUTLINE, brush, lit, pen
from vtt.ui.map.scenery.textures import crown

STOREY = 4.2
"""A vertical span in a sketch's units, which are metres on a map of the usual scale."""
_EDGE = pen(OUTLINE, alpha=0.5)
_SHADE = brush(paints.SHADOW, 0.24)


def rectangle(x: float, y: float, long: float, wide: float) -> list[Point]:
    """Clockwise on the plan, as every outline here must be."""
    return [(x + dx * long / 2, y + dy * wide / 2) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


def circle(x: float, y: float, radius: float, corners: int = 20) -> list[Point]:
    turns = (math.tau * n / corners for n in range(corners))
    return [(x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns]


def convex_hull(points: Iterable[Point]) -> list[Point]:
    def half(ordered: Iterable[Point]) -> list[Point]:
        chain: list[Point] = []
        for x, y in ordered:
            while len(chain) > 1:
                (ax, ay), (bx, by) = chain[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                chain.pop()
            chain.append((x, y))
        return chain[:-1]

    ordered = sorted(points)
    return half(ordered) + half(reversed(ordered))


class Sketch:
    """An item in the making. Its x runs along `angle`, and its heights count from `level`. `size` widens it.

    Parts are painted in the order they are added. Those marked `fine` are left out of the rough version.
    """

    def __init__(self, turn: int, rise: float, at: Point, level: float, angle: float = 0.0, size: float = 1.0) -> None:
        self.unit = rise / STOREY
        self._metres = self.unit * size
        self.u, self.v = turned(at, turn)
        self.z = level * rise
        self.angle = math.radians(angle + 90 * turn)
        self._cos, self._sin = math.cos(self.angle), math.sin(self.angle)
        self.item = SceneryItem(self.z, self.v)
        self.has_door = False
        """The building has a real door, so none is painted on it."""
        self._marks: list[Face] = []

    def spot(self, x: float, y: float) -> Point:
        across, toward = x * self._cos - y * self._sin, x * self._sin + y * self._cos
        return self.u + across * self._metres, self.v + toward * self._metres

    def vertex(self, x: float, y: float, z: float) -> Vertex:
        return (*self.spot(x, y), self.z + z * self.unit)

    def faces_viewer(self, x: float, y: float) -> bool:
        """Whether a side that looks that way can be seen."""
        return x * self._sin + y * self._cos > 0.02

    def light(self, x: float, y: float) -> float:
        """The sunlight on a side that looks that way."""
        length = math.hypot(x, y) or 1
        return paints.sunlight((x * self._cos - y * self._sin) / length, (x * self._sin + y * self._cos) / length)

    def in_depth(self, parts: Iterable[tuple[float, float, Callable[[], object]]]) -> None:
        """Add parts from the farthest to the nearest. Each comes with its x and y."""
        for _, _, add in sorted(parts, key=lambda part: self.spot(part[0], part[1])[1]):
            add()

    def put(self, face: Face, fine: bool = False) -> None:
        if fine:
            self.item.faces.append(face)
        else:
            self.item.add(face)

    def fill(self, corners: Iterable[Vertex], paint: str | QBrush, *, fine: bool = False, edged: bool = True) -> None:
        fill = brush(paint) if isinstance(paint, str) else paint
        self.put(Face([self.vertex(*corner) for corner in corners], fill, _EDGE if edged else paints.NO_PEN), fine)

    def floor(self, outline: Iterable[Point], z: float, colour: str, *, fine: bool = False) -> None:
        shape = polygon_of(self.spot(*point) for point in outline)
        self.put(Floor(shape, self.z + z * self.unit, brush(colour), _EDGE), fine)

    def line(self, points: Iterable[Vertex], colour: str, width: float = 0, *, fine: bool = True) -> None:
        stroke = Stroke([self.vertex(*point) for point in points], pen(colour, width * self.unit))
        self.item.faces.append(stroke)
        if not fine:
            self.item.rough.append(stroke)

    def hatch(self, ends: Iterable[Vertex], colour: str = OUTLINE, width: float = 0, alpha: float = 0.3) -> None:
        if vertices := [self.vertex(*end) for end in ends]:
            self.put(Hatch(vertices, pen(colour, width * self.unit, alpha)), fine=True)

    def prism(self, outline: Sequence[Point], low: float, high: float, colour: str, *, fine: bool = False) -> None:
        """A convex block. Its rough version has one face for all its sides."""
        for (ax, ay), (bx, by) in edges(outline):
            if self.faces_viewer(by - ay, ax - bx):
                side = ((ax, ay, low), (bx, by, low), (bx, by, high), (ax, ay, high))
                self.fill(side, lit(colour, self.light(by - ay, ax - bx)), fine=True)
        if not fine:
            sides = self._front(outline, low, high, brush(lit(colour, -0.2)))
            self.item.rough.append(sides)
            self.item.solid.append(sides)
        self.floor(outline, high, lit(colour, 0.2), fine=fine)

    def block(self, x: float, y: float, size: Vertex, colour: str, low: float = 0, *, fine: bool = False) -> None:
        self.prism(rectangle(x, y, size[0], size[1]), low, low + size[2], colour, fine=fine)

    def _front(self, outline: Sequence[Point], low: float, high: float, paint: QBrush) -> UprightFace:
        ring = [self.spot(*point) for point in outline]
        start = ring.index(max(ring))
        ring = ring[start:] + ring[:start]
        line = ring[: ring.index(min(ring)) + 1]
        return UprightFace(line, self.z + low * self.unit, self.z + high * self.unit, paint, _EDGE)

    def column(
        self, x: float, y: float, radius: float, low: float, high: float, colour: str, *, fine: bool = False
    ) -> None:
        ring = circle(x, y, radius, 24 if radius > 1 else 10)
        self.put(self._front(ring, low, high, paints.rounded(colour)), fine)
        self.floor(ring, high, lit(colour, 0.2), fine=fine)

    def opening(self, middle: Point, looks: Point, wide: float, low: float, high: float, colour: str) -> None:
        """An arched door or window in a side that looks some way, if that side can be seen."""
        if self.faces_viewer(*looks):
            half = wide / 2
            arch = [
                (half * math.cos(n * math.pi / 6), high - half + half * math.sin(n * math.pi / 6)) for n in range(7)
            ]
            corners = [(half, low), *arch, (-half, low)]
            on_side = [(middle[0] - looks[1] * along, middle[1] + looks[0] * along, z) for along, z in corners]
            self.fill(on_side, colour, fine=True, edged=False)

    def foliage(self, centre: Vertex, wide: float, variant: int, *, fine: bool = False) -> None:
        self.put(Billboard(self.vertex(*centre), wide * self.unit, wide * self.unit, partial(crown, variant)), fine)

    def tree(self, x: float, y: float, high: float, wide: float, variant: int) -> None:
        self.shadow(circle(x, y, wide * 0.4, 10), high * 0.45)
        self.line([(x, y, 0), (x, y, high - wide / 2)], paints.DARK_WOOD, wide * 0.13)
        self.foliage((x, y, high - wide * 0.4), wide, variant)

    def shadow(self, outline: Iterable[Point], high: float) -> None:
        """The shadow of a block of that height."""
        foot = [self.spot(*point) for point in outline]
        reach = min(high, 3 * STOREY) * self.unit
        cast = [(u + reach * 0.42, v + reach * 0.16) for u, v in foot]
        self._marks.append(Floor(polygon_of(convex_hull(foot + cast)), self.z, _SHADE))

    def mark(self, face: Face) -> None:
        """Something that lies on the ground, under the rest."""
        self._marks.append(face)

    def finish(self, ground: Sequence[Floor] = ()) -> SceneryItem:
        """The item, with its shadows and marks kept to the ground that it stands on."""
        if self._marks and ground:
            self.item.faces.insert(0, ClippedFaces(ground, self._marks))
        return self.item.close(self.unit * 0.5)
