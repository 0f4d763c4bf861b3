"""The country round a mainland's spans. It is hazy and plain, so that nobody takes it for ground to stand on."""

import math
from collections.abc import Iterator, Sequence
from itertools import repeat

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPen

from vtt.geometry import plane
from vtt.model import Point, Scene, Span
from vtt.ui.map.core.camera import turned
from vtt.ui.map.scenery.coast import Stretch, chance
from vtt.ui.map.scenery.faces import Canvas, Face, Hatch, SceneryItem, Stroke, polygon_of
from vtt.ui.map.scenery.land import PAVED, Setting
from vtt.ui.map.scenery.paints import TURF, ground_colour, mix, pen
from vtt.ui.map.scenery.sketch import Sketch

_OUT_OF_DOORS = ("grass", "forest", "dirt", "street")
_REACH = 34.0
"""How far from the spans the last trees stand, in the units of a sketch."""
_MOST_ROWS = 30
_COARSENESS = 3
"""A wide line needs only one in so many of the rim's points."""
_CONTOURS = 5
"""The bands in which a hillside is shaded, for each level."""


def in_the_country(scene: Scene) -> bool:
    """Whether a map is of land out of doors: not an island in the sky, nor rooms alone, nor a picture."""
    if scene.open_sky or scene.backdrop or scene.walls:
        return False
    return any(span.ground in _OUT_OF_DOORS and not span.roofed for span in scene.spans.values())


class _Hazy(Face):
    """Faces through which the background shows."""

    __slots__ = ("faces", "opacity")

    def __init__(self, faces: Sequence[Face], opacity: float) -> None:
        super().__init__([vertex for face in faces for vertex in face.vertices])
        self.faces, self.opacity = faces, opacity

    def draw(self, canvas: Canvas) -> None:
        was = canvas.painter.opacity()
        canvas.painter.setOpacity(was * self.opacity)
        for face in self.faces:
            face.draw(canvas)
        canvas.painter.setOpacity(was)


def _under_all(low: int, order: int, setting: Setting) -> SceneryItem:
    return SceneryItem((low - 1) * setting.rise, order, distant=True)


class _RimLine(Stroke):
    """A wide, faint line along the rim. Smoothing its edge would take longer than painting all of the land."""

    __slots__ = ()

    def __init__(self, line: Sequence[Point], z: float, edge: QPen) -> None:
        super().__init__([(*point, z) for point in (*line[:-1:_COARSENESS], line[-1])], edge)

    def draw(self, canvas: Canvas) -> None:
        canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        super().draw(canvas)
        canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing, not canvas.draft)


def hillside(span: Span, coast: Sequence[Stretch], base: int, low: int, setting: Setting) -> Iterator[SceneryItem]:
    """The slope from a span's rim down to the country, or its verge if they are level. Paving stands on a wall."""
    rims = [[turned(point, setting.turn) for point in line] for line, beyond in coast if beyond is None]
    if not rims:
        return
    unit, foot = setting.unit, min(base, span.level)
    drop = 0 if span.ground in PAVED else span.level - foot
    verge, slope = _under_all(low, 0, setting), _under_all(low, 2 + span.level - low, setting)
    run = 3.2 * unit * min(drop, 3)
    for line in rims:
        verge.faces += [
            _RimLine(line, foot * setting.rise, pen(TURF, 2 * run + n * unit, 0.12)) for n in (13, 10, 7, 4.5, 2.5)
        ]
        count = _CONTOURS * min(drop, 3)
        for step in range(count):
            share = (step + 1) / count
            colour = mix(mix(TURF, "#2f4a26", 0.3), ground_colour("grass"), round(share * 0.6, 2))
            wide = round(2 * run * (1 - share) + 1.2 * unit, 2)
            slope.faces.append(_RimLine(line, (foot + drop * share) * setting.rise, pen(colour, wide, 0.75)))
    for item in (verge, slope):
        if item.faces:
            item.rough += item.faces[::2]
            yield item.close(run + 7 * unit)


def woodland(spans: Sequence[Span], base: int, low: int, setting: Setting) -> Iterator[SceneryItem]:
    """Trees and tufts round the spans, thick beside a wood. They keep their places when the map changes."""
    unit, shapes = setting.unit, [polygon_of(span.outline) for span in spans]
    (west, north), (east, south) = plane.bounds(point for span in spans for point in span.outline)
    reach = _REACH * unit
    step = 4.6 * unit * math.ceil((max(east - west, south - north) + 2 * reach) / (9.2 * unit * _MOST_ROWS))
    corners = [(point, span) for span in spans for point in span.outline]
    corners = corners[:: 1 + len(corners) // 150]
    points = [point for point, _ in corners]
    trees: list[tuple[float, Face]] = []
    tufts = []
    for column in range(int((west - reach) // step), int((east + reach) // step) + 1):
        for row in range(int((north - reach) // step), int((south + reach) // step) + 1):
            cell = (column, row)
            luck = chance(cell, 3)
            if luck > 0.75:
                continue
            at = ((column + chance(cell, 1)) * step, (row + chance(cell, 2)) * step)
            if any(shape.containsPoint(QPointF(*at), Qt.FillRule.OddEvenFill) for shape in shapes):
                continue
            distances = list(map(math.dist, points, repeat(at)))
            away, (u, v) = min(distances), turned(at, setting.turn)
            nearest = corners[distances.index(away)][1]
            if not (4 + 3 * max(0, nearest.level - base)) * unit < away < reach:
                continue
            copse = math.sin(at[0] / unit / 9) * math.sin(at[1] / unit / 7 + 1) > 0.45
            if luck < (0.75 if nearest.ground == "forest" else 0.55 if copse else 0.03):
                sketch, size = Sketch(setting.turn, setting.rise, at, base), 0.9 + 0.5 * chance(cell, 4)
                sketch.tree(0, 0, 3.4 * size, 3.2 * size, int(luck * 100))
                trees.append((v, _Hazy(sketch.item.faces, round(0.62 - 0.5 * away / reach, 2))))
            else:
                z = base * setting.rise
                tufts += [end for n in (-1, 0, 1) for end in ((u, v, z), (u + n * 0.35 * unit, v - 0.6 * unit, z))]
    item = _under_all(low, 1, setting)
    item.faces += [Hatch(tufts, pen(TURF, 0.12 * unit, 0.6))] if tufts else []
    item.faces += [face for _, face in sorted(trees, key=lambda tree: tree[0])]
    if item.faces:
        yield item.close(unit)
