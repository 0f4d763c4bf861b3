"""Doors, and the stairs and ladders between floors."""

import math
from functools import partial
from itertools import pairwise

from vtt.geometry import plane
from vtt.model import Link, Point, Span
from vtt.ui.map.scenery import ways
from vtt.ui.map.scenery.faces import Face, SceneryItem
from vtt.ui.map.scenery.land import Setting
from vtt.ui.map.scenery.paints import BRONZE, DARK_WOOD, PLASTER, STONE, WOOD, lit, mix
from vtt.ui.map.scenery.sketch import STOREY, Sketch, rectangle

WIDE = 2.2
"""A doorway's width, in a sketch's units."""
_DARK = "#241c2b"


def door_place(link: Link, span: Span, near: Point | None) -> tuple[Point, float]:
    """Where a link goes through a span's edge, and the bearing of the edge, which has the span on its right."""
    if link.added:
        near = link.border[-1 if span.id == link.a else 0]
    else:
        near = plane.nearest_on(pairwise(link.border), near) if near else plane.halfway(link.border)
    edge = min(plane.edges(span.outline), key=lambda edge: math.dist(plane.nearest_on([edge], near), near))
    at, way = plane.nearest_on([edge], near), plane.bearing(*edge)
    return at, way if plane.contains(span.outline, plane.toward(at, way + 90, 0.2)) else way + 180


def _leaf(sketch: Sketch, hinge: Point, degrees: float, wide: float, high: float) -> None:
    """A door's planks and bands. It is thick, so that it shows from above and from its edge."""
    end = plane.toward(hinge, degrees, wide)
    slab = [
        plane.toward(point, degrees + side, 0.2) for point, side in ((hinge, -90), (end, -90), (end, 90), (hinge, 90))
    ]
    sketch.prism(slab, 0, high, mix(WOOD, DARK_WOOD, 0.2))
    a, b = slab[:2] if sketch.faces_viewer(*plane.toward((0, 0), degrees - 90, 1)) else slab[2:]
    sketch.hatch([(*plane.between(a, b, n / 4), z) for n in (1, 2, 3) for z in (0, high)], DARK_WOOD, alpha=0.7)
    sketch.hatch([(*point, high * share) for share in (0.25, 0.75) for point in (a, b)], BRONZE, 0.14, 1)


def door(link: Link, span: Span, at: Point, way: float, look: str, leads: str | None, setting: Setting) -> SceneryItem:
    """A way into a span: a 'frame' in a low wall, a dark 'entrance' in a high one, a 'gate', or only the 'leaf'."""
    sketch = Sketch(setting.turn, setting.rise, at, span.level, way)
    sketch.item.span, sketch.item.link = span.id, link.id
    sketch.item.leads = leads
    half, high = {"gate": (1.6, 3.0), "entrance": (WIDE / 2, 2.2), "leaf": (0.75 / setting.unit, 0.9)}.get(
        look, (WIDE / 2, 2.7)
    )
    if look == "entrance":
        sketch.floor(rectangle(0, -0.6, WIDE + 0.8, 1.2), 0, lit(STONE, -0.12))
        sketch.opening((0, -0.05), (0, -1), WIDE + 0.6, 0, high + 0.5, lit(STONE, -0.15))
        sketch.opening((0, -0.05), (0, -1), WIDE, 0, high + 0.25, _DARK)
    parts = []
    if look == "frame":
        parts += [(x, 0.0, partial(sketch.block, x, 0, (0.5, 0.8, high), PLASTER)) for x in (-half - 0.2, half + 0.2)]
    for side, wide in ((-1, half), (1, half)) if look == "gate" else ((-1, 2 * half),):
        swing = (0 if link.door == "shut" else 115 if look == "entrance" else 62) * side
        hinge, degrees = (side * half, -0.2 * (look == "entrance")), 90 + 90 * side + swing
        if link.door:
            parts.append((*plane.toward(hinge, degrees, wide / 2), partial(_leaf, sketch, hinge, degrees, wide, high)))
    sketch.in_depth(parts)
    if look == "frame" and sketch.faces_viewer(0, 1) != sketch.faces_viewer(0, -1):
        sketch.line([(-half - 0.3, 0, high), (half + 0.3, 0, high)], DARK_WOOD, 0.2)
    sketch.item.solid.append(Face([sketch.vertex(x, y, 0) for x, y in rectangle(0, 0, 2 * half, 1.2)]))
    sketch.item.v += 0.5 * setting.unit * (look != "gate")
    return sketch.finish()


def _end(link: Link, span: Span, setting: Setting) -> Sketch:
    at = link.border[0 if span.id == link.a else -1] if link.added else plane.halfway(link.border)
    heart = plane.middle(span.outline)
    sketch = Sketch(setting.turn, setting.rise, at, span.level, 0 if heart[0] >= at[0] else 180)
    sketch.item.span, sketch.item.link, sketch.item.leads = span.id, link.id, link.other(span.id)
    return sketch


def way_up(link: Link, lower: Span, setting: Setting) -> SceneryItem:
    """The foot of the stairs or the ladder to the floor above."""
    sketch = _end(link, lower, setting)
    if link.kind == "stairs":
        ways.stairs(sketch, STOREY * 0.8, 1.8)
    else:
        ways.rungs(sketch, (1.6, 0), (-0.2, STOREY))
    if link.door == "shut":
        sketch.block(-0.2, 0, (1.8, 2.0, 0.2), WOOD, STOREY * (0.8 if link.kind == "stairs" else 1))
    return sketch.finish()


def way_down(link: Link, upper: Span, setting: Setting) -> SceneryItem:
    """The stairwell or the trapdoor that leads to the floor below."""
    sketch, long = _end(link, upper, setting), 3.0 if link.kind == "stairs" else 2.0
    sketch.block(0, 0, (long + 0.7, 2.7, 0.2), STONE)
    sketch.floor(rectangle(0, 0, long, 2.0), 0.2, WOOD if link.door == "shut" else _DARK)
    if link.door == "shut":
        sketch.hatch([(x * long / 2, y, 0.2) for y in (-0.5, 0, 0.5) for x in (-1, 1)], DARK_WOOD, alpha=0.8)
        sketch.hatch([(x * long / 3.4, y, 0.2) for x in (-1, 1) for y in (-1, 1)], BRONZE, 0.16, 1)
    elif link.kind == "stairs":
        for n in range(5):
            sketch.floor(rectangle(-1.25 + n * 0.52, 0, 0.46, 1.9), 0.2, mix(PLASTER, _DARK, 0.1 + n * 0.19), fine=True)
    else:
        ways.rungs(sketch, (0.6, 0), (-0.9, 1.3))
    if link.door == "open":
        hinge = -1.1 if sketch.faces_viewer(0, 1) else 1.1
        sketch.block(0, hinge, (long, 0.25, 1.6), WOOD, 0.2)
    return sketch.finish()
