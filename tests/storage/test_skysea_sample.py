"""The adventure that ships, and the errors that a sample's author gets."""

import re
from itertools import accumulate, pairwise, permutations

import pytest

from vtt.campaign.travel import Travel, landings
from vtt.document import Document
from vtt.engine import Play
from vtt.engine.clocks.ticking import scheduled_in
from vtt.engine.commands.clocks import SetOff, TickClock
from vtt.engine.people.census import heads
from vtt.engine.realm.islands import days_left
from vtt.engine.realm.routes import days_between
from vtt.engine.secrets import players_view
from vtt.errors import BadInput
from vtt.geometry import plane
from vtt.mapping.faults import faults
from vtt.rules import ruleset_named
from vtt.storage.samples import first_scene, read_sample, sample


@pytest.fixture(scope="module")
def jeribo():
    return sample("skysea")


LIGHTS = ("sisters", "balm", "saltgate", "stylus")


def say_now(document, command):
    document.do(command)
    while document.request:
        document.answer(document.request.options[0].id)


def test_valid_scenes_with_spans_of_the_usual_size_start_at_the_harbor(jeribo):
    rescue = ["crash", "woods", "parley", "harbor", "finale"]
    assert [scene.id for scene in jeribo.scenes_in_order()] == [*rescue, "windfall", *LIGHTS, "roost"]
    assert first_scene(jeribo) == "harbor"
    for scene in jeribo.scenes.values():
        assert faults(scene, jeribo.creatures) == [] and scene.read_aloud and scene.goal
        land = [span for span in scene.ground_spans() if not span.roofed and span.ground != "deck"]
        assert all(10 <= round(plane.width(span.outline)) <= 20 for span in land), scene.id


def test_each_scene_has_a_private_note_that_names_only_what_is_on_its_map(jeribo):
    scenes = jeribo.scenes_in_order()
    for scene, following in zip(scenes, [*scenes[1:], scenes[-1]], strict=True):
        (note,) = (note for note in jeribo.notes.values() if note.scene == scene.id)
        names = {row.name for each in (scene, following) for row in (*each.spans.values(), *each.features.values())}
        assert not note.shared
        assert set(re.findall(r"(?<![*\w])\*([A-Z][^*:]+)\*", note.text)) <= names | {"Kestrel"}


def test_each_note_first_names_where_the_party_lands(jeribo):
    spans = [landings(jeribo, jeribo.scenes[scene])[0].id for scene in ("windfall", *LIGHTS, "roost")]
    assert spans == ["landing", "nets", "quay", "wharf", "sundial", "crag"]


def test_no_hero_starts_aboard_and_the_ravine_has_no_bank_to_climb(jeribo):
    assert "deck" not in {place.span for place in jeribo.scenes["harbor"].placements.values()}
    links = (link for link in jeribo.scenes["woods"].links.values() if "hollow" in (link.a, link.b))
    ground = {span.id for span in jeribo.scenes["woods"].ground_spans()}
    assert {link.other("hollow") for link in links if link.kind != "gap"} & ground == {"steps"}


@pytest.mark.parametrize(("clock", "left"), [("trust", 40), ("patience", 29)])
def test_the_parley_wins_the_ship_either_way_but_failure_costs_eleven_lives(jeribo, clock, left):
    document = Document.in_memory(jeribo, "parley")
    say_now(document, TickClock(key=("scenes", "parley", "clocks", clock), by=2))
    living = [each for each in document.campaign.people.values() if each.island == "jeribo" and each.fate != "lost"]
    assert heads(living) == left and document.campaign.vessels["kestrel"].in_party
    assert any("hydraulics" in each.lore for each in living) == (left == 40)


@pytest.mark.parametrize("speed", [20, 24])
def test_three_of_the_four_islands_can_be_reached_at_best(jeribo, speed):
    document = Document.in_memory(jeribo, "windfall")
    say_now(document, Travel(who=("chom",), span="landing"))
    islands = document.campaign.islands

    def reached(route):
        stops = [islands[name] for name in ("windfall", *route)]
        days = accumulate(days_between(start, end, speed) for start, end in pairwise(stops))
        return sum(day < days_left(stop) for day, stop in zip(days, stops[1:], strict=True))

    assert {route[0] for route in permutations(LIGHTS) if reached(route) == 3} >= {"sisters", "balm"}
    assert max(map(reached, permutations(LIGHTS))) == 3


def test_every_clock_and_trigger_leaves_the_campaign_sound(jeribo):
    for scene in jeribo.scenes.values():
        document = Document.in_memory(jeribo, scene.id)
        for key in scheduled_in(document.play()):
            say_now(document, SetOff(key=key))
        assert faults(document.campaign.scenes[scene.id], document.campaign.creatures) == []
        assert document.campaign != jeribo or scene.id == "crash"


def test_the_players_see_no_ambush_and_only_the_handout(jeribo):
    seen = players_view(Play(ruleset_named("skysea"), jeribo, "woods"))
    assert (len(jeribo.scenes["woods"].placements), seen.scene.placements) == (4, {})
    assert seen.scene.spans["hollow"].name == ""
    assert list(seen.campaign.notes) == ["letter"]


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ({"links": [["yard", "yrd", "wall"]]}, "scenes.one.links: there is no 'yrd'.*yard"),
        ({"rooms": {"x": {"kind": "cellar", "of": "yrd"}}}, "rooms.x.of: there is no 'yrd'.*yard"),
        ({"features": {"x": {"piece": "towr", "at": [5, 5]}}}, "features.x.piece: there is no 'towr'.*tower"),
        ({"features": {"x": {"piece": "tower", "at": [500, 5]}}}, "features.x: give a `span`"),
    ],
)
def test_a_mistake_is_named_with_its_place(extra, message):
    scene = {"bodies": {"isle": {}}, "spans": {"yard": {"outline": [[0, 0], [15, 0], [15, 15], [0, 15]]}}}
    with pytest.raises(BadInput, match=message):
        read_sample("skysea", {"name": "Test", "scenes": {"one": scene | extra}})
