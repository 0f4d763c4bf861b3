"""A mainland is drawn as part of a wider land."""

import pytest

from vtt.mapping.generator.island import Recipe, generate
from vtt.ui.map.core.camera import Slant
from vtt.ui.map.scenery.build import Builder

pytestmark = pytest.mark.usefixtures("qapp")
_SLANT = Slant(0.7, 0.7)


def village(open_sky=False):
    return generate(Recipe(kind="village", size=5, steepness=1, open_sky=open_sky))


def test_country_lies_round_the_spans_and_is_neither_framed_nor_pointed_at():
    scenery = Builder(False).build(village(), 0)
    country = [item for item in scenery.lying if item.distant]
    assert country == scenery.lying[: len(country)] and not any(item.solid for item in country)
    assert scenery.bounds(_SLANT).width() > scenery.framed(_SLANT).width() + 20
    assert min(item.box.low for item in scenery.lying if not item.distant) == 0, "no cliff hangs under the land"


def test_an_island_and_a_map_of_stone_floors_have_none():
    scene = village()
    indoors = scene.but(spans={key: span.but(ground="stone") for key, span in scene.spans.items()})
    for other in (village(open_sky=True), indoors):
        assert not any(item.distant for item in Builder(False).build(other, 0).lying)
