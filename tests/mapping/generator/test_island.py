import os
import subprocess
import sys

import pytest

from tests.support.building import Table
from tests.support.mutation import effort
from vtt.geometry import plane
from vtt.mapping.commands import Generate
from vtt.mapping.faults import faults, unreachable
from vtt.mapping.generator.island import generate
from vtt.mapping.generator.recipe import ISLAND_KINDS, MOST_SPANS, Recipe
from vtt.model import graph_of

pytestmark = pytest.mark.slow


def without_climbing(scene, start):
    reached, waiting = set(), [start]
    while waiting:
        span = scene.spans[waiting.pop()]
        reached.add(span.id)
        for other, link in graph_of(scene).ways(span.id).items():
            level = scene.spans[other].level == span.level and link.kind == "open"
            if other not in reached and not scene.spans[other].sky and (level or link.kind in WALKWAYS):
                waiting.append(other)
    return reached


WALKWAYS = ("stairs", "ladder")


def test_many_seeds_give_connected_named_islands_with_all_three_terrain_features():
    for seed in range(effort(35, 200)):
        size = MOST_SPANS if seed == 20 else 3 + seed % 7
        recipe = Recipe(seed=seed, size=size, kind=ISLAND_KINDS[seed % 5], steepness=seed % 4)
        scene = generate(recipe)
        ground = {span.id: span for span in scene.spans.values() if not span.sky}
        land = [span for span in ground.values() if not span.bridge]
        assert faults(scene) == unreachable(scene) == [], recipe
        assert without_climbing(scene, min(ground)) == ground.keys(), recipe
        assert len({span.name for span in ground.values()} - {""}) == len(ground), recipe
        assert abs(len(land) - size) <= 1, recipe
        assert all(9 < plane.width(span.outline) < 23 for span in land if span.body != "balloon"), recipe
        assert (len({span.level for span in ground.values()}) > 1) == (recipe.steepness > 0), recipe
        for terrain in ("cover", "threshold", "height"):
            assert any(getattr(feature, terrain) for feature in scene.features.values()), recipe


@pytest.mark.parametrize("kind", ["cave", "tower"])
def test_a_cave_or_a_tower_has_floors_that_can_all_be_walked_to(kind):
    for seed in range(12):
        recipe = Recipe(seed=seed, size=3 + seed * 3 // 2, kind=kind, steepness=seed % 4, open_sky=seed % 2 == 0)
        scene = generate(recipe)
        ground, rooms = scene.ground_spans(), [span for span in scene.spans.values() if span.roofed]
        assert faults(scene) == [], recipe
        assert without_climbing(scene, "span-1") == {span.id for span in ground}, recipe
        assert len({span.name for span in ground}) == len(ground) and len(rooms) > 1, recipe
        assert len({room.level for room in rooms}) >= (4 if kind == "tower" else 1 + (recipe.size > 6)), recipe
        assert not any(scene.spans[end].sky for room in rooms for end in graph_of(scene).ways(room.id)), recipe
    table = Table()
    table.do(Generate(recipe=recipe))
    assert sum(span.roofed and span.host in table.scene.spans for span in table.ground) == len(rooms)


def test_the_same_seed_gives_the_same_island_in_another_process():
    code = "from vtt.mapping.generator.island import *; print(generate(Recipe(seed=7, kind='ruin')).model_dump_json())"
    env = {**os.environ, "PYTHONHASHSEED": "5"}
    other = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=env).stdout.strip()
    assert other == generate(Recipe(seed=7, kind="ruin")).model_dump_json()
    assert other != generate(Recipe(seed=8, kind="ruin")).model_dump_json()


def test_a_generated_island_goes_clear_of_the_ground_that_is_there():
    table = Table()
    table.do(Generate(recipe=Recipe(kind="harbor")))
    new = [span for span in table.ground if span.body != "isle"]
    assert {span.name for span in new} == {s.name for s in generate(Recipe(kind="harbor")).spans.values() if not s.sky}
    assert min(x for span in new for x, _ in span.outline) > 45


def test_on_a_mainland_nothing_is_moored_in_the_air():
    scene = generate(Recipe(kind="harbor", open_sky=False))
    assert (list(scene.bodies), len(scene.spans)) == (["island"], 8)


@pytest.mark.parametrize(
    ("kind", "piece"), [("keep", "tower"), ("hall", "table"), ("village", "cottage"), ("wood", "grove")]
)
def test_a_place_on_the_mainland_has_its_own_terrain_and_can_all_be_walked_to(kind, piece):
    for seed in range(5):
        recipe = Recipe(seed=seed, size=6 + seed * 2, kind=kind, steepness=seed % 4, open_sky=False)
        scene = generate(recipe)
        pieces = {feature.piece for feature in scene.features.values()}
        assert faults(scene) == [], recipe
        assert without_climbing(scene, "span-1") == {span.id for span in scene.ground_spans()}, recipe
        assert ("gate" in pieces) == (kind in ("keep", "hall")), recipe
        assert piece in pieces and not pieces & {"house", "temple", "mast"}, recipe
