"""Straight edges made ragged, the same way each time."""

import math
from collections import Counter
from random import Random

from vtt.geometry.plane import Outline, between, edges, tidy
from vtt.geometry.shapes import outline_of, pieces, polygon, welded
from vtt.model import Point

RIM, BORDER = 0.2, 0.1
"""How far the middle of an edge strays, as a share of its length."""


def _wander(a: Point, b: Point, roughness: float, random: Random) -> list[Point]:
    """The points between two corners."""
    length = math.dist(a, b)
    if length < 2.8:
        return []
    x, y = between(a, b, random.uniform(0.4, 0.6))
    stray = random.uniform(-roughness, roughness) * min(1, 6 / length)
    middle = tidy((x + (b[1] - a[1]) * stray, y - (b[0] - a[0]) * stray))
    return [*_wander(a, middle, roughness, random), middle, *_wander(middle, b, roughness, random)]


def ragged(outlines: dict[str, Outline]) -> dict[str, Outline]:
    """The spans of one island with a broken rim and wandering borders, which neighbours still share."""
    outlines = welded(outlines)
    uses = Counter(frozenset(edge) for outline in outlines.values() for edge in edges(outline))
    result: dict[str, Outline] = {}
    for span, outline in outlines.items():
        points: list[Point] = []
        for a, b in edges(outline):
            first, last = sorted((a, b))
            roughness = RIM if uses[frozenset((a, b))] == 1 else BORDER
            inner = _wander(first, last, roughness, Random(f"{first}{last}"))
            points += [a, *(inner if first == a else reversed(inner))]
        shape = polygon(tuple(points))
        # Two edges that meet at a sharp corner can wander across each other.
        for other in map(polygon, result.values()):
            if shape.overlaps(other):
                shape = pieces(shape.difference(other))[0]
        result[span] = outline_of(shape)
    return result
