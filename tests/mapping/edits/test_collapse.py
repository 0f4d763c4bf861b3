from random import Random

import pytest

from tests.support.building import Table, box, spans, terrace
from vtt.engine import drive, perform
from vtt.engine.commands.creatures import AddCreature
from vtt.engine.commands.doors import SetDoor
from vtt.engine.secrets import players_event
from vtt.errors import Refused
from vtt.geometry import plane
from vtt.mapping.commands import (
    AddLink,
    AddPiece,
    AddRoom,
    BreakOff,
    Collapse,
    Draw,
    Generate,
    Raise,
    Reveal,
    ShiftGround,
)
from vtt.mapping.generator.recipe import Recipe
from vtt.mapping.selection import Selection
from vtt.model import Creature, Note, Spot, with_rows

HOUSE = Selection.of("features", "house")


def village(**scene):
    """The terrace, with a house of three floors in the west, a cellar in the middle, and a bridge to an islet."""
    table = Table(terrace(**scene))
    table.do(Draw(stroke=box(-25, 0, -10, 15)))
    table.do(AddLink(a="west", b="span", kind="bridge", ends=((7, 12), (-17, 12))))
    table.do(AddPiece(piece="house", span="west", at=(7, 5)))
    for what, kind in ((HOUSE, "storey"), (HOUSE, "cellar"), (spans("middle"), "cave")):
        table.do(AddRoom(what=what, kind=kind))
    table.play.events.clear()
    return table


@pytest.fixture
def table():
    return village()


def named(table, name):
    return next(span.id for span in table.ground if span.name == name)


def put(table, name, span, side="heroes", stance=None, **spot):
    creature = Creature(id="", name=name, side=side)
    table.do(AddCreature(creature=creature, at=Spot(span=span, **spot), stance=stance))
    table.play.events.clear()


def change(table, kind, key, **values):
    rows = getattr(table.scene, kind)
    table.play.put(table.scene.but(**{kind: with_rows(rows, rows[key].but(**values))}))


def names(table):
    return {span.name for span in table.ground}


def told(table, *, players=False):
    events = (players_event(table.play, event) if players else event for event in table.play.events)
    return [text for event in events if event for text in (event.text, *(line.text for line in event.lines))]


def neighbours(table, span):
    return {other for other in table.play.graph.ways(span) if not table.scene.spans[other].sky}


def test_a_bridge_drops_its_people_into_the_sky_with_the_nearer_end_to_catch(table):
    put(table, "Ana", "bridge", at=(-2, 12))
    put(table, "Bo", "bridge", at=(-8, 12))
    put(table, "Gull", "bridge", at=(-5, 12), height=1, stance="flying")
    table.do(Collapse(what=spans("bridge")))
    assert [(who, drop) for who, _, drop in table.falls] == [("ana", None), ("bo", None)]
    assert [table.play.place(who).span for who in ("ana", "bo")] == ["west", "span"]
    assert table.scene.spans[table.play.place("gull").span].sky and table.play.elevation("gull") == 1
    assert told(table)[0] == "Bridge collapses" and not neighbours(table, "span")


def test_ground_takes_its_house_its_bridge_and_its_pins_with_it(table):
    put(table, "Ana", named(table, "Upstairs"))
    table.play.campaign = table.play.campaign.but(notes={"n": Note(id="n", scene="map", span="west")})
    table.do(Collapse(what=spans("west")))
    assert names(table) == {"Middle", "East", "Meadow", "Cave"} and not table.scene.features
    assert table.at((7, 5)).sky and [drop for *_, drop in table.falls] == [None]
    assert table.play.place("ana").span == "middle"
    assert table.play.campaign.notes["n"].span is None
    assert told(table)[:2] == ["West collapses", "Bridge and Cellar come down too"]
    table.do(Raise(what=spans("east"), by=1))
    assert table.at((7, 5)).sky


@pytest.mark.parametrize("open_sky", [True, False])
def test_ground_falls_into_its_cave_and_leaves_a_pit_that_can_be_climbed_out_of(open_sky):
    table = village(open_sky=open_sky)
    cave = named(table, "Cave")
    change(table, "spans", cave, secret=True)
    put(table, "Ana", "middle", at=(16, 1))
    table.do(Collapse(what=spans("middle")))
    pit = table.scene.spans[cave]
    assert table.falls == [("ana", cave, 1)] and not (pit.roofed or pit.secret)
    assert neighbours(table, cave) == {"west", "east"}


def test_a_house_becomes_rubble_and_its_cellar_can_still_be_reached(table):
    put(table, "Ana", named(table, "Upstairs"))
    put(table, "Bo", "west", feature="house", height=2)
    table.do(Collapse(what=HOUSE))
    assert table.falls == [("ana", "west", 1), ("bo", "west", 2)]
    rubble = table.scene.features["house"]
    assert (rubble.name, rubble.cover, rubble.height, rubble.threshold) == ("Rubble", True, 0, 0)
    assert neighbours(table, named(table, "Cellar")) == {"west"} and "Upstairs" not in names(table)
    table.do(Raise(what=spans("west"), by=1))
    assert table.scene.spans[named(table, "Cellar")].level == 0


def test_a_storey_falls_on_the_floor_beneath_and_the_house_is_lower(table):
    put(table, "Ana", named(table, "Upstairs"))
    table.do(Collapse(what=spans(named(table, "Upstairs"))))
    assert table.falls == [("ana", named(table, "House"), 1)] and table.scene.features["house"].height == 1


def test_with_no_open_sky_ground_caves_in_and_nothing_breaks_off():
    table = village(open_sky=False)
    put(table, "Ana", "east")
    put(table, "Bo", "bridge")
    table.do(Collapse(what=spans("east", "bridge")))
    assert table.falls == [("ana", "east", 2), ("bo", "bridge", 2)] and not any(
        s.sky for s in table.scene.spans.values()
    )
    with pytest.raises(Refused, match="no open sky"):
        table.do(BreakOff(what=spans("west")))


def test_what_breaks_off_keeps_its_people_and_rooms_and_loses_its_links_for_good(table):
    put(table, "Ana", "west", at=(12, 12))
    put(table, "Bo", upstairs := named(table, "Upstairs"))
    put(table, "Cy", "bridge", at=(-9, 12))
    table.do(BreakOff(what=spans("west")))
    scene = table.scene
    assert scene.spans["west"].body == scene.spans[upstairs].body != "isle" and "Bridge" not in names(table)
    assert [table.play.place(who).span for who in ("ana", "bo", "cy")] == ["west", upstairs, "span"]
    assert plane.contains(scene.spans["west"].outline, table.play.place("ana").at)
    assert [who for who, *_ in table.falls] == ["cy"]
    table.do(Raise(what=spans("east"), by=1))
    assert neighbours(table, "west") == {named(table, "House")}
    with pytest.raises(Refused, match="already adrift"):
        table.do(BreakOff(what=spans("west")))
    table.do(ShiftGround(what=spans("west"), by=-3))
    assert len(table.falls) == 1 and [table.play.elevation(who) for who in ("ana", "bo")] == [-3, -2]


def test_a_span_that_is_hemmed_in_cracks_loose_and_sinks_where_it_is():
    table = Table()
    for north in (-15, 15):
        table.do(Draw(stroke=box(0, north, 45, north + 15)))
    put(table, "Ana", "middle", at=(15.3, 7))
    table.do(BreakOff(what=spans("middle")))
    assert not neighbours(table, "middle") and not table.falls
    assert (table.play.place("ana").span, table.play.elevation("ana")) == ("middle", -1)


def test_sinking_a_part_offers_the_fall_and_sinking_the_whole_does_not(table):
    put(table, "Ana", "east")
    table.do(ShiftGround(what=spans("east"), whole=True))
    assert (table.falls, table.play.elevation("ana"), told(table)) == ([], 1, ["Isle sinks by 1 level"])
    table.do(ShiftGround(what=spans("east")))
    assert table.falls == [("ana", "east", 1)]


def test_the_players_read_nothing_of_a_secret_that_comes_down(table):
    change(table, "spans", named(table, "Cellar"), secret=True)
    change(table, "spans", "east", explored=False)
    table.play.campaign = table.play.campaign.but(open_numbers=True)
    table.do(Collapse(what=spans("west", "east")))
    assert told(table, players=True) == ["West collapses", "Bridge comes down too"]
    assert told(table)[2:] == ["East collapses", "Cellar comes down too"]


def test_a_secret_room_is_revealed_with_its_way_in(table):
    cave = named(table, "Cave")
    stairs = table.scene.link(cave, "middle").id
    change(table, "spans", cave, secret=True, explored=False)
    change(table, "links", stairs, secret=True)
    table.do(Reveal(what=spans(cave)))
    assert table.scene.spans[cave].explored and not (table.scene.spans[cave].secret or table.scene.links[stairs].secret)
    assert told(table, players=True) == ["Cave is revealed"]
    with pytest.raises(Refused, match="know of it already"):
        table.do(Reveal(what=spans(cave)))


def test_a_hero_at_a_door_opens_it_and_sees_in_but_not_from_afar_nor_a_secret_one(table):
    house = named(table, "House")
    door = table.scene.link("west", house).id
    table.do(SetDoor(link=door, shut=True))
    change(table, "spans", house, explored=False)
    put(table, "Ana", "west")
    put(table, "Bo", "east")
    with pytest.raises(Refused, match="Bo is not at that door"):
        table.do(SetDoor(link=door, who="bo"))
    table.do(SetDoor(link=door, who="ana"))
    assert table.scene.links[door].door == "open" and table.scene.spans[house].explored
    assert told(table, players=True)[0].startswith("Ana opens the door")
    change(table, "links", door, secret=True)
    with pytest.raises(Refused, match="no door there"):
        table.do(SetDoor(link=door, shut=True, who="ana"))


def test_unattended_play_leaves_the_same_map_and_no_log(table):
    put(table, "Ana", "bridge")
    quiet, command = table.play.fork(), Collapse(what=spans("west"))
    drive(perform(quiet, command), None)
    table.do(command)
    assert quiet.scene == table.scene and not quiet.events


@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_upheavals_leaves_a_sound_map_with_everyone_on_it(seed):
    random, table = Random(seed), village(open_sky=seed % 4 != 3)
    table.do(Generate(recipe=Recipe(seed=seed), at=(0, 80)))
    for number, span in enumerate(table.ground):
        put(table, f"Walker {number}", span.id)
    everyone = set(table.scene.placements)
    for _ in range(8):
        things = [spans(span.id) for span in table.ground] * 2
        things += [Selection.of("features", piece) for piece in table.scene.features]
        things += [Selection.of("links", link.id) for link in table.scene.links.values() if link.added]
        command = random.choice((Collapse, Collapse, BreakOff, ShiftGround))(what=random.choice(things or [spans()]))
        if not command.barred(table.play):
            table.do(command)
    assert set(table.scene.placements) == everyone


def test_the_players_see_unexplored_ground_go_but_do_not_learn_its_name(table):
    change(table, "spans", "east", explored=False)
    table.do(Collapse(what=spans("east")))
    assert told(table, players=True) == ["Unexplored ground collapses"]
