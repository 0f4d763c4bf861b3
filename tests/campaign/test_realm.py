"""Islands, vessels, the days between them, and what the players know of it all."""

import pytest

from vtt.campaign.calendar import PassDays
from vtt.campaign.islands import ChooseCourse, DeleteIsland, EditIsland, MergeIslands, PutSceneOn
from vtt.campaign.new_island import NewIsland
from vtt.campaign.realm_effects import IslandEffect, VesselEffect, sinking_in
from vtt.campaign.scenes import AddScene, Bundle, DuplicateScene
from vtt.campaign.travel import Travel
from vtt.campaign.vessels import EditVessel, RepairVessel, bodies_of
from vtt.cli.show import summary
from vtt.document import Document
from vtt.engine.commands.creatures import Edit
from vtt.engine.realm.islands import days_left, sinking_clock
from vtt.engine.realm.numbers import realm_numbers
from vtt.errors import Refused
from vtt.mapping.faults import faults
from vtt.model import Island, Scene
from vtt.rules.skysea.combat.recovery import Recover
from vtt.seats import SHARED_SCREEN, Seat
from vtt.storage.samples import read_sample

HEROES = ("chom", "wandu")


def ground(name, island):
    spans = {"top": {"name": "Top", "outline": [[0, 0], [15, 0], [15, 15], [0, 15]]}}
    return {"name": name, "island": island, "bodies": {"rock": {"ragged": False}}, "spans": spans}


REALM = {
    "name": "Three islands",
    "islands": {
        "home": {"name": "Home", "at": [0, 20], "altitude": 21, "sinking": 6},
        "far": {"name": "Far", "at": [30, 20], "altitude": 9, "sinking": 2, "knowledge": "rumoured", "danger": "Eels"},
        "lair": {"name": "Lair", "at": [0, -40], "altitude": 0, "sinking": 1, "knowledge": "secret"},
    },
    "vessels": {"wren": {"name": "The Wren", "island": "home", "capacity": 2}},
    "scenes": {
        "quay": ground("Quay", "home"),
        "trap": ground("The ambush", "home"),
        "shore": ground("Shore", "far"),
        "den": ground("Den", "lair"),
    },
    "creatures": {who: {"stock": who, "side": "heroes", "span": "top"} for who in HEROES},
    "clocks": {"raid": {"name": "The raid", "segments": 20, "ticks": "day"}},
}


@pytest.fixture
def document():
    return Document.in_memory(read_sample("skysea", REALM), "quay")


def go(document, scene, waive=False, **how):
    document.show_scene(scene)
    document.do(Travel(**{"who": HEROES, "span": "top", "vessel": "wren"} | how), waive=waive)


def edit(document, island, **values):
    document.do(EditIsland(island=island, values=values, title="Edit"))


def damage(document, **values):
    document.do(EditVessel(vessel="wren", values=values, title="Edit"))


def heard(document):
    return [each.event.text for each in Seat(document, SHARED_SCREEN).log(50)]


def scenes_by_island(document):
    return {island["id"]: island["scenes"] for island in summary(document)["islands"]}


@pytest.mark.parametrize(
    ("altitude", "sinking", "left"), [(30, 10, 4), (29, 10, 3), (0, 1, 1), (-1, 1, None), (5, 0, None)]
)
def test_days_left(altitude, sinking, left):
    assert days_left(Island(id="i", altitude=altitude, sinking=sinking)) == left


@pytest.mark.parametrize("altitude", [0, 3, 21, 500])
@pytest.mark.parametrize("days", [1, 4, 9, 40])
def test_an_island_can_be_given_any_number_of_days(altitude, days):
    assert days_left(sinking_in(Island(id="i", altitude=altitude), days)) == days


def test_a_sinking_island_fills_a_clock_and_players_hear_only_of_those_they_know(document):
    document.do(PassDays())
    clock = sinking_clock(document.campaign.islands["home"])
    assert (clock.filled, clock.segments) == (1, 4)
    assert heard(document) == ["Day 2 dawns", "Home sinks: 3 days left"]
    assert document.campaign.islands["lair"].sunk


def test_days_that_would_drown_the_party_need_the_gms_word(document):
    for command in (PassDays(days=4), Recover(kind="convalesce", who=HEROES, days=4)):
        with pytest.raises(Refused, match="Home goes under in 4 days, with Chom and Wandu on it"):
            document.do(command)
    document.do(PassDays(days=6), waive=True)
    assert {"Day 5 dawns", "Home goes beneath the clouds", "Far goes beneath the clouds"} <= set(heard(document))
    assert not Seat(document).realm().vessels["wren"].lost


def test_convalescence_repairs_and_travel_pass_days_that_tick_clocks(document):
    edit(document, "home", sinking=0)
    edit(document, "far", sinking=0)
    document.do(Recover(kind="convalesce", who=HEROES))
    damage(document, damage=2)
    document.do(RepairVessel(vessel="wren"))
    go(document, "shore", days=3)
    assert (document.campaign.day, document.campaign.clocks["raid"].filled) == (9, 8)
    assert document.campaign.vessels["wren"].damage == 0


def test_distance_speed_and_damage_give_the_days(document):
    def far():
        return Seat(document).realm().islands["far"].words

    assert far() == "3 days away · 5 days left"
    damage(document, damage=2)
    assert far() == "5 days away · 5 days left · too far"
    damage(document, damage=4)
    assert far() == "4 days away · 5 days left"


@pytest.mark.parametrize(
    ("vessel", "how", "warning"),
    [
        ({}, {"days": 5}, "Far goes under in 5 days, and the journey takes 5"),
        ({"capacity": 1}, {}, "The Wren has 1 place, so 1 must stay"),
        ({"damage": 9}, {}, "The Wren is wrecked"),
        ({"island": "lair"}, {}, "The Wren lies at Lair"),
        ({}, {"who": ("chom",), "days": 4}, "Home goes under in 4 days, with Wandu on it"),
    ],
)
def test_travel_warns_and_the_gm_can_overrule_it(document, vessel, how, warning):
    damage(document, **vessel)
    with pytest.raises(Refused, match=warning):
        go(document, "shore", **how)
    go(document, "shore", waive=True, **how)
    assert "chom" in document.play().scene.placements


def test_the_vessel_goes_from_map_to_map_and_escapes_the_island_that_it_left(document):
    go(document, "trap", moor=True)
    document.do(ChooseCourse(island="far"))
    before = document.campaign
    go(document, "shore", days=4, moor=True)
    damage(document, name="The Lark")
    campaign = document.campaign
    assert {key: [body.name for body in bodies_of(scene, "wren")] for key, scene in campaign.scenes.items()} == {
        "den": [], "quay": [], "trap": [], "shore": ["The Lark"]
    }  # fmt: skip
    assert [span.id for span in campaign.scenes["trap"].ground_spans()] == ["top"]
    assert any(span.bridge for span in campaign.scenes["shore"].spans.values()) and not faults(campaign.scenes["shore"])
    assert (campaign.vessels["wren"].island, campaign.islands["far"].knowledge, campaign.course) == ("far", "known", "")
    with pytest.raises(Refused, match="Home has gone beneath the clouds"):
        go(document, "quay")
    document.show_scene("shore")
    for _ in range(2):
        document.undo()
    assert document.campaign == before


def test_a_vessel_that_is_left_behind_is_lost_with_its_island(document):
    go(document, "shore", vessel="", days=4)
    assert "Lost with it: The Wren" in heard(document)
    assert Seat(document).realm().vessels["wren"].lost


def test_players_know_nothing_of_secrets_and_little_of_rumours(document):
    seat = Seat(document, SHARED_SCREEN)
    chart = seat.realm()
    assert list(chart.islands) == list(seat.play.campaign.islands) == ["far", "home"]
    far = chart.islands["far"]
    assert (far.grounds, far.island.danger, far.outlook) == ((), "", "5 days left") and far.distance.startswith("About")
    assert [each.name for each in chart.islands["home"].grounds] == ["Quay"]
    edit(document, "far", at=(38, 27))
    assert seat.realm().islands["far"].island.at == far.island.at != (30, 20)
    edit(document, "far", knowledge="known")
    assert [(each.name, each.scene().name) for each in seat.realm().islands["far"].grounds] == [("", "")]
    document.show_scene("den")
    assert "lair" not in seat.play.campaign.model_dump_json().lower()


def test_players_choose_among_the_islands_that_they_know_of(document):
    seat = Seat(document, SHARED_SCREEN)
    for guess in ("lair", "nowhere"):
        with pytest.raises(Refused, match="knows of no such island"):
            seat.do(ChooseCourse(island=guess))
    seat.do(ChooseCourse(island="far"))
    assert Seat(document).realm().course == "far"


def test_every_scene_stays_on_one_island(document):
    document.do(MergeIslands(island="lair", onto="far"))
    document.do(PutSceneOn(scene="trap"))
    document.do(DuplicateScene(scene="quay"))
    document.do(AddScene(bundle=Bundle(scene=Scene(id="x", name="Fort"))))
    assert scenes_by_island(document) == {
        "far": ["shore", "den"], "home": ["quay", "quay-2"], "the-ambush": ["trap"], "fort": ["fort"]
    }  # fmt: skip
    document.do(PutSceneOn(scene="fort", island="home"))
    document.do(DeleteIsland(island="far"))
    assert scenes_by_island(document) == {"home": ["quay", "quay-2", "fort"], "the-ambush": ["trap"]}


def test_undoing_an_island_leaves_a_scene_that_was_put_on_it_with_one_of_its_own(document):
    document.do(AddScene(bundle=Bundle(scene=Scene(id="x", name="Fort"))))
    document.do(PutSceneOn(scene="trap", island="fort"))
    document.show_scene("fort")
    document.undo()
    assert scenes_by_island(document)["the-ambush"] == ["trap"]


def test_a_new_island_has_ground_a_danger_and_a_reason_and_can_be_reached(document):
    before = document.campaign
    document.do(NewIsland(seed=3))
    (new,) = (each for key, each in Seat(document).realm().islands.items() if key not in before.islands)
    scene = document.campaign.scenes[new.grounds[0].id]
    assert new.island.reason and new.island.danger and not new.too_far and len(scene.ground_spans()) >= 6
    foes = [place for who, place in scene.placements.items() if who not in document.campaign.people]
    assert foes and all(place.unseen for place in foes)
    assert heard(document) == []
    document.undo()
    assert document.campaign == before


def test_every_danger_names_foes_of_the_library(document):
    stock = document.ruleset.effects.stock(document.play())
    assert {foe for danger in realm_numbers().dangers for foe in danger.foes} <= stock.keys()


def test_a_clock_can_steady_an_island_reveal_one_and_damage_a_vessel(document):
    effects = IslandEffect(), IslandEffect(island="far", change="known"), VesselEffect(vessel="wren", damage=3)
    document.do(Edit(key=("clocks", "raid"), values={"segments": 1, "effects": effects}, title="Edit"))
    document.do(PassDays(), answerer=lambda request: request.default)
    assert heard(document)[-3:] == ["Home sinks no more", "The way to Far is known", "The Wren has damage 3 of 4"]
