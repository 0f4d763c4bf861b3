import pytest

from tests.support.building import Table, box, spans
from vtt.engine.commands.creatures import AddCreature
from vtt.errors import Refused
from vtt.geometry import plane
from vtt.mapping import commands as edits
from vtt.mapping.edits.clip import copied
from vtt.mapping.faults import unreachable
from vtt.mapping.selection import Selection
from vtt.model import Creature, Spot

HOUSE = Selection.of("features", "house")


@pytest.fixture
def table():
    """A house in the west span, with an upstairs and a cellar, and Ana upstairs."""
    table = Table()
    table.do(edits.AddPiece(piece="house", span="west", at=(7, 6)))
    for kind in ("storey", "cellar"):
        table.do(edits.AddRoom(what=HOUSE, kind=kind))
    table.do(AddCreature(creature=Creature(id="", name="Ana"), at=Spot(span=named(table, "Upstairs").id, at=(8, 7))))
    return table


def named(table, name):
    (span,) = (span for span in table.ground if span.name == name)
    return span


def ways(table, name):
    links = table.play.graph.ways(named(table, name).id)
    return {table.scene.spans[end].title: link.door or link.kind for end, link in links.items()}


def levels(table):
    return {span.name: span.level for span in table.ground if span.roofed}


def test_a_house_gets_an_inside_with_a_door_and_floors_with_stairs(table):
    assert levels(table) == {"House": 0, "Upstairs": 1, "Cellar": -1}
    assert ways(table, "House") == {"West": "open", "Upstairs": "stairs", "Cellar": "stairs"}
    assert ways(table, "Upstairs") == ways(table, "Cellar") == {"House": "stairs"}
    over = {span.name: [table.scene.spans[lower].name for lower in span.over] for span in table.ground if span.over}
    assert over == {"Upstairs": ["House"], "House": ["Cellar"]}
    house = table.scene.features["house"]
    assert house.height == 2 and table.scene.links[house.link].door == "open"
    assert unreachable(table.scene) == []


def test_a_second_cellar_goes_beneath_the_first_and_a_cave_is_not_linked_to_the_lower_ground_beside_it():
    table = Table()
    for kind in ("cellar", "cave"):
        table.do(edits.AddRoom(what=spans("east"), kind=kind))
    assert levels(table) == {"Cellar": 1, "Cave": 0}
    assert ways(table, "Cellar") == {"East": "stairs", "Cave": "ladder"}
    assert table.scene.spans["east"].over == (named(table, "Cellar").id,)


@pytest.mark.parametrize(
    "command",
    [
        edits.Move(what=HOUSE, by=(30, 1)),
        edits.Move(what=HOUSE, degrees=90),
        edits.SetPieces(what=HOUSE, values={"angle": 30, "size": 1.2}),
        edits.Move(what=spans("west"), by=(-30, 9)),
        edits.Move(what=spans("west"), by=(-2, 0)),
        edits.Move(what=spans("west", "middle", "east"), degrees=45),
        edits.Raise(what=spans("west"), by=-1),
        edits.Merge(what=spans("middle", "west")),
        edits.Cut(stroke=((-1, 7), (16, 7))),
        edits.Reshape(span="west", grip=(0, 7), by=(3, 0)),
    ],
    ids=lambda command: type(command).__name__,
)
def test_the_floors_and_those_in_them_keep_to_their_house(table, command):
    table.do(command)
    house = table.scene.features["house"]
    ground = table.scene.spans[house.span]
    assert levels(table) == {"House": ground.level, "Upstairs": ground.level + 1, "Cellar": ground.level - 1}
    assert ways(table, "House") == {ground.name: "open", "Upstairs": "stairs", "Cellar": "stairs"}
    for room in (named(table, name) for name in levels(table)):
        assert room.body == ground.body and plane.middle(room.outline) == pytest.approx(house.at, abs=0.8)
    ana = table.play.place("ana")
    assert ana.span == named(table, "Upstairs").id and plane.contains(named(table, "Upstairs").outline, ana.at)
    assert table.falls == []


@pytest.mark.parametrize(("what", "at", "level"), [(HOUSE, (37, 7), 2), (spans("west"), (0, 60), 0)])
def test_a_copy_has_all_the_floors(table, what, at, level):
    before = table.scene
    table.do(edits.Paste(clip=copied(table.play, what), at=at))
    rooms = [span for span in table.ground if span.roofed and span.id not in before.spans]
    assert sorted(room.level - level for room in rooms) == [-1, 0, 1]
    assert {room.piece for room in rooms} == {"house-2", None}
    assert sorted(len(table.play.graph.ways(room.id)) for room in rooms) == [1, 1, 3]


@pytest.mark.parametrize("what", [HOUSE, spans("west")])
def test_the_floors_are_deleted_with_what_they_belong_to(table, what):
    table.do(edits.Delete(what=what))
    assert levels(table) == {} and [drop for _, _, drop in table.falls] == [1 if what.features else None]


def test_rooms_on_one_floor_have_a_wall_between_them_until_it_gets_a_door():
    table = Table()
    table.do(edits.AddRoom(what=spans("west"), kind="cellar"))
    table.do(edits.Draw(stroke=box(13, 4, 24, 11), floor=-1))
    assert ways(table, "Room") == {"Cellar": "wall"} and named(table, "Room").host == "middle"
    link = table.scene.link(named(table, "Room").id, named(table, "Cellar").id)
    table.do(edits.FitDoors(what=Selection.of("links", link.id), door="shut"))
    assert ways(table, "Room") == {"Cellar": "shut"} and unreachable(table.scene) == []
    with pytest.raises(Refused, match="Cellar is in the way"):
        table.do(edits.Move(what=spans(named(table, "Room").id), by=(-5, 0)))


def test_a_roof_walls_a_span_in_but_for_one_door_and_comes_off_again():
    table = Table()
    before = table.scene
    table.do(edits.SetRoofs(what=spans("middle"), roofed=True))
    assert ways(table, "Middle") == {"West": "open"} and table.scene.link("west", "middle").door == "open"
    table.do(edits.SetRoofs(what=spans("middle"), roofed=False))
    assert table.scene == before


def test_a_cellar_is_reshaped_with_its_span_and_also_by_itself():
    table = Table()
    table.do(edits.AddRoom(what=spans("west"), kind="cellar"))
    table.do(edits.Reshape(span="west", grip=(0, 7), by=(5, 0)))
    west, cellar = table.scene.spans["west"], named(table, "Cellar")
    assert all(plane.contains(west.outline, point) for point in cellar.outline)
    table.do(edits.Reshape(span=cellar.id, grip=(12.9, 7), by=(4, 0)))
    assert table.scene.spans["west"].outline == west.outline and plane.contains(named(table, "Cellar").outline, (16, 7))


def test_a_skyreme_with_a_hold_still_has_the_sky_beneath_its_deck():
    table = Table()
    table.do(edits.Launch(kind="skyreme", at=(20, 40)))
    table.do(edits.AddRoom(what=spans("span"), kind="cellar"))
    assert ways(table, "Hold") == {"Skyreme deck": "ladder"}
    assert {table.scene.spans[lower].sky for lower in table.scene.spans["span"].over} == {True, False}


def test_a_secret_house_takes_its_rooms_along_and_telling_of_it_leaves_the_cellar_secret(table):
    table.do(edits.KeepSecret(what=HOUSE))
    assert {span.name for span in table.ground if span.secret} == {"House", "Upstairs", "Cellar"}
    table.do(edits.KeepSecret(what=HOUSE, secret=False))
    assert {span.name for span in table.ground if span.secret} == {"Cellar"}


def test_walling_up_its_door_leaves_the_house_standing(table):
    table.do(edits.SetLinks(what=Selection.of("links", table.scene.features["house"].link), kind="wall"))
    assert table.scene.features["house"].threshold == 0 and ways(table, "House")["West"] == "wall"


def test_a_house_grows_only_as_far_as_its_neighbour_allows():
    table = Table()
    for x in (4, 10):
        table.do(edits.AddPiece(piece="house", span="west", at=(x, 6)))
    table.do(edits.AddRoom(what=HOUSE, kind="inside"))
    assert table.scene.features["house"].size == 1.5
