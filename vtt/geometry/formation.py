"""Where the members of a group stand round the one who leads it."""

import math
from collections.abc import Callable, Mapping, Sequence

from vtt.geometry import plane
from vtt.model import Point

_CROWDING = (1.0, 0.7, 0.4)
"""The shares of the usual gap that are tried in turn, in a span too small for the group."""


def _lattice(centre: Point, gap: float, rings: int) -> list[Point]:
    steps = range(-rings, rings + 1)
    return [(centre[0] + (n + m % 2 / 2) * gap, centre[1] + m * gap * 0.87) for m in steps for n in steps]


def formation(
    lead: Point, offsets: Mapping[str, Point], gap: float, fits: Callable[[Point], bool], taken: Sequence[Point] = ()
) -> dict[str, Point]:
    """A point for each follower, given where it stood from the leader.

    Each keeps its side of the leader, and stragglers close up. None stands within `gap` of another or of what is
    `taken`, nor where it does not fit.
    """
    rings = math.ceil(math.sqrt(len(offsets))) + 2
    farthest = gap * max(1.6, 0.8 * math.sqrt(len(offsets)))
    placed: dict[str, Point] = {}
    lattices: dict[float, list[Point]] = {}
    others = [lead, *(point for point in taken if math.dist(point, lead) < 2 * rings * gap)]

    def free(point: Point, share: float) -> bool:
        return all(math.dist(point, other) >= 0.95 * share * gap for other in others)

    def near(wish: Point) -> Point:
        for share in _CROWDING:
            if fits(wish) and free(wish, share):
                return wish
            if share not in lattices:
                lattices[share] = list(filter(fits, _lattice(lead, gap * share, rings)))
            for point in sorted(lattices[share], key=lambda point: math.dist(point, wish) + math.dist(point, lead) / 2):
                if free(point, share):
                    return point
        return lead

    for who, (x, y) in sorted(offsets.items(), key=lambda each: math.hypot(*each[1])):
        length = math.hypot(x, y) or 1
        scale = min(max(length, gap), farthest) / length
        others.append(near((lead[0] + x * scale, lead[1] + y * scale)))
        placed[who] = plane.tidy(others[-1])
    return placed
