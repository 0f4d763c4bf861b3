"""The bare shape of a generated island: its rim, its spans and their levels."""

import math
from random import Random

import shapely

from vtt.geometry import plane
from vtt.geometry.ragged import ragged
from vtt.geometry.shapes import cells, outline_of, polygon, whole_pieces
from vtt.mapping.generator.recipe import Recipe
from vtt.model import Point

SPAN_AREA = 215.0
"""A span's usual area in square metres: about 16 across."""


def rim(area: float, random: Random, *, bay: bool = False) -> shapely.Polygon:
    """A lobed coast round (0, 0), wider than it is deep, as the window is. A larger one may have a cove or a waist."""
    waves = [(n, random.uniform(0.1, 0.3) / n**0.8, random.uniform(0, math.tau)) for n in (2, 3, 4, 5, 7)]
    stretch, cove = random.uniform(1.15, 1.75), math.radians(random.uniform(55, 125))
    notches = random.choice(((), (cove,), (cove, cove + math.pi), (cove + math.pi,))) if area > 5 * SPAN_AREA else ()
    notches = (cove,) if bay and not notches else notches
    count = max(8, round(math.sqrt(area) / 1.9))
    points = []
    for step in range(count):
        angle = math.tau * (step + random.uniform(-0.25, 0.25)) / count
        radius = 1 + sum(height * math.sin(n * angle + phase) for n, height, phase in waves)
        for notch in notches:
            radius *= 1 - 0.42 * math.exp(-(((angle - notch) / 0.36) ** 2))
        points.append((stretch * radius * math.cos(angle), radius * math.sin(angle)))
    scale = math.sqrt(area / plane.area(points))
    return polygon(tuple(plane.tidy((x * scale, y * scale)) for x, y in points))


def span_outlines(recipe: Recipe, random: Random) -> list[plane.Outline]:
    patches = cells(rim(recipe.size * SPAN_AREA, random, bay=recipe.kind == "harbor"), recipe.size, random)
    # A bay can cut a corner off a patch.
    while (scrap := min(patches, key=lambda patch: patch.area)).area < SPAN_AREA / 3:
        patches.remove(scrap)
        edge = scrap.buffer(0.1)
        host = max(range(len(patches)), key=lambda i: patches[i].intersection(edge).area)
        patches[host] = whole_pieces(patches[host].union(scrap.buffer(0.002, join_style="mitre")).simplify(0.005))[0]
    return list(ragged({str(n): outline_of(patch) for n, patch in enumerate(patches)}).values())


def levels(recipe: Recipe, centres: dict[str, Point], ways: dict[str, list[str]], random: Random) -> dict[str, int]:
    """A hill or two at the back, so that in the tilted view they hide nothing."""
    (west, north), (east, _) = plane.bounds(centres.values())
    first = random.random()
    two_peaks = recipe.size >= 7 and random.random() < (0.9 if recipe.kind == "crags" else 0.3)
    peaks = [(west + (east - west) * share, north - 4) for share in ((first / 5, 1) if two_peaks else (first,))]
    narrow = 1.0 if two_peaks else 0.6
    far = {
        span: min(math.hypot((x - px) * narrow, y - py) for px, py in peaks) + random.uniform(0, 7)
        for span, (x, y) in centres.items()
    }
    near, farthest = min(far.values()), max(far.values())
    top = recipe.steepness and recipe.steepness + (recipe.kind == "crags") + recipe.size // 14
    level = {span: round(top * ((farthest - far[span]) / (farthest - near)) ** 1.3) for span in centres}
    tallest_cliff = max(1, recipe.steepness - (recipe.kind != "crags"))
    for _ in range(top):
        level = {span: max([level[span], *(level[other] - tallest_cliff for other in ways[span])]) for span in level}
    lowest = min(level.values())
    return {span: level[span] - lowest for span in level}
