"""Skyremes and balloons, built round the outline of their decks."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPixmap, QRadialGradient

from vtt.geometry import plane
from vtt.model import Point, Span
from vtt.ui.map.core.camera import turned
from vtt.ui.map.scenery.coast import Stretch, outward
from vtt.ui.map.scenery.faces import Billboard, Canvas, Face, SceneryItem, Stroke
from vtt.ui.map.scenery.land import Setting
from vtt.ui.map.scenery.paints import BRONZE, DARK_WOOD, NO_PEN, SHADOW, WOOD, brush, lit, pen, sunlight, tint
from vtt.ui.map.scenery.sketch import Sketch
from vtt.ui.map.scenery.textures import blank

_SAIL, _STRIPE = "#f6ecd4", "#c4553f"
# For each strake: how far down it ends, how far it has drawn in, and its colour.
_HULL = (
    (0.45, 0.0, BRONZE),
    (1.3, 0.04, "#96602f"),
    (1.8, 0.08, "#35607f"),
    (2.9, 0.2, "#7d4d26"),
    (4.0, 0.42, DARK_WOOD),
)
_BASKET = ((0.4, 0.0, DARK_WOOD), (1.2, 0.03, "#c9a262"), (2.0, 0.08, "#b48b4e"), (2.7, 0.16, "#c9a262"))


def hull(span: Span, coast: Sequence[Stretch], heart: Point, kind: str, setting: Setting) -> Iterator[SceneryItem]:
    """What is under a deck, and the rail round it."""
    unit, z, (hu, hv) = setting.unit, span.level * setting.rise, turned(heart, setting.turn)
    rim = [[turned(point, setting.turn) for point in line] for line, beyond in coast if beyond != span.level]
    sides = [edge for line in rim for edge in pairwise(line) if outward(*edge)[1] > -0.2]
    if not sides:
        return
    body = SceneryItem(z - 0.01, hv, span.id)
    strakes = ((0.0, 0.0, ""), *(_BASKET if kind == "balloon" else _HULL))

    def at(point: Point, down: float, inward: float) -> tuple[float, float, float]:
        return point[0] + (hu - point[0]) * inward, point[1] + (hv - point[1]) * inward * 0.6, z - down * unit

    for (up, out, _), (down, inward, colour) in reversed(list(pairwise(strakes))):
        for a, b in sides:
            shade = lit(colour, sunlight(*outward(a, b)) + 0.14)
            corners = [at(a, up, out), at(b, up, out), at(b, down, inward), at(a, down, inward)]
            body.faces.append(Face(corners, brush(shade), pen(shade)))
    front = sorted({point for side in sides for point in side})
    outline = [*(at(point, 0, 0) for point in front), *(at(point, *strakes[-1][:2]) for point in reversed(front))]
    body.rough.append(Face(outline, brush("#7d4d26")))
    body.solid += body.rough
    yield body.close(0.2 * unit)
    rail = SceneryItem(z + 0.01, hv)
    for line in rim:
        rail.faces += [
            Stroke([(*point, z + high * unit) for point in line], pen(colour, width * unit))
            for colour, width, high in ((DARK_WOOD, 0.5, 0), (lit(WOOD, 0.25), 0.3, 0.15))
        ]
    yield rail.close(0.4 * unit)


def rigging(outline: Sequence[Point], level: int, kind: str, mast: Point | None, setting: Setting) -> SceneryItem:
    """What is over a vessel. It hides nothing from the pointer. The sail hangs from the `mast` that is terrain."""
    heart = plane.between(*plane.bounds(outline))
    bow = max(outline, key=lambda point: math.dist(point, _weight(outline)))
    sketch = Sketch(setting.turn, setting.rise, heart, level, plane.bearing(heart, bow))
    long = math.dist(heart, bow) / setting.unit
    if kind == "balloon":
        _balloon(sketch, long)
    else:
        _oars(sketch, long)
        ahead = math.dist(heart, bow) - math.dist(mast or heart, bow)
        sketch.u, sketch.v = turned(mast or heart, setting.turn)
        sketch.item.v = sketch.v
        _sail(sketch, long, ahead / setting.unit)
    sketch.item.solid.clear()
    sketch.item.v -= 0.01
    return sketch.finish()


def _weight(outline: Sequence[Point]) -> Point:
    return sum(x for x, _ in outline) / len(outline), sum(y for _, y in outline) / len(outline)


def _oars(sketch: Sketch, long: float) -> None:
    for side in (-1, 1):
        for n in range(-2, 2):
            x, y = n * long * 0.2, side * long * 0.36
            if sketch.faces_viewer(0, side):
                tip = (x - 1.6, y + side * 2.6, -2.2)
                sketch.line([(x, y, -1.0), tip], DARK_WOOD, 0.14)
                sketch.fill([(x - 0.6, y + side, -1.45), tip, (x - 2.5, y + side * 1.9, -2.0)], _SAIL, fine=True)
    for end, curl in ((1, 2.3), (-1, 1.7)):
        post = [(end * (long - 0.4 + 1.1 * math.sin(n * 0.5)), 0, curl * n / 5) for n in range(6)]
        sketch.line(post, DARK_WOOD, 0.55)
        sketch.line(post, BRONZE, 0.25)


def _sail(sketch: Sketch, long: float, ahead: float) -> None:
    top, foot, half = long * 1.25, long * 0.6, long * 0.52
    sketch.hatch([(long - ahead, 0, 1), (0, 0, top), (-long - ahead, 0, 1), (0, 0, top)], DARK_WOOD, alpha=0.7)
    sketch.line([(0, 0, 0), (0, 0, top + 1.3)], DARK_WOOD, 0.36, fine=False)

    def cloth(across: float, down: float) -> tuple[float, float, float]:
        """The yard is braced round, so the sail shows from every side and from above."""
        belly = 0.3 + 1.5 * math.sin(down * 2.2) * (1 - across**2 * 0.6)
        z = top - (top - foot) * down * (0.88 + 0.12 * across**2)
        return across * half * 0.82 + belly * 0.57, -across * half * 0.57 + belly * 0.82, z

    downs = [n / 4 for n in range(5)]
    for n, (left, right) in enumerate(pairwise(n / 3.5 - 1 for n in range(8))):
        corners = [*(cloth(left, down) for down in downs), *(cloth(right, down) for down in reversed(downs))]
        sketch.fill(corners, lit(_STRIPE if n % 2 else _SAIL, 0.04 - n * 0.025), fine=True)
    rough = [sketch.vertex(*cloth(*corner)) for corner in ((-1, 0), (1, 0), (1, 1), (-1, 1))]
    sketch.item.rough.append(Face(rough, brush(_SAIL)))
    sketch.line([cloth(-1.1, 0), cloth(1.1, 0)], DARK_WOOD, 0.26)
    sketch.fill([(0, 0, top + 1.3), (-2.4, 0.4, top + 0.95), (0, 0, top + 0.55)], BRONZE, fine=True)


def _balloon(sketch: Sketch, radius: float) -> None:
    wide, middle = radius * 3.1, radius * 3.6
    ring = [(math.cos(n * math.tau / 6), math.sin(n * math.tau / 6)) for n in range(6)]
    ropes = [end for x, y in ring for end in ((x * radius, y * radius, 0), (x * wide / 3, y * wide / 3, middle - 1))]
    sketch.hatch(ropes, DARK_WOOD, alpha=0.9)
    sketch.put(_Envelope(sketch.vertex(0, 0, middle), wide * sketch.unit, wide * sketch.unit, envelope))


class _Envelope(Billboard):
    """A balloon's envelope. From overhead it is transparent, or it would hide its own basket."""

    __slots__ = ()

    def draw(self, canvas: Canvas) -> None:
        canvas.painter.setOpacity(min(1, 0.25 + canvas.slant.lift * 1.2))
        super().draw(canvas)
        canvas.painter.setOpacity(1)


@lru_cache(maxsize=4)
def envelope(side: int) -> QPixmap:
    pixmap, whole = blank(side, side), QPainterPath()
    whole.addEllipse(QRectF(2, 2, 96, 96))
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(side / 100, side / 100)
        painter.setPen(pen(DARK_WOOD, 0.4, 0.5))
        for n, half in enumerate((48, 42, 28, 10)):
            painter.setBrush(brush(_SAIL if n % 2 else _STRIPE))
            painter.drawEllipse(QPointF(50, 50), half, 48)
        light = QRadialGradient(34, 30, 76)
        for position, colour, alpha in ((0, "#ffffff", 0.4), (0.45, "#ffffff", 0), (0.5, SHADOW, 0), (1, SHADOW, 0.6)):
            light.setColorAt(position, tint(colour, alpha))
        painter.setPen(NO_PEN)
        painter.fillPath(whole, light)
    return pixmap
