"""How the pieces of a mainland look: timber and thatch, and the furniture of a hall."""

from collections.abc import Callable
from functools import partial
from random import Random

from vtt.ui.map.scenery.paints import BRONZE, DARK_WOOD, DOORWAY, PLASTER, STONE, WOOD, lit
from vtt.ui.map.scenery.sketch import Sketch, circle, rectangle


def _gabled(sketch: Sketch, long: float, wide: float, high: float, walls: str, roof: str) -> None:
    """A framed building whose ridge is at `high`."""
    x, y, eaves = long / 2, wide / 2, high * 0.56
    sketch.shadow(rectangle(0, 0, long, wide), high * 0.8)
    sketch.block(0, 0, (long, wide, eaves), walls)
    for way in (-1, 1):
        if sketch.faces_viewer(0, way):
            posts = [n * x / 3 for n in (-3, -1, 1, 3)]
            sketch.hatch([(at, way * y, z) for at in posts for z in (0, eaves)], DARK_WOOD, 0.16, 1)
            for at in (-2 * x / 3, 2 * x / 3):
                sketch.opening((at, way * y), (0, way), 0.6, eaves * 0.35, eaves * 0.75, DOORWAY)
            if way == 1 or not sketch.has_door:
                sketch.opening((0, way * y), (0, way), 1.1, 0, min(2.2, eaves * 0.85), DOORWAY)
        if sketch.faces_viewer(way, 0):
            gable = [(way * x, -y, eaves), (way * x, y, eaves), (way * x, 0, high)]
            sketch.fill(gable, lit(walls, sketch.light(way, 0)))
            sketch.hatch([(way * x, 0, 0), (way * x, 0, high), *gable[:2]], DARK_WOOD, 0.16, 1)

    def slope(way: int) -> None:
        end, edge, low = x + 0.25, way * (y + 0.25), eaves - 0.15
        corners = [(-end, 0, high), (end, 0, high), (end, edge, low), (-end, edge, low)]
        sketch.fill(corners, lit(roof, 0.1 + sketch.light(0, way) / 2))
        sketch.hatch([at for n in range(-5, 6) for at in ((n * end / 6, 0, high), (n * end / 6, edge, low))], alpha=0.2)

    sketch.in_depth((0, way, partial(slope, way)) for way in (-1, 1))


def _cottage(sketch: Sketch, high: float, random: Random) -> None:
    _gabled(sketch, 4.8, 3.8, high, PLASTER, random.choice(("#c9a653", "#b8964c", "#a88d55")))


def _hall(sketch: Sketch, high: float, random: Random) -> None:
    _gabled(sketch, 7.4, 4.4, high, STONE, random.choice(("#6f7885", "#9a5a44")))


def _well(sketch: Sketch, high: float, random: Random) -> None:
    sketch.shadow(circle(0, 0, 1.1, 10), 1)
    sketch.column(0, 0, 1.1, 0, 1, STONE)
    sketch.floor(circle(0, 0, 0.78, 12), 1, "#2f5670")
    sketch.in_depth((x, 0, partial(sketch.column, x, 0, 0.12, 1, high, DARK_WOOD, fine=True)) for x in (-0.95, 0.95))
    sketch.line([(0, 0, high), (0, 0, 1.2)], DARK_WOOD, 0.06)
    sketch.block(0, 0, (2.3, 0.3, 0.25), WOOD, high - 0.25, fine=True)


def _hedge(sketch: Sketch, high: float, random: Random) -> None:
    sketch.shadow(rectangle(0, 0, 5.6, 1.2), high)
    sketch.in_depth(
        (x, 0, partial(sketch.foliage, (x, 0, high - 0.9), random.uniform(1.8, 2.2), random.randrange(4)))
        for x in (-2.2, -1.1, 0, 1.1, 2.2)
    )


def _table(sketch: Sketch, high: float, random: Random) -> None:
    def board() -> None:
        sketch.block(0, 0, (3.4, 0.7, high - 0.15), DARK_WOOD, fine=True)
        sketch.block(0, 0, (4.2, 1.3, 0.15), WOOD, high - 0.15)
        for x in (-1.4, 0, 1.4):
            sketch.floor(circle(x, 0, 0.3, 8), high, PLASTER if x else BRONZE, fine=True)

    sketch.shadow(rectangle(0, 0, 4.2, 1.3), high)
    benches = ((0, y, partial(sketch.block, 0, y, (3.8, 0.4, 0.5), WOOD, fine=True)) for y in (-1.1, 1.1))
    sketch.in_depth([(0, 0, board), *benches])


def _pillar(sketch: Sketch, high: float, random: Random) -> None:
    sketch.shadow(circle(0, 0, 0.6, 8), high)
    sketch.block(0, 0, (1.4, 1.4, 0.4), STONE, fine=True)
    sketch.column(0, 0, 0.5, 0.4, high - 0.3, STONE)
    sketch.block(0, 0, (1.3, 1.3, 0.3), STONE, high - 0.3, fine=True)


MAINLAND_LOOKS: dict[str, tuple[Callable[[Sketch, float, Random], None], float, float]] = {
    "cottage": (_cottage, 3.8, 3.3),
    "hall": (_hall, 4.6, 4.5),
    "well": (_well, 2.4, 1.4),
    "hedge": (_hedge, 1.7, 3.0),
    "table": (_table, 1.0, 2.3),
    "pillar": (_pillar, 3.2, 1.0),
}
