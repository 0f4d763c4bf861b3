"""The adventure that ships, and the errors that a sample's author gets."""

import re

import pytest

from vtt.engine import Play
from vtt.engine.secrets import players_view
from vtt.errors import BadInput
from vtt.mapping.faults import faults
from vtt.mapping.geometry import plane
from vtt.rules import ruleset_named
from vtt.storage.samples import first_scene, read_sample, sample


@pytest.fixture(scope="module")
def jeribo():
    return sample("skysea")


def test_five_valid_scenes_with_spans_of_the_usual_size_start_at_the_harbor(jeribo):
    assert [scene.id for scene in jeribo.scenes_in_order()] == ["crash", "woods", "parley", "harbor", "finale"]
    assert first_scene(jeribo) == "harbor"
    for scene in jeribo.scenes.values():
        assert faults(scene, jeribo.creatures) == []
        land = [span for span in scene.spans.values() if not span.sky and span.ground != "deck"]
        assert all(10 <= round(plane.width(span.outline)) <= 20 for span in land), scene.id


def test_each_scene_has_a_private_note_that_names_only_what_is_on_its_map(jeribo):
    scenes = jeribo.scenes_in_order()
    for scene, following in zip(scenes, [*scenes[1:], scenes[-1]], strict=True):
        (note,) = (note for note in jeribo.notes.values() if note.scene == scene.id)
        names = {row.name for each in (scene, following) for row in (*each.spans.values(), *each.features.values())}
        assert not note.shared
        assert set(re.findall(r"(?<![*\w])\*([A-Z][^*:]+)\*", note.text)) <= names | {"Kestrel"}


def test_the_players_see_no_ambush_and_only_the_handout(jeribo):
    seen = players_view(Play(ruleset_named("skysea"), jeribo, "woods"))
    assert (len(jeribo.scenes["woods"].placements), seen.scene.placements) == (4, {})
    assert seen.scene.spans["hollow"].name == ""
    assert list(seen.campaign.notes) == ["letter"]


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ({"links": [["yard", "yrd", "wall"]]}, "scenes.one.links: there is no 'yrd'.*yard"),
        ({"features": {"x": {"piece": "towr", "at": [5, 5]}}}, "features.x.piece: there is no 'towr'.*tower"),
        ({"features": {"x": {"piece": "tower", "at": [500, 5]}}}, "features.x: give a `span`"),
    ],
)
def test_a_mistake_is_named_with_its_place(extra, message):
    scene = {"bodies": {"isle": {}}, "spans": {"yard": {"outline": [[0, 0], [15, 0], [15, 15], [0, 15]]}}}
    with pytest.raises(BadInput, match=message):
        read_sample("skysea", {"name": "Test", "scenes": {"one": scene | extra}})
