"""How each terrain piece looks. Whatever is high ground has a top at exactly that height."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from vtt.mapping.pieces import PICTURED
from vtt.model import Feature, Span
from vtt.ui.map.scenery import paints
from vtt.ui.map.scenery.faces import Face, Floor, Hatch, SceneryItem, Stroke
from vtt.ui.map.scenery.mainland.pieces import MAINLAND_LOOKS
from vtt.ui.map.scenery.paints import BRONZE, DARK_WOOD, DOORWAY, PLASTER, STONE, WOOD, brush, is_cave, lit, pen
from vtt.ui.map.scenery.sketch import STOREY, Sketch, circle, rectangle
from vtt.ui.own_scenery.pictured import draw_picture

_WAYS = ((0, 1), (1, 0), (0, -1), (-1, 0))
_CLOTH = ("#c4553f", "#3f7fa8", "#d9a441", "#5f9a78")


def _courses(sketch: Sketch, x: float, long: float, wide: float, high: float) -> None:
    """The joints in a wall's visible side."""
    y = wide / 2 if sketch.faces_viewer(0, 1) else -wide / 2
    rows = min(12, max(2, round(high / 0.7)))
    ends = []
    for row in range(rows):
        low, top = high * row / rows, high * (row + 1) / rows
        ends += [(x - long / 2, y, top), (x + long / 2, y, top)]
        for n in range(int(long / 1.2)):
            along = x - long / 2 + 1.2 * n + (0.4 if row % 2 else 1.0)
            ends += [(along, y, low), (along, y, top)]
    sketch.hatch(ends, alpha=0.22)


def _masonry(sketch: Sketch, x: float, long: float, high: float) -> None:
    sketch.shadow(rectangle(x, 0, long, 0.9), high)
    sketch.block(x, 0, (long, 0.9, high), STONE)
    _courses(sketch, x, long, 0.9, high)


def _wall(sketch: Sketch, high: float, random: Random) -> None:
    parts = ((-2.4, 1.2, random.uniform(0.55, 0.8)), (0, 3.6, 1), (2.4, 1.2, random.uniform(0.45, 0.75)))
    sketch.in_depth((x, 0, partial(_masonry, sketch, x, long, high * share)) for x, long, share in parts)


def _ruin(sketch: Sketch, high: float, random: Random) -> None:
    def corner() -> None:
        sketch.block(0, 0, (2.6, 2.2, high), STONE)
        _courses(sketch, 0, 2.6, 2.2, high)
        for way in _WAYS:
            sketch.opening((way[0] * 1.3, way[1] * 1.1), way, 1.0, 0, min(high * 0.7, 2.6), DOORWAY)
        sketch.foliage((-1.0, 0.8, high), 1.2, 1, fine=True)

    sketch.shadow(rectangle(0, 0, 2.6, 2.2), high)
    parts: list[tuple[float, float, Callable[[], object]]] = [(0, 0, corner)]
    for x, share in ((1.8, 0.68), (2.8, 0.34), (-1.8, 0.42)):
        parts.append((x, 0, partial(_masonry, sketch, x, 1.0, high * share)))
    for x, y in ((-2.2, 1.9), (2.3, 2.0), (0.9, -2.2)):
        tall = random.uniform(0.7, 2.6)
        sketch.shadow(circle(x, y, 0.42, 8), tall)
        parts.append((x, y, partial(sketch.column, x, y, 0.42, 0, tall, PLASTER, fine=True)))
    for x, y in ((0.9, 2.1), (-2.3, -1.4)):
        parts.append((x, y, partial(sketch.block, x, y, (0.8, 0.6, 0.45), STONE, fine=True)))
    sketch.in_depth(parts)


def _house(sketch: Sketch, high: float, random: Random) -> None:
    colour, cloth = random.choice((PLASTER, "#ecd9b4", "#e9d2b8")), random.choice(_CLOTH)
    sketch.shadow(rectangle(0, 0, 4.8, 3.8), high)
    sketch.block(0, 0, (4.8, 3.8, high), colour)
    sketch.floor(rectangle(0, 0, 4.1, 3.1), high, paints.mix(colour, "#b9824e", 0.45), fine=True)
    sketch.floor(rectangle(-1.3, -0.8, 0.8, 0.8), high, DARK_WOOD, fine=True)
    sketch.floor(rectangle(0.8, 0.4, 1.6, 1.1), high, cloth, fine=True)
    for dx, dy in _WAYS:
        if not sketch.faces_viewer(dx, dy):
            continue
        x, y = dx * 2.4, dy * 1.9
        beams = [(x - dy * n * 0.85, y + dx * n * 0.65) for n in range(-2, 3)]
        ends = [(bx + dx * out, by + dy * out, high - 0.55) for bx, by in beams for out in (0, 0.2)]
        sketch.hatch(ends, DARK_WOOD, 0.16, 1)
        # The door is in whichever side is the more in view.
        entered = dy == 1 if sketch.has_door else bool(dy) == (abs(math.cos(sketch.angle)) > 0.6)
        for storey in range(min(6, max(1, round(high / STOREY)))):
            for along in (-1.5, 1.5) if dy else (-1.3, 1.3) if entered else (0,):
                low = storey * STOREY + min(1.6, high * 0.4)
                sketch.opening((x - dy * along, y + dx * along), (dx, dy), 0.6, low, low + 1.0, DOORWAY)
        if entered:
            sketch.opening((x, y), (dx, dy), 1.2, 0, 2.2, DOORWAY)
            awning = ((-0.95, 0, 2.8), (0.95, 0, 2.8), (0.95, 0.6, 2.5), (-0.95, 0.6, 2.5))
            sketch.fill([(x + dy * s + dx * out, y + dx * s + dy * out, z) for s, out, z in awning], cloth, fine=True)


def _temple(sketch: Sketch, high: float, random: Random) -> None:
    sketch.shadow(rectangle(0, 0, 7.4, 4.4), high)
    sketch.block(0, 0, (8.4, 5.4, 0.3), STONE, fine=True)
    sketch.block(0, 0, (7.7, 4.7, 0.3), PLASTER, 0.3, fine=True)

    def cella() -> None:
        sketch.block(0, 0, (6.2, 2.8, high - 1.2), lit(STONE, -0.2), 0.6)
        for dx, dy in _WAYS:
            sketch.opening((dx * 3.1, dy * 1.4), (dx, dy), 1.1, 0.6, high * 0.66, DOORWAY)

    cella()
    places = [(x, y) for x in (-3.3, -2.1, -0.9, 0.9, 2.1, 3.3) for y in (-1.9, 1.9) if sketch.faces_viewer(0, y)]
    places += [(x, y) for x in (-3.3, 3.3) for y in (-1.9, -0.7, 0.7, 1.9) if sketch.faces_viewer(x, 0)]
    sketch.in_depth((x, y, partial(sketch.column, x, y, 0.3, 0.6, high - 0.6, "#faf3e2", fine=True)) for x, y in places)
    sketch.block(0, 0, (7.4, 4.4, 0.25), "#3f7fa8", high - 0.65, fine=True)
    sketch.block(0, 0, (7.7, 4.7, 0.4), PLASTER, high - 0.4)
    sketch.floor(rectangle(0, 0, 6.7, 3.7), high, "#dfcda6", fine=True)
    rays = [(r * math.cos(n * math.pi / 8), r * math.sin(n * math.pi / 8)) for n, r in enumerate((1.5, 0.85) * 8)]
    sketch.floor(rays, high, BRONZE, fine=True)


def _tower(sketch: Sketch, high: float, random: Random) -> None:
    sketch.shadow(circle(0, 0, 1.9, 12), high)
    sketch.column(0, 0, 2.0, 0, 0.6, lit(STONE, -0.1), fine=True)
    sketch.column(0, 0, 1.75, 0.6, high - 0.7, STONE)
    front = math.pi / 2 - sketch.angle

    def looking(turn: float) -> tuple[float, float]:
        return math.cos(front + turn), math.sin(front + turn)

    ring = [looking(n * math.pi / 10) for n in range(-5, 6)]
    rows = min(24, int(high))
    for row in range(1, rows):
        z = 0.6 + (high - 1.3) * row / rows
        sketch.put(Stroke([sketch.vertex(x * 1.75, y * 1.75, z) for x, y in ring], pen(DOORWAY, alpha=0.16)), fine=True)
    for storey in range(sketch.has_door, min(8, max(1, round(high / STOREY)))):
        x, y = looking(0.35 if storey % 2 else -0.15)
        low = 0.6 + storey * STOREY
        sketch.opening((x * 1.75, y * 1.75), (x, y), 0.5 if storey else 1.1, low, low + (1.4 if storey else 2), DOORWAY)
    sketch.column(0, 0, 2.15, high - 0.8, high, PLASTER)
    sketch.floor(circle(0, 0, 1.65), high, "#b98f5c", fine=True)
    sketch.in_depth(
        (x, y, partial(sketch.column, x, y, 0.3, high, high + 0.5, PLASTER, fine=True))
        for x, y in circle(0, 0, 1.87, 10)
    )


def _gate(sketch: Sketch, high: float, random: Random) -> None:
    """An arch on four piers, so that one of its openings faces the viewer however it is turned."""
    top = high - 0.7

    def pier(x: float, y: float) -> None:
        sketch.shadow(rectangle(x, y, 0.9, 0.7), high)
        sketch.block(x, y, (0.9, 0.7, top), STONE)

    sketch.in_depth((x, y, partial(pier, x, y)) for x in (-2.05, 2.05) for y in (-1.45, 1.45))
    for dx, dy in _WAYS:
        if sketch.faces_viewer(dx, dy):
            half = 1.6 if dy else 1.1
            curve = [
                (half * math.cos(n * math.pi / 10), top - 1.4 + 1.1 * math.sin(n * math.pi / 10)) for n in range(11)
            ]
            foot, *arch, other = [(dx * 2.5 + dy * s, dy * 1.8 + dx * s, z) for s, z in ((half, 0), *curve, (-half, 0))]
            sketch.fill([foot, *arch, other], brush(DOORWAY, 0.6), fine=True, edged=False)
            sketch.fill([(*foot[:2], top), *arch, (*other[:2], top)], lit(STONE, sketch.light(dx, dy)), fine=True)
            sketch.line([foot, *arch, other], BRONZE, 0.22)
            sketch.item.solid.append(
                Face([sketch.vertex(*at) for at in (foot, other, (*other[:2], top), (*foot[:2], top))])
            )
    sketch.block(0, 0, (5.5, 3.9, 0.7), PLASTER, top)
    sketch.floor(rectangle(0, 0, 4.3, 2.7), high, "#dfcda6", fine=True)
    # Two arrowheads on the top show the way through, from above.
    for way in (-1, 1):
        sketch.floor([(-0.9, way * 0.2), (0.9, way * 0.2), (0, way * 1.2)], high, BRONZE, fine=True)
    merlons = [(x, y) for x in (-2.35, -0.8, 0.8, 2.35) for y in (-1.65, 1.65)] + [(-2.35, 0.0), (2.35, 0.0)]
    sketch.in_depth((x, y, partial(sketch.block, x, y, (0.8, 0.6, 0.5), STONE, high, fine=True)) for x, y in merlons)


def _narrows(sketch: Sketch, high: float, random: Random) -> None:
    """A threshold on a bridge: two poles with pennants, and a mat between them."""
    sketch.floor(rectangle(0, 0, 2.6, 2.2), 0.05, "#c4553f")
    sketch.floor(rectangle(0, 0, 1.9, 1.5), 0.05, BRONZE, fine=True)

    def pole(x: float) -> None:
        sketch.column(x, 0, 0.16, 0, high, DARK_WOOD, fine=True)
        sketch.fill([(x, 0, high), (x + 0.9, 0.9, high - 0.35), (x, 0, high - 0.8)], _CLOTH[0], fine=True)

    sketch.in_depth((x, 0, partial(pole, x)) for x in (-1.5, 1.5))


def _door(sketch: Sketch, high: float, random: Random) -> None:
    """A door of an imported map, whose picture shows the rest."""
    sketch.block(0, 0, (1.5, 0.5, high), BRONZE)
    sketch.item.solid.append(Face([sketch.vertex(x, y, 0) for x, y in rectangle(0, 0, 1.6, 1.0)]))


def _object(sketch: Sketch, high: float, random: Random) -> None:
    """Likewise: only its cover ring shows, unless the GM has made it high ground."""
    if high > 1:
        sketch.column(0, 0, 0.5, 0, high, STONE)
    else:
        sketch.put(Face([sketch.vertex(x, y, 0) for x, y in circle(0, 0, 0.45, 10)], brush(paints.COVER, 0.3)))


def _crate(sketch: Sketch, x: float, y: float, side: float, high: float, fine: bool) -> None:
    sketch.shadow(rectangle(x, y, side, side), high)
    tiers = min(8, max(1, round(high / side)))
    for tier in range(tiers):
        low, top, half = high * tier / tiers, high * (tier + 1) / tiers, side / 2
        sketch.block(x, y, (side, side, top - low), lit(WOOD, 0.12 * (tier % 2)), low, fine=fine)
        ends = [(x + n, y + m, top) for n in (-half / 3, half / 3) for m in (-half, half)]
        for dx, dy in _WAYS:
            if sketch.faces_viewer(dx, dy):
                a, b = (x + (dx - dy) * half, y + (dy + dx) * half), (x + (dx + dy) * half, y + (dy - dx) * half)
                ends += [(*a, low), (*b, top), (*a, top), (*b, low)]
        sketch.hatch(ends, DARK_WOOD, alpha=0.6)


def _crates(sketch: Sketch, high: float, random: Random) -> None:
    def barrel(x: float, y: float) -> None:
        sketch.shadow(circle(x, y, 0.5, 8), 1.2)
        sketch.column(x, y, 0.52, 0, 1.2, "#8d5d30", fine=True)
        sketch.floor(circle(x, y, 0.36, 10), 1.2, "#c39356", fine=True)

    crates = ((0, 0, 1.4, high, False), (-1.45, 0.3, 1.25, 1.25, False), (0.3, 1.3, 0.95, 0.95, True))
    parts = [(crate[0], crate[1], partial(_crate, sketch, *crate)) for crate in crates]
    sketch.in_depth([*parts, *((x, y, partial(barrel, x, y)) for x, y in ((1.35, -0.3), (1.7, 0.75)))])


def _boulder(sketch: Sketch, x: float, y: float, radius: float, high: float, random: Random) -> None:
    foot = [
        (x + dx * random.uniform(0.8, 1.15), y + dy * random.uniform(0.8, 1.15)) for dx, dy in circle(0, 0, radius, 7)
    ]
    cap = [(x + (fx - x) * 0.58, y + (fy - y) * 0.58, high * random.uniform(0.86, 1)) for fx, fy in foot]
    sketch.shadow(foot, high * 0.7)
    sides = []
    for n in range(7):
        (ax, ay), (bx, by) = foot[n - 1], foot[n]
        corners, colour = [(ax, ay, 0), (bx, by, 0), cap[n], cap[n - 1]], lit("#b3a894", sketch.light(by - ay, ax - bx))
        fine = radius < 1.2 or not sketch.faces_viewer(by - ay, ax - bx)
        sides.append(((ax + bx) / 2, (ay + by) / 2, partial(sketch.fill, corners, colour, fine=fine)))
    sketch.in_depth(sides)
    sketch.fill(cap, "#cbc1ad", fine=radius < 1.2)


def _rocks(sketch: Sketch, high: float, random: Random) -> None:
    stones = ((0, 0, 1.5 + min(high, 8) / 10, high), (-1.9, 0.6, 0.95, 1.1), (1.8, 0.5, 1.1, 1.4), (0.3, 1.8, 0.6, 0.6))
    sketch.in_depth((x, y, partial(_boulder, sketch, x, y, wide, tall, random)) for x, y, wide, tall in stones)


def _squeeze(sketch: Sketch, high: float, random: Random) -> None:
    """A threshold in a cave: the way between two rocks."""
    sketch.floor(rectangle(0, 0, 2.0, 3.0), 0.02, paints.mix(BRONZE, STONE, 0.4))
    sketch.in_depth((x, 0, partial(_boulder, sketch, x, 0, 1.2, high, random)) for x in (-2.1, 2.1))


def _grove(sketch: Sketch, high: float, random: Random) -> None:
    trees = [(0.0, 0.0, high + 0.4, 4.0)]
    for x, y in circle(0, 0, 2.4, 4):
        trees.append((x + random.uniform(-0.5, 0.5), y + random.uniform(-0.5, 0.5), min(high, 5) * 0.8, 2.9))
    sketch.in_depth((tree[0], tree[1], partial(sketch.tree, *tree, random.randrange(4))) for tree in trees)


def _mast(sketch: Sketch, high: float, random: Random) -> None:
    sketch.shadow(circle(0, 0, 0.3, 6), high)
    sketch.column(0, 0, 0.24, 0, high - 0.6, DARK_WOOD)
    sketch.hatch([end for x, y in circle(0, 0, 2, 4) for end in ((x, y, 0), (0, 0, high - 0.6))], DARK_WOOD, alpha=0.8)
    sketch.column(0, 0, 0.95, high - 0.7, high, WOOD)
    sketch.floor(circle(0, 0, 0.72, 12), high, DARK_WOOD, fine=True)


# For each: how to draw it, how tall it is when it is no high ground, and how far it reaches.
_LOOKS: dict[str, tuple[Callable[[Sketch, float, Random], None], float, float]] = {
    "wall": (_wall, 2.1, 3.2),
    "ruin": (_ruin, 3.0, 3.3),
    "house": (_house, 3.4, 3.3),
    "temple": (_temple, 3.8, 4.8),
    "tower": (_tower, 3.8, 2.4),
    "gate": (_gate, 5.2, 2.8),
    "narrows": (_narrows, 3.2, 1.5),
    "squeeze": (_squeeze, 2.4, 2.8),
    "crates": (_crates, 2.2, 2.5),
    "rocks": (_rocks, 2.0, 2.7),
    "grove": (_grove, 3.8, 3.6),
    "mast": (_mast, 3.8, 1.4),
    "door": (_door, 0.15, 0.8),
    "object": (_object, 0.5, 0.15),
    **MAINLAND_LOOKS,
}
FLAT = ("door", "object")
"""Pieces that only mark what a picture shows."""


def drawn_as(feature: Feature, span: Span) -> Feature:
    """A threshold is a gate of stone only on open ground."""
    if feature.piece != "gate" or not (span.bridge or span.roofed):
        return feature
    return feature.but(piece="narrows" if span.bridge else "squeeze" if is_cave(span) else "door")


def reach(feature: Feature) -> float:
    """How far a piece spreads from its middle, in a sketch's units."""
    return _LOOKS.get(feature.piece, _LOOKS["rocks"])[2] * feature.size


def tallness(feature: Feature) -> float:
    """How tall a piece is drawn, in vertical spans."""
    return feature.height or _LOOKS.get(feature.piece, _LOOKS["rocks"])[1] / STOREY


def _mark_cover(sketch: Sketch, feature: Feature) -> None:
    """A green ring; or an arc, with barbs toward those whom it hides from."""
    radius, width = reach(feature) / feature.size + 0.5, (0.12 if feature.piece in FLAT else 0.24) * sketch.unit
    if feature.facing is None:
        ring = [sketch.vertex(x, y, 0) for x, y in circle(0, 0, radius, 28)]
        sketch.mark(Face(ring, brush(paints.COVER, 0.1), pen(paints.COVER, width * 0.7, 0.6, (2.5, 2.5))))
        return
    turns = [math.radians(feature.facing - feature.angle + 12.5 * n) for n in range(-6, 7)]

    def out(turn: float, by: float) -> tuple[float, float, float]:
        return sketch.vertex((radius + by) * math.cos(turn), (radius + by) * math.sin(turn), 0)

    sketch.mark(Stroke([out(turn, 0) for turn in turns], pen(paints.COVER, width, 0.9)))
    for turn in turns[2::4]:
        sketch.mark(Face([out(turn - 0.14, 0), out(turn, 0.9), out(turn + 0.14, 0)], brush(paints.COVER, 0.9)))


def _ladder(sketch: Sketch, feature: Feature, high: float) -> None:
    """The way up, always on the viewer's side."""
    turn, foot = math.pi / 2 - sketch.angle - 0.7, reach(feature) / feature.size * 0.8
    x, y = math.cos(turn), math.sin(turn)

    def rail(side: float, share: float) -> tuple[float, float, float]:
        out = foot + 0.9 * (1 - share)
        return sketch.vertex(x * out - y * side, y * out + x * side, high * share)

    rungs = min(30, int(high / 0.6))
    ends = [rail(side, share) for side in (-0.45, 0.45) for share in (0, 1)]
    ends += [rail(side, (n + 0.5) / rungs) for n in range(rungs) for side in (-0.45, 0.45)]
    sketch.put(Hatch(ends, pen(DARK_WOOD, 0.14 * sketch.unit)), fine=True)


def piece(
    feature: Feature, level: int, turn: int, rise: float, ground: Sequence[Floor], has_door: bool = False
) -> SceneryItem:
    sketch = Sketch(turn, rise, feature.at, level, feature.angle, feature.size)
    sketch.has_door = has_door
    sketch.item.span, sketch.item.feature = feature.span, feature.id
    high = tallness(feature) * STOREY
    if feature.cover:
        _mark_cover(sketch, feature)
    if feature.threshold and feature.piece == "gate":
        sketch.mark(Face([sketch.vertex(x, y, 0) for x, y in rectangle(0, 0, 3.2, 5.4)], brush(BRONZE, 0.75)))
    if feature.piece in PICTURED:
        draw_picture(sketch, feature, high)
    else:
        _LOOKS.get(feature.piece, _LOOKS["rocks"])[0](sketch, high, Random(feature.id))
    if feature.stairs and feature.height:
        _ladder(sketch, feature, high)
    return sketch.finish(ground)
