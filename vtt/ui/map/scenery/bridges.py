"""A span that is a rope bridge."""

import math
from collections.abc import Iterator

from vtt.geometry import plane
from vtt.model import Point, Span
from vtt.ui.map.core.camera import turned
from vtt.ui.map.scenery.faces import Floor, SceneryItem, polygon_of
from vtt.ui.map.scenery.land import Setting
from vtt.ui.map.scenery.paints import DARK_WOOD, ROPE, WOOD, brush, lit
from vtt.ui.map.scenery.sketch import Sketch, rectangle


def bridge_frame(outline: tuple[Point, ...]) -> tuple[Point, float, float, float]:
    """The middle, bearing, length and width of the narrowest box round an outline."""

    def box(way: float) -> tuple[Point, float, float, float]:
        cos, sin = math.cos(math.radians(way)), math.sin(math.radians(way))
        low, high = plane.bounds((x * cos + y * sin, y * cos - x * sin) for x, y in outline)
        u, v = plane.between(low, high)
        return (u * cos - v * sin, u * sin + v * cos), way, high[0] - low[0], high[1] - low[1]

    return min((box(plane.bearing(a, b)) for a, b in plane.edges(outline)), key=lambda each: each[3])


def deck(span: Span, setting: Setting) -> SceneryItem:
    """Planks on two ropes, with the air showing between them."""
    at, way, long, wide = bridge_frame(span.outline)
    long, wide = long / setting.unit, wide / setting.unit
    sketch = Sketch(setting.turn, setting.rise, at, span.level, way)
    item = sketch.item
    item.top = Floor(polygon_of(turned(point, setting.turn) for point in span.outline), item.z, brush(lit(WOOD, 0.2)))
    item.span, item.z, item.solid, item.rough = span.id, item.z + 0.06, [item.top], [item.top]
    sketch.hatch([(x * long / 2, y * wide * 0.4, -0.1) for y in (-1, 1) for x in (-1, 1)], DARK_WOOD, 0.2, 1)
    count = min(90, max(4, round(long / 0.8)))
    for n in range(count):
        plank = rectangle(long * ((n + 0.5) / count - 0.5), (n * 5 % 3 - 1) * 0.07, long / count * 0.82, wide * 0.97)
        sketch.floor(plank, -0.16, DARK_WOOD, fine=True)
        sketch.floor(plank, 0, lit(WOOD, 0.08 + 0.09 * (n * 7 % 4)), fine=True)
    return sketch.finish()


def handrails(span: Span, setting: Setting) -> Iterator[SceneryItem]:
    """A rope along each side, sagging between its posts."""
    at, way, long, wide = bridge_frame(span.outline)
    long, count = long / setting.unit, min(40, max(4, round(long / setting.unit / 1.3)))
    for side in (-90, 90):
        sketch = Sketch(setting.turn, setting.rise, plane.toward(at, way + side, wide / 2), span.level, way)
        rope = [(long * (n / count - 0.5), 0.0, 1.0 + 4.4 * (n / count - 0.5) ** 2) for n in range(count + 1)]
        sketch.hatch([(x, 0, z * up) for x, _, z in rope for up in (0, 1)], DARK_WOOD, 0.08, 0.9)
        for end in (-1, 1):
            sketch.line([(end * long / 2, 0, 2.1), (end * (long / 2 + 1.2), 0, 0)], DARK_WOOD, 0.1)
        sketch.line(rope, DARK_WOOD, 0.24, fine=False)
        sketch.line(rope, ROPE, 0.12)
        for end in (-1, 1):
            sketch.column(end * long / 2, 0, 0.24, -0.2, 2.4, lit(WOOD, -0.15), fine=True)
        yield sketch.finish()
