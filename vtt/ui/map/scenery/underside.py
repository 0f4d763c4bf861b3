"""The rock that hangs beneath an island."""

import math
from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF

from vtt.geometry import plane
from vtt.model import Point
from vtt.ui.map.core.camera import turned
from vtt.ui.map.scenery.coast import chance, outward
from vtt.ui.map.scenery.faces import Canvas, Face, SceneryItem, Vertex
from vtt.ui.map.scenery.land import CRUST, Setting
from vtt.ui.map.scenery.paints import CLIFF, brush, lit, mix, pen, sunlight
from vtt.ui.map.scenery.sky import cloud

# For each ring of rock: its share of the depth, and how far it has drawn in.
_RINGS = ((0.0, 0.012), (0.17, 0.07), (0.38, 0.25), (0.62, 0.5), (0.84, 0.76))
_COLOURS = (mix(CLIFF, "#7a5a44", 0.5), "#7d6050", "#66505a", "#54445c", "#4a3f5c")
_MOST_HEARTS = 24


class Wisp(Face):
    """Cloud round the foot of the rock. It thins to nothing as the view comes overhead."""

    __slots__ = ("variant",)

    def __init__(self, centre: Vertex, wide: float, variant: int) -> None:
        u, v, z = centre
        super().__init__(((u - wide / 2, v - wide / 4, z - wide / 4), (u + wide / 2, v + wide / 4, z + wide / 4)))
        self.variant = variant

    def draw(self, canvas: Canvas) -> None:
        (left, far, low), (right, near, high) = self.vertices
        box = QRectF(0, 0, right - left, (right - left) * 0.42)
        box.moveCenter(
            QPointF((left + right) / 2, ((far + near) * canvas.slant.squash - (low + high) * canvas.slant.lift) / 2)
        )
        canvas.painter.setOpacity(min(0.9, canvas.slant.lift**2 * 1.4))
        canvas.painter.drawPixmap(box, cloud(self.variant), QRectF(0, 0, 400, 200))
        canvas.painter.setOpacity(1)


def _thinned(line: Sequence[Point], step: float) -> list[Point]:
    kept = [line[0]]
    for point in line[1:-1]:
        if math.dist(point, kept[-1]) >= step and math.dist(point, line[-1]) >= step / 2:
            kept.append(point)
    return [*kept, line[-1]]


def _keel(point: Point, hearts: Sequence[Point], spread: float) -> Point:
    """The middle of the land near a point, toward which the rock draws in. It follows a long or bent island."""
    nearest = min(math.dist(point, heart) for heart in hearts)
    weights = [math.exp((nearest**2 - math.dist(point, heart) ** 2) / spread**2) for heart in hearts]
    x, y = (sum(heart[n] * weight for heart, weight in zip(hearts, weights, strict=True)) for n in (0, 1))
    return x / sum(weights), y / sum(weights)


def underside(
    rim: Sequence[tuple[Sequence[Point], int]],
    middles: Sequence[tuple[Point, int]],
    area: float,
    base: int,
    room: float,
    setting: Setting,
) -> list[SceneryItem]:
    """The stretches of the `rim` and the `middles` of the spans come with the level that the rock hangs from there.

    `room` is the metres to any ground beneath the island.
    """
    radius = math.sqrt(area / math.pi)
    depth, top = min(radius * 0.8 + 2 * setting.unit, 45 * setting.unit, room), (base - CRUST + 0.1) * setting.rise
    hearts = [turned(heart, setting.turn) for heart, _ in middles[:: math.ceil(len(middles) / _MOST_HEARTS)]]
    step = max(2.4 * setting.unit, radius / 7)
    columns: dict[tuple[Point, int], list[Vertex]] = {}

    def column(point: Point, foot: int) -> list[Vertex]:
        if (point, foot) not in columns:
            ku, kv = _keel(point, hearts, radius * 1.1 + 0.01)
            columns[point, foot] = []
            for ring, (down, inward) in enumerate(_RINGS):
                down *= 1 + (chance(point, ring) - 0.5) * 0.42
                inward *= 1 + (chance(point, ring + 9) - 0.5) * 0.36
                # The rock draws in less from the front than from the sides, or the rim would hide all of it.
                u, v = point[0] + (ku - point[0]) * inward, point[1] + (kv - point[1]) * inward * 0.4
                sunk = (base - foot) * setting.rise
                columns[point, foot].append((u, v, top - max(depth * down, sunk + depth * down * 0.4)))
        return columns[point, foot]

    edges = [
        (outward(a, b), column(a, foot), column(b, foot), foot)
        for line, foot in rim
        for a, b in pairwise(_thinned([turned(point, setting.turn) for point in line], step))
    ]
    sides = sorted((edge for edge in edges if edge[0][1] > -0.3), key=lambda edge: edge[1][0][1])
    if not sides or depth <= 0:
        return []
    # Ground that is sunk into the island is painted after the rock behind it, and before the rock in front.
    sunken = max((turned(heart, setting.turn)[1] for heart, foot in middles if foot < base), default=math.inf)
    lowest_top = top - (base - min(foot for _, foot in middles)) * setting.rise
    item, front = (SceneryItem(z, min(v for _, v in hearts), beneath=True) for z in (lowest_top, top))

    def part(left: list[Vertex], foot: int) -> SceneryItem:
        return front if foot == base and left[0][1] > sunken else item

    # The rock's far side shows between the teeth, and wherever the rim bends inward.
    for ring, colour in ((-1, _COLOURS[4]), (2, _COLOURS[2])):
        for looks, left, right, _ in edges:
            if looks[1] < 0.3:
                back = [left[0], right[0], *right[1:][:ring], *reversed(left[1:][:ring])]
                item.faces.append(Face(back, brush(lit(colour, -0.2)), pen(lit(colour, -0.2))))
    for ring in reversed(range(len(_RINGS))):
        for looks, left, right, foot in sides:
            _facets(part(left, foot), left, right, ring, sunlight(*looks) + 0.16, depth)
    for looks, left, right, foot in sides:
        rough = part(left, foot).rough
        for rings, colour in ((slice(2, None), _COLOURS[3]), (slice(3), _COLOURS[1])):
            strip = Face([*left[rings], *reversed(right[rings])], brush(lit(colour, sunlight(*looks) + 0.14)))
            rough.insert(0 if rings.start else len(rough), strip)
    item.solid, front.solid = list(item.rough), list(front.rough)
    if depth < room:
        lowest = max((left[-1] for _, left, _, _ in sides), key=lambda vertex: vertex[1] * 0.6 - vertex[2])
        wide = min(radius, 40 * setting.unit) * 1.1
        for variant, (across, down) in enumerate(((-0.45, -0.04), (0.42, 0.02), (-0.02, 0.16))):
            (front if front.faces else item).faces.append(
                Wisp((lowest[0] + across * wide, lowest[1], lowest[2] - down * wide), wide, variant)
            )
    return [each.close(0.1) for each in (item, front) if each.faces]


def _facets(item: SceneryItem, left: list[Vertex], right: list[Vertex], ring: int, light: float, depth: float) -> None:
    """The rock under one ring between two columns: two facets, and perhaps a hanging tooth."""
    a, b, colour = left[ring], right[ring], _COLOURS[ring]
    roll = chance(a[:2], 20)

    def facet(corners: list[Vertex], more: float) -> None:
        shade = lit(colour, light + more)
        item.faces.append(Face(corners, brush(shade), pen(lit(shade, -0.08))))

    last = ring == len(_RINGS) - 1
    if not last:
        c, d = right[ring + 1], left[ring + 1]
        first, second = ([a, b, c], [a, c, d]) if roll < 0.5 else ([a, b, d], [b, c, d])
        facet(first, 0.02 + roll * 0.05)
        facet(second, -0.1 + chance(b[:2], 21) * 0.08)
    if last or (ring and roll > 0.62):
        u, v = plane.between(a[:2], b[:2], 0.3 + 0.4 * roll)
        root = (u, v + depth * 0.015, (a[2] + b[2]) / 2)
        tip = (u, v, min(a[2], b[2]) - depth * (0.08 + 0.2 * chance(b[:2], 22)))
        facet([a, root, tip], -0.2)
        facet([root, b, tip], 0.07)
