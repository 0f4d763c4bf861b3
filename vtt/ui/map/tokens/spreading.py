"""Spreading tokens on the screen, so that none covers another."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate, product

from vtt.model import Point

_NEAR = 36
"""Within so many places of its own, a token prefers one on its own span."""
_TALL = 1.1
"""A figure on its base is so much higher than it is wide."""


@cache
def _step(number: int) -> Point:
    """Places ever farther from a point, in token widths: closely spaced at first, then a sunflower."""
    if number < _NEAR:
        out, turn = (0.5, 1.0, 1.5)[number // 12], (0, 6, 1, 5, 7, 11, 2, 4, 8, 10, 3, 9)[number % 12] * math.tau / 12
    else:
        out, turn = 0.33 * math.sqrt(number), number * 2.399963
    return out * math.cos(turn), out * math.sin(turn)


class TokenSpread:
    """Each token keeps a circle clear, whose radius is its `half`."""

    def __init__(self, usual: float, widest: float) -> None:
        self._side, self._widest = 4 * usual, widest
        self._cells: dict[tuple[int, int], list[tuple[float, float, float]]] = defaultdict(list)
        """For each cell, the tokens that could be in the way of one whose centre is there."""
        self._tried: dict[tuple[int, int, float], int] = {}

    def _free(self, at: Point, half: float) -> bool:
        x, y = at[0], at[1] / _TALL
        for other_x, other_y, other_half in self._cells.get((int(x // self._side), int(y // self._side)), ()):
            if math.hypot(other_x - x, other_y - y) < half + other_half - 0.01:
                return False
        return True

    def take(self, at: Point, half: float) -> None:
        (x, y), out, side = (at[0], at[1] / _TALL), half + self._widest, self._side
        across = range(int((x - out) // side), int((x + out) // side) + 1)
        for cell in product(across, range(int((y - out) // side), int((y + out) // side) + 1)):
            self._cells[cell].append((x, y, half))

    def nearest(self, wish: Point, half: float, faults: Callable[[Point], int], insists: bool) -> Point:
        """The free place near a wish with the fewest faults. One who `insists` has the wish itself if it is free."""
        first = wish if self._free(wish, half) else None
        fewest = math.inf if first is None else 0 if insists else faults(wish)
        if not fewest:
            return wish
        # In a throng, each carries on from where the last one's search ended.
        cell = int(wish[0] // self._side), int(wish[1] // self._side), half
        number = self._tried.get(cell, 0)
        while first is None or number < _NEAR:
            dx, dy = _step(number)
            at = wish[0] + dx * 2 * half, wish[1] + dy * 2 * half * _TALL
            number += 1
            if self._free(at, half):
                if number <= _NEAR and (found := faults(at)) < fewest:
                    first, fewest = at, found
                    if not found:
                        return at
                first = first or at
        if number > _NEAR:
            self._tried[cell] = number
        return first


def fanned(wishes: Sequence[float], left: float, right: float, gap: float) -> list[float]:
    """Places along a row, in order and near the wishes: `gap` apart, or as far as there is room for."""
    gap = min(gap, max(0, right - left) / max(1, len(wishes) - 1))

    def pushed(some: Sequence[float], low: float, high: float) -> list[float]:
        places = accumulate((max(low, wish) for wish in some), lambda last, wish: max(wish, last + gap))
        return [min(place, high - gap * (len(some) - 1 - n)) for n, place in enumerate(places)]

    leftward = reversed(pushed([-wish for wish in reversed(wishes)], -right, -left))
    return [(a - b) / 2 for a, b in zip(pushed(wishes, left, right), leftward, strict=True)]


def clear_of(
    wish: float, taken: Sequence[float], left: float, right: float, least: float, wanted: float
) -> float | None:
    """The nearest place in a row that is `wanted` from all that are taken, or else `least`; None if it is full."""
    near = [other for other in taken if left - wanted < other < right + wanted]
    for gap in (wanted, least):
        tries = sorted([wish, *(other + way * gap for other in near for way in (1, -1))], key=lambda x: abs(x - wish))
        for x in tries:
            if (x == wish or left <= x <= right) and all(abs(x - other) > gap - 0.01 for other in near):
                return x
    return None
