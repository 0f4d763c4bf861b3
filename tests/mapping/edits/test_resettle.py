import pytest

from tests.support.building import Table, box, spans, terrace
from vtt.mapping.commands import AddPiece, Delete, Draw, Launch, Merge, Move, Raise, Reshape, SetLinks, SetPieces
from vtt.mapping.selection import Selection
from vtt.model import Note

ISLE = spans("west", "middle", "east")
TOWER = Selection.of("features", "tower")


@pytest.fixture
def table():
    """Ana on the east span, Bo on its tower, and Cy flying over it at elevation 5."""
    table = Table()
    table.do(AddPiece(piece="tower", span="east", at=(40, 4)))
    table.put("Ana", (43, 10))
    table.put("Bo", (40, 4), feature="tower", height=2)
    table.put("Cy", (35, 10), "flying", height=3)
    return table


def elevations(table):
    return [table.play.elevation(who) for who in ("ana", "bo", "cy")]


def test_raised_ground_lifts_those_on_it_and_fliers_only_when_it_reaches_them(table):
    table.do(Raise(what=spans("east"), by=1))
    assert elevations(table) == [3, 5, 5]
    table.do(Raise(what=spans("east"), by=3))
    assert (elevations(table), table.falls) == ([6, 8, 6], [])


def test_lowered_ground_offers_the_fall(table):
    table.do(Raise(what=spans("east"), by=-2))
    assert table.falls == [("ana", "east", 2), ("bo", "east", 2)]
    assert (elevations(table), table.play.place("bo").feature) == ([0, 2, 5], "tower")


def test_a_sinking_island_carries_everyone_aboard(table):
    table.do(Raise(what=spans("west"), by=-3, whole=True))
    assert (elevations(table), table.falls) == ([-1, 1, 5], [])


def test_a_moving_island_carries_those_aboard_and_leaves_fliers_behind(table):
    table.do(Move(what=ISLE, by=(0, 100)))
    assert (table.play.place("ana").at, table.play.place("bo").at) == ((43, 110), (40, 104))
    assert table.scene.spans[table.play.place("cy").span].sky
    assert (elevations(table), table.falls) == ([2, 4, 5], [])


def test_deleted_ground_has_no_bottom(table):
    table.do(Delete(what=spans("east")))
    assert [(who, table.scene.spans[span].sky, drop) for who, span, drop in table.falls] == [
        ("ana", True, None),
        ("bo", True, None),
    ]
    assert (elevations(table), table.scene.features) == ([2, 4, 5], {})


def test_the_last_ground_leaves_sky_to_fall_into(table):
    table.do(Delete(what=ISLE))
    assert (table.ground, table.scene.bodies, len(table.falls)) == ([], {}, 2)


def test_a_lowered_or_deleted_tower_drops_whoever_is_on_it(table):
    table.do(SetPieces(what=TOWER, values={"height": 4}))
    table.do(SetPieces(what=TOWER, values={"height": 3}))
    table.do(Delete(what=TOWER))
    assert table.falls == [("bo", "east", 1), ("bo", "east", 3)]


def test_a_moved_tower_takes_its_watcher_along(table):
    table.do(Move(what=TOWER, by=(-33, 0)))
    assert (table.play.place("bo").span, table.play.elevation("bo"), table.falls) == ("west", 2, [])


def test_merging_into_lower_ground_is_a_fall(table):
    table.do(Merge(what=spans("middle", "east")))
    assert table.falls == [("ana", "middle", 2), ("bo", "middle", 2)]


def test_a_rim_pulled_from_under_someone_is_a_fall(table):
    table.do(Reshape(span="east", grip=(45, 10), by=(-5, 0)))
    assert [(who, drop) for who, _, drop in table.falls] == [("ana", None)]


def test_a_vessel_carries_its_crew_and_drops_them_on_what_is_beneath():
    table = Table()
    table.do(Launch(kind="balloon", at=(7, 7)))
    table.put("Ana", (7, 7))
    basket = spans(table.play.place("ana").span)
    table.do(Raise(what=basket, by=4))
    table.do(Raise(what=basket, by=-1))
    table.do(Move(what=basket, by=(30, 0)))
    assert (table.play.elevation("ana"), table.falls) == (6, [])
    table.do(Delete(what=basket))
    assert table.falls == [("ana", "east", 4)]


def test_tokens_moved_together_take_the_height_of_their_new_ground(table):
    table.do(Move(what=Selection.of("creatures", "ana", "bo", "cy"), by=(-30, 0)))
    assert (elevations(table), table.falls) == ([0, 0, 5], [])


def test_ground_drawn_under_someone_plunging_catches_them():
    table = Table()
    table.put("Ana", (50, 7), "plunging", height=3)
    table.do(Draw(stroke=box(44, 0, 60, 15)))
    assert (table.falls, table.play.place("ana").stance) == ([("ana", "span", 1)], "standing")


def test_a_deleted_gate_shields_nobody():
    table = Table()
    link = Selection.of("links", "middle~west")
    table.do(SetLinks(what=link, kind="threshold"))
    table.put("Ana", table.scene.features["gate"].at, threshold="gate")
    table.put("Bo", (20, 7))
    table.play.put(table.play.place("bo").but(behind="ana"))
    table.do(SetLinks(what=link, kind="wall"))
    assert (table.play.place("ana").threshold, table.play.place("bo").behind) == (None, None)


def test_indoors_a_token_steps_to_the_nearest_span_and_a_note_outlasts_its_span():
    table = Table(terrace(open_sky=False))
    table.put("Ana", (3, 7))
    table.play.campaign = table.play.campaign.but(notes={"n": Note(id="n", scene="map", span="west")})
    table.do(Delete(what=spans("west")))
    assert (table.play.place("ana").span, table.falls) == ("middle", [])
    assert table.play.campaign.notes["n"] == Note(id="n", scene="map")
