import math
from itertools import combinations

from vtt.geometry.formation import formation


def test_a_close_group_keeps_its_shape_and_a_straggler_closes_up_on_its_own_side():
    placed = formation((10, 10), {"a": (3, 0), "b": (0, -3), "far": (-90, 0)}, 3, lambda point: True)
    assert placed == {"a": (13, 10), "b": (10, 7), "far": (5.2, 10)}


def test_in_a_corner_all_stand_inside_and_apart():
    offsets = {str(n): (-3.0, -n) for n in range(8)}
    placed = formation((1, 1), offsets, 3, lambda point: min(point) > 0, taken=[(4, 1)])
    assert all(min(point) > 0 for point in placed.values())
    assert all(math.dist(a, b) > 2.8 for a, b in combinations([(1, 1), (4, 1), *placed.values()], 2))
