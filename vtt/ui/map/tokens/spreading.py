"""Spreading tokens on the screen, so that none covers another."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate

from vtt.model import Point

_NEAR = 36
"""Within so many places of its own, a token prefers one on its own span."""


@cache
def _step(number: int) -> Point:
    """Places ever farther from a point, in token widths: closely spaced at first, then a sunflower."""
    if number < _NEAR:
        out, turn = (0.5, 1.0, 1.5)[number // 12], (0, 6, 1, 5, 7, 11, 2, 4, 8, 10, 3, 9)[number % 12] * math.tau / 12
    else:
        out, turn = 0.33 * math.sqrt(number), number * 2.399963
    return out * math.cos(turn), out * math.sin(turn)


class TokenSpread:
    def __init__(self, gap: float) -> None:
        """`gap` is the least distance between two centres."""
        self.gap = gap
        self._cells: dict[tuple[int, int], list[Point]] = {}
        self._tried: dict[tuple[int, int], int] = {}

    def _cell(self, at: Point) -> tuple[int, int]:
        return int(at[0] // (2 * self.gap)), int(at[1] // (2 * self.gap))

    def _free(self, at: Point) -> bool:
        gap, cells = self.gap, self._cells
        x, y = int((at[0] - gap) // (2 * gap)), int((at[1] - gap) // (2 * gap))
        for cell in ((x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)):
            for other in cells.get(cell, ()):
                if math.dist(other, at) < gap - 0.01:
                    return False
        return True

    def seat(self, wish: Point, suits: Callable[[Point], bool]) -> Point:
        """Take the free place nearest to a wish."""
        at = wish if self._free(wish) else self._search(wish, suits)
        self._cells.setdefault(self._cell(at), []).append(at)
        return at

    def _search(self, wish: Point, suits: Callable[[Point], bool]) -> Point:
        # In a throng, each carries on from where the last one's search ended.
        cell, first = self._cell(wish), None
        number = self._tried.get(cell, 0)
        while first is None or number < _NEAR:
            dx, dy = _step(number)
            at = wish[0] + dx * self.gap, wish[1] + dy * self.gap
            number += 1
            if self._free(at):
                if number <= _NEAR and suits(at):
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
