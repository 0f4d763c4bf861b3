"""A span of an island: its ground, its cliffs and what grows on it."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from random import Random
from typing import Literal, NamedTuple

from vtt.geometry import plane
from vtt.model import Feature, Point, Span
from vtt.ui.map.core.camera import turned
from vtt.ui.map.scenery import paints
from vtt.ui.map.scenery.coast import Stretch, chance, outward
from vtt.ui.map.scenery.faces import (
    BackdropFace,
    ClippedFaces,
    Face,
    Floor,
    Hatch,
    SceneryItem,
    Stroke,
    UprightFace,
    polygon_of,
)
from vtt.ui.map.scenery.paints import OUTLINE, SHADOW, brush, lit, mix, pen
from vtt.ui.map.scenery.pieces import reach
from vtt.ui.map.scenery.sketch import STOREY, Sketch

CRUST = 0.55
"""How far, in vertical spans, an island's rim falls sheer below its lowest ground."""
_MOST_BANDS = 12
PAVED = ("street", "stone")

Finish = Literal["ground", "picture", "mist", "section"]
"""A span's surface. A section is the rock that is left where it has been cut away."""


class Setting(NamedTuple):
    """All that the look of scenery depends on, apart from the things themselves."""

    turn: int
    rise: float
    for_players: bool
    in_the_country: bool = False
    """The spans are part of a wider land, and their drops are banks, not cliffs."""

    @property
    def unit(self) -> float:
        return self.rise / STOREY


def surface(span: Span, coast: Sequence[Stretch], setting: Setting, finish: Finish) -> SceneryItem:
    """The top of a span."""
    unit, z = setting.unit, span.level * setting.rise
    shape = polygon_of(turned(point, setting.turn) for stretch in coast for point in stretch.line[:-1])
    colour = {"mist": paints.MIST, "section": paints.SECTION}.get(finish) or paints.ground_colour(span.ground)
    top = Floor(shape, z, finish if finish in ("mist", "section") else span.ground, pen(lit(colour, -0.45)))
    item = SceneryItem(z, shape.boundingRect().center().y(), span.id, top=top, solid=[top])
    if finish == "picture":
        edge = Floor(shape, z, edge=pen("#fff6df", alpha=0.8))
        item.faces += [
            ClippedFaces([top], [BackdropFace(top.vertices)]),
            Floor(shape, z, edge=pen(SHADOW, 0.3 * unit, 0.4)),
            edge,
        ]
        item.rough += [item.faces[0], edge]
    else:
        item.faces.append(top)
        item.rough.append(top)
    shading: list[Face] = []
    lips: list[Face] = []
    for line, beyond in coast:
        points = [(*turned(point, setting.turn), z) for point in line]
        if beyond is not None and beyond > span.level:
            far = min(3, beyond - span.level) ** 0.6 * unit
            cast = [(u + 0.7 * far, v + 0.3 * far, z) for u, v, _ in points]
            shading += [Stroke(cast, pen(SHADOW, round(far * width, 2), 0.13)) for width in (1.4, 2.6)]
        elif finish == "picture":
            continue
        elif beyond is None and setting.in_the_country and finish == "ground":
            # Grass creeps in over the edge.
            creep = (0.8,) if span.ground in (*PAVED, "water") else (3.6, 2.2, 1.0)
            shading += [Stroke(points, pen(paints.TURF, width * unit, 0.4)) for width in creep]
            lips.append(Stroke(points, pen(OUTLINE, 0.1 * unit, 0.25)))
        elif beyond == span.level:
            shading.append(Stroke(points, pen(lit(colour, -0.5), 1.1 * unit, 0.1)))
            lips.append(Stroke(points, pen(OUTLINE, 0.13 * unit, 0.45)))
        else:
            shore = "#e9f6f4" if span.ground == "water" else lit(colour, 0.45)
            shading.append(Stroke(points, pen(shore, 0.9 * unit, 0.55)))
            lips.append(Stroke(points, pen(OUTLINE, 0.16 * unit, 0.9)))
    if shading:
        item.faces.append(ClippedFaces([top], shading))
    item.faces += lips
    return item.close(0.3 * unit)


def fronts(line: Sequence[Point], turn: int) -> Iterator[list[Point]]:
    """The parts of a clockwise line that face the viewer, turned."""
    for seen, group in groupby(
        pairwise(turned(point, turn) for point in line), key=lambda edge: edge[1][0] < edge[0][0]
    ):
        if seen:
            run = list(group)
            yield [run[0][0], *(end for _, end in run)]


def cliffs(
    span: Span, coast: Sequence[Stretch], setting: Setting, base: int, crust: bool, finish: Finish
) -> Iterator[SceneryItem]:
    """The faces under a span's edges, in a band for each level, so that height order is painting order."""
    for line, beyond in coast:
        if beyond is not None and beyond >= span.level:
            continue
        foot = base if beyond is None else beyond
        levels: list[float] = [*range(foot, span.level, math.ceil((span.level - foot) / _MOST_BANDS) or 1), span.level]
        if beyond is None and setting.in_the_country and span.ground not in PAVED:
            continue
        if beyond is None and crust:
            levels.insert(0, base - CRUST)
        built = (beyond is not None or setting.in_the_country) and finish == "ground" and span.ground in PAVED
        banked = setting.in_the_country and finish == "ground" and not built and span.ground not in ("rock", "water")
        for run in fronts(line, setting.turn):
            for low, high in pairwise(levels):
                item = SceneryItem(high * setting.rise, min(v for _, v in run), span.id)
                if banked:
                    _bank(item, run, low * setting.rise, setting.unit)
                else:
                    _band(item, run, low * setting.rise, built, setting.unit)
                if finish == "ground" and not banked:
                    _edge_details(item, run, span, low * setting.rise, high == span.level, setting.unit)
                yield item.close(0.3 * setting.unit)


def _bank(item: SceneryItem, run: list[Point], low: float, unit: float) -> None:
    """A grassy bank, lighter toward its top."""
    high = item.z
    item.add(UprightFace(run, low, high, "grass"))
    for share in (1, 0.75, 0.5, 0.25):
        item.faces.append(UprightFace(run, low, low + (high - low) * share, brush("#23401f", 0.11)))
    item.rough.append(UprightFace(run, low, high, brush("#23401f", 0.28)))
    strokes = [(*point, high - (high - low) * share) for point in run for share in (0.08, 0.25 + chance(point) / 3)]
    item.faces.append(Hatch(strokes, pen("#35602f", 0.12 * unit, 0.4)))


def _band(item: SceneryItem, run: list[Point], low: float, built: bool, unit: float) -> None:
    high = item.z
    wall = UprightFace(run, low, high, brush(paints.MASONRY) if built else "cliff", pen(OUTLINE, alpha=0.35))
    item.faces.append(wall)
    item.solid.append(wall)
    light = paints.sunlight(*outward(run[0], run[-1]))
    item.rough.append(UprightFace(run, low, high, brush(lit(paints.MASONRY if built else paints.CLIFF, light + 0.05))))
    for a, b in pairwise(run):
        light = paints.sunlight(*outward(a, b)) + 0.08 + (0 if built else (chance(a, round(high)) - 0.5) * 0.14)
        shade = brush("#fff0cf" if light > 0 else SHADOW, round(min(1, abs(light) * 1.15), 2))
        item.faces.append(Face([(*a, high), (*b, high), (*b, low), (*a, low)], shade))
    item.faces.append(UprightFace(run, low, low + (high - low) * 0.3, brush(SHADOW, 0.08)))
    if built:
        rows = [low + (high - low) * n / 4 for n in range(5)]
        ends = [(*end, z) for z in rows[1:-1] for edge in pairwise(run) for end in edge]
        for row, (under, over) in enumerate(pairwise(rows)):
            ends += [(*plane.between(a, b, row % 2 / 2), z) for a, b in pairwise(run) for z in (under, over)]
        item.faces.append(Hatch(ends, pen(OUTLINE, alpha=0.28)))


def _edge_details(item: SceneryItem, run: list[Point], span: Span, low: float, topmost: bool, unit: float) -> None:
    """Turf or kerb over the edge, with creepers under greenery, and a fall under water."""
    high, colour = item.z, paints.ground_colour(span.ground)
    if span.ground == "water":
        item.faces.append(UprightFace(run, low, high, brush("#a5dcec", 0.8)))
        streaks = [(*point, high - (high - low) * chance(point, salt)) for point in run for salt in (1, 2)]
        item.faces.append(Hatch(streaks, pen("#ffffff", 0.16 * unit, 0.7)))
    if not topmost or span.ground == "water":
        return
    green = span.ground in ("grass", "forest")
    hem = [(*point, high - unit * (0.35 + 0.7 * green * chance(point, 3))) for point in reversed(run)]
    lip = mix(colour, "#2f4a26", 0.4) if green else lit(colour, -0.2)
    item.faces.append(Face([*((*point, high) for point in run), *hem], brush(lip)))
    if green:
        hanging = [point for point in run if chance(point, 4) < 0.3]
        ends = [
            (*point, high - (high - low) * share) for point in hanging for share in (0, 0.35 + chance(point, 5) / 2)
        ]
        if ends:
            item.faces.append(Hatch(ends, pen("#4c7238", 0.2 * unit, 0.9, (1.5, 0.5))))


def growth(
    span: Span, features: Sequence[Feature], rooms: Sequence[plane.Outline], setting: Setting, ground: Sequence[Floor]
) -> Iterator[SceneryItem]:
    """Trees round the edge of a wood, and a few shrubs on grass. They keep clear of the middle, where tokens go."""
    spacing = {"forest": 4.2, "grass": 13.0}.get(span.ground)
    if spacing is None:
        return
    unit, random, heart = setting.unit, Random(span.id), plane.middle(span.outline)
    taken = [(feature.at, (reach(feature) + 1.4) * unit) for feature in features]
    for a, b in plane.edges(span.outline):
        for _ in range(min(20, int(math.dist(a, b) / (spacing * unit) * 1.6 + random.random()))):
            edge = plane.between(a, b, random.random())
            at = plane.toward(edge, plane.bearing(edge, heart), random.uniform(1.2, 2.8) * unit)
            if not plane.contains(span.outline, at) or any(math.dist(at, other) < room for other, room in taken):
                continue
            if any(plane.distance(room, at) < 2 * unit for room in rooms):
                continue
            taken.append((at, spacing * 0.6 * unit))
            sketch, size = Sketch(setting.turn, setting.rise, at, span.level), random.uniform(0.8, 1.15)
            if span.ground == "forest":
                sketch.tree(0, 0, 3.1 * size, 2.6 * size, random.randrange(5))
            else:
                sketch.tree(0, 0, 0.9 * size, 1.25 * size, random.randrange(4))
                sketch.item.rough.clear()
            sketch.item.solid.clear()
            yield sketch.finish(ground)
