"""How links look: stairs, ladders, bridges, walls and gaps."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from vtt.geometry import plane
from vtt.model import Link, Point, Span
from vtt.ui.map.core.camera import turned
from vtt.ui.map.scenery.coast import chance, outward
from vtt.ui.map.scenery.faces import Face, SceneryItem, Stroke
from vtt.ui.map.scenery.land import PAVED, Setting
from vtt.ui.map.scenery.paints import DARK_WOOD, OUTLINE, PLASTER, ROPE, STONE, WOOD, brush, ground_colour, lit, pen
from vtt.ui.map.scenery.sketch import STOREY, Sketch


def lying(link: Link, a: Span, b: Span, setting: Setting) -> Iterator[SceneryItem]:
    """What lies flat along a border: the chasm of a gap, or the one under a bridge."""
    if link.kind not in ("gap", "bridge") or link.added or a.sky or b.sky or a.body != b.body:
        return
    unit = setting.unit
    line = [turned(point, setting.turn) for point in _resampled(link.border, 1.2 * unit)]
    across = outward(line[0], line[-1])
    for level in {a.level, b.level} if a.level == b.level else {min(a.level, b.level)}:
        z = level * setting.rise + 0.02
        banks = []
        for side in (1, -1):
            widths = [unit * (0.55 + 0.55 * chance(point, side)) * side for point in line]
            widths[0] = widths[-1] = 0.15 * unit * side
            banks.append([(u + across[0] * w, v + across[1] * w, z) for (u, v), w in zip(line, widths, strict=True)])
        item = SceneryItem(z, line[0][1])
        item.faces += [
            Face([*banks[0], *reversed(banks[1])], brush("#6b5040"), pen(OUTLINE, 0.14 * unit)),
            Stroke([(u, v + 0.2 * unit, z) for u, v in line[1:-1]] or banks[0], pen("#241c33", 0.85 * unit)),
        ]
        item.rough.append(item.faces[0])
        yield item.close(unit)


def standing(link: Link, a: Span, b: Span, gate: Point | None, setting: Setting) -> Iterator[SceneryItem]:
    """What is built on a link. Stairs lead to the `gate` that stands on it."""
    if link.added:
        if link.kind not in ("gap", "wall") and not (a.sky or b.sky):
            yield _crossing(link, link.border[0], a, link.border[-1], b, setting)
    elif link.kind == "wall" or (link.door and link.kind == "open"):
        on = max((span for span in (a, b) if not span.sky), key=lambda span: span.level, default=a)
        door = plane.nearest_on(pairwise(link.border), gate) if gate else plane.halfway(link.border)
        yield from _wall(link, on, door if link.door else None, setting)
    elif link.kind in ("stairs", "ladder", "bridge") and not (a.sky or b.sky):
        lower, upper = sorted((a, b), key=lambda span: span.level)
        at = plane.nearest_on(pairwise(link.border), gate) if gate else plane.halfway(link.border)
        down = _into(lower, link.border, at, setting.unit)
        if link.kind == "bridge":
            start, end = (plane.toward(at, down, way * 2.6 * setting.unit) for way in (1, -1))
            yield _crossing(link, start, lower, end, upper, setting)
            return
        sketch = Sketch(setting.turn, setting.rise, at, lower.level, down)
        sketch.item.span, sketch.item.link = lower.id, link.id
        high = (upper.level - lower.level) * STOREY
        if link.kind == "stairs":
            rustic = setting.in_the_country and not (upper.roofed or upper.ground in PAVED)
            stairs(sketch, high, colour=ground_colour("dirt") if rustic else PLASTER)
        else:
            _ladder(sketch, high)
        sketch.item.v = sketch.spot(1.5, 0)[1]
        yield sketch.finish()


def _resampled(line: tuple[Point, ...], step: float) -> list[Point]:
    step = max(step, sum(math.dist(a, b) for a, b in pairwise(line)) / 100) or 1
    points = [line[0]]
    for a, b in pairwise(line):
        count = max(1, round(math.dist(a, b) / step))
        points += [plane.between(a, b, (n + 1) / count) for n in range(count)]
    return points


def _into(span: Span, border: tuple[Point, ...], at: Point, unit: float) -> float:
    """The bearing that leads square from a border into a span."""
    near = [point for point in _resampled(border, unit / 2) if math.dist(point, at) < 2.5 * unit]
    start, end = (near[0], near[-1]) if len(near) > 1 else (border[0], border[-1])
    square = plane.bearing(start, end) + 90
    return min((square, square + 180), key=lambda way: plane.distance(span.outline, plane.toward(at, way, 1.5 * unit)))


def stairs(sketch: Sketch, high: float, wide: float = 2.8, colour: str = PLASTER) -> None:
    high = high or 0.5
    count, run = min(14, max(3, round(high / 0.65))), min(6.0, 1.6 + high * 0.42)
    tread = run / count
    steps = [((n + 0.5) * tread, high * (count - n) / count) for n in range(count)]
    sketch.in_depth((x, 0, partial(sketch.block, x, 0, (tread, wide, top), colour, fine=True)) for x, top in steps)
    side = wide / 2 if sketch.faces_viewer(0, 1) else -wide / 2
    slope = [(0, -side, high), (0, side, high), (run, side, 0), (run, -side, 0)]
    for corners, light in ((slope, 0.0), ([(0, side, high), (run, side, 0), (0, side, 0)], -0.25)):
        sketch.item.rough.append(Face([sketch.vertex(*corner) for corner in corners], brush(lit(colour, light))))
    sketch.item.solid += sketch.item.rough


def _ladder(sketch: Sketch, high: float) -> None:
    rungs(sketch, (1.7, 0), (0.1, high + 0.7))


def rungs(sketch: Sketch, foot: Point, head: Point) -> None:
    """A ladder between two places, each an x and a height."""
    count = min(40, max(3, round(math.dist(foot, head) / 0.65)))

    def rail(y: float, share: float) -> tuple[float, float, float]:
        x, z = plane.between(foot, head, share)
        return x, y, z

    ends = [rail(y, share) for y in (-0.6, 0.6) for share in (0, 1)]
    ends += [rail(y, (n + 0.5) / count) for n in range(count) for y in (-0.6, 0.6)]
    sketch.hatch(ends, "#3a2512", 0.3, 1)
    sketch.hatch(ends, "#dfb374", 0.16, 1)
    sketch.item.rough.append(sketch.item.faces[-1])
    sketch.item.solid.append(Face([sketch.vertex(*rail(*at)) for at in ((-0.7, 0), (0.7, 0), (0.7, 1), (-0.7, 1))]))


def _crossing(link: Link, start: Point, a: Span, end: Point, b: Span, setting: Setting) -> SceneryItem:
    """A rope bridge, a ladder or a flight of steps from one place to another."""
    if a.level < b.level:
        start, a, end, b = end, b, start, a
    sketch = Sketch(setting.turn, setting.rise, start, a.level, plane.bearing(start, end))
    sketch.item.link = link.id
    long, drop = math.dist(start, end) / setting.unit, (b.level - a.level) * STOREY
    if link.kind == "ladder":
        rungs(sketch, (long, drop), (0, 0.5))
        return sketch.finish()
    count, sag = min(60, max(4, round(long / 0.7))), min(1.6, long * 0.07) * (link.kind == "bridge")

    def deck(share: float, y: float, up: float = 0.1) -> tuple[float, float, float]:
        return long * share, y, drop * share - sag * 4 * share * (1 - share) + up

    def handrail(y: float) -> None:
        shares = [n / count for n in range(count + 1)]
        sketch.hatch([deck(share, y, up) for share in shares[::2] for up in (0.1, 1.2)], DARK_WOOD, alpha=0.8)
        for colour, width in ((DARK_WOOD, 0.2), (ROPE, 0.1)):
            sketch.line([deck(share, y, 1.2) for share in shares], colour, width)
        sketch.hatch([deck(share, y, up) for share in (0, 1) for up in (0, 1.5)], DARK_WOOD, 0.32, 1)

    near = 1.1 if sketch.faces_viewer(0, 1) else -1.1
    handrail(-near)
    for n in range(count):
        first, last = n / count, (n + 0.84) / count
        plank = [deck(first, -1.1), deck(last, -1.1), deck(last, 1.1), deck(first, 1.1)]
        sketch.fill(plank, lit(STONE if link.kind == "stairs" else WOOD, 0.1 + 0.1 * (n * 7 % 3)), fine=True)
    handrail(near)
    strip = [*(deck(n / 4, -1.1) for n in range(5)), *(deck(n / 4, 1.1) for n in reversed(range(5)))]
    sketch.item.rough.append(Face([sketch.vertex(*corner) for corner in strip], brush(lit(WOOD, 0.2))))
    sketch.item.solid += sketch.item.rough
    return sketch.finish()


def _wall(link: Link, on: Span, door: Point | None, setting: Setting) -> Iterator[SceneryItem]:
    """A battlemented wall along a border, in lengths, so that each takes its own place in depth."""
    line = _resampled(link.border, 3 * setting.unit)
    for start, end in pairwise(line):
        if door:
            near, far = sorted((start, end), key=partial(math.dist, door))
            if math.dist(door, far) < 1.6 * setting.unit:
                continue
            if math.dist(plane.nearest_on([(near, far)], door), door) < 1.4 * setting.unit:
                start, end = plane.toward(door, plane.bearing(door, far), 1.4 * setting.unit), far
        long = math.dist(start, end) / setting.unit
        sketch = Sketch(setting.turn, setting.rise, plane.between(start, end), on.level, plane.bearing(start, end))
        sketch.item.span, sketch.item.link = on.id, None if door else link.id
        sketch.block(0, 0, (long + 0.25, 0.8, 2.1), STONE)
        y = 0.4 if sketch.faces_viewer(0, 1) else -0.4
        sketch.hatch([(x, y, z) for z in (0.7, 1.4) for x in (-long / 2, long / 2)], alpha=0.22)
        count = min(4, round(long / 1.4))
        merlons = [long * ((n + 0.5) / count - 0.5) for n in range(count)]
        sketch.in_depth((x, 0, partial(sketch.block, x, 0, (0.7, 0.8, 0.5), STONE, 2.1, fine=True)) for x in merlons)
        yield sketch.finish()
