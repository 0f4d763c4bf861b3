import pytest

from tests.support.building import Table, box, spans
from vtt.errors import Refused
from vtt.geometry import plane
from vtt.mapping.commands import (
    AddLink,
    AddPiece,
    Cut,
    Delete,
    Divide,
    Draw,
    Merge,
    Move,
    Paint,
    Paste,
    Reshape,
    SetLinks,
    SetPieces,
    Stamp,
)
from vtt.mapping.edits.clip import copied
from vtt.mapping.selection import Selection
from vtt.model import Scene


def area(span):
    return plane.area(span.outline)


def test_a_loop_in_the_sky_is_a_new_island_and_one_on_a_rim_extends_it():
    table = Table()
    table.do(Draw(stroke=box(80, 0, 95, 15)))
    table.do(Draw(stroke=box(40, 2, 58, 13), ground="sand"))
    island, extension = table.at((85, 5)), table.at((50, 5))
    assert (island.name, island.level, island.body != "isle") == ("Meadow", 0, True)
    assert (extension.body, extension.level, extension.ground) == ("isle", 2, "sand")
    assert area(table.scene.spans["east"]) == 225
    assert table.scene.link("east", extension.id)


def test_a_stroke_that_crosses_itself_is_repaired():
    table = Table(Scene(id="map"))
    table.do(Draw(stroke=((0, 0), (20, 20), (20, 0), (0, 20))))
    (span,) = table.ground
    assert area(span) == pytest.approx(200, rel=0.05)


@pytest.mark.parametrize("stroke", [(), ((1, 1),), ((1, 1),) * 5, ((0, 0), (9, 9), (20, 20)), box(0, 0, 40, 0.1)])
def test_a_stroke_with_no_area_is_refused_in_words(stroke):
    with pytest.raises(Refused, match="encloses no ground"):
        Table(Scene(id="map")).do(Draw(stroke=stroke))


def test_a_loop_inside_a_span_is_cut_out_of_it():
    table = Table()
    table.do(Draw(stroke=box(4, 4, 11, 11)))
    assert area(table.at((7, 7))) == pytest.approx(49, abs=1)
    assert sum(map(area, table.ground)) == pytest.approx(675, abs=1)


@pytest.mark.parametrize("y", [19, 22, 25])
def test_a_stamp_snaps_to_its_neighbours(y):
    table = Table()
    table.do(Stamp(at=(22, y)))
    new = table.at((22, y))
    assert new.body == "isle"
    assert plane.length(table.scene.link("middle", new.id).border) > 3
    assert 10 <= plane.width(new.outline) <= 20


def test_a_stamp_on_ground_is_refused():
    with pytest.raises(Refused, match="ground there already"):
        Table().do(Stamp(at=(22, 7.5)))


def test_a_cut_splits_all_that_it_crosses_and_keeps_walls_pieces_and_tokens():
    table = Table()
    table.do(SetLinks(what=Selection.of("links", "middle~west"), kind="wall"))
    table.do(AddPiece(piece="tower", span="west", at=(7, 3)))
    table.put("Ana", (7, 3), feature="tower", height=2)
    table.do(Cut(stroke=((1, 6), (29, 6))))
    north_west, north_middle = table.at((7, 3)), table.at((20, 3))
    assert len(table.ground) == 5
    assert table.at((7, 12)).name == "West"
    assert table.scene.link(north_west.id, north_middle.id).kind == table.scene.link("west", "middle").kind == "wall"
    assert table.scene.link(north_west.id, "west").kind == "open"
    assert table.scene.features["tower"].span == table.play.place("ana").span == north_west.id
    assert (table.play.place("ana").height, table.falls) == (2, [])


@pytest.mark.parametrize("stroke", [((5, 5), (8, 8)), ((-5, 0.2), (50, 0.2)), ((70, 0), (70, 20)), ((3, 3),)])
def test_a_cut_that_divides_nothing_is_refused(stroke):
    with pytest.raises(Refused, match="across"):
        Table().do(Cut(stroke=stroke))


def test_a_large_span_divides_into_spans_of_the_books_size():
    table = Table(Scene(id="map"))
    table.do(Draw(stroke=box(0, 0, 60, 45)))
    table.do(Divide(what=spans("span")))
    assert len(table.ground) == 14
    assert all(10 <= plane.width(span.outline) <= 20 for span in table.ground)


def test_merging_keeps_the_first_span_and_the_links_of_both():
    table = Table()
    table.do(SetLinks(what=Selection.of("links", "east~middle"), kind="stairs"))
    table.do(SetLinks(what=Selection.of("links", "east~middle"), kind="threshold"))
    table.do(Merge(what=spans("west", "middle")))
    assert area(table.scene.spans["west"]) == pytest.approx(450)
    assert table.scene.link("west", "east").kind == "stairs"
    assert table.scene.features["gate"].link == "east~west"


def test_spans_apart_cannot_merge():
    with pytest.raises(Refused, match="share a border"):
        Table().do(Merge(what=spans("west", "east")))


def test_a_shared_border_moves_for_both_spans_and_its_gate_with_it():
    table = Table()
    table.do(SetLinks(what=Selection.of("links", "middle~west"), kind="threshold"))
    table.do(Reshape(span="west", grip=(15, 7.5), by=(3, 0)))
    assert table.at((17, 7.5)).id == "west"
    assert sum(map(area, table.ground)) == pytest.approx(675, abs=0.1)
    gate = table.scene.features["gate"]
    assert gate.link == "middle~west"
    assert gate.at[0] > 15


def test_a_nudged_span_keeps_its_borders_and_a_dragged_one_breaks_off():
    table = Table()
    table.do(Move(what=spans("east"), by=(1, 0)))
    assert table.scene.link("east", "middle")
    assert table.at((30.5, 7)).id == "middle"
    table.do(Move(what=spans("east"), by=(20, 0)))
    assert table.scene.link("east", "middle") is None
    assert table.scene.spans["east"].body != "isle"
    table.do(Move(what=spans("west"), by=(15, 16)))
    assert table.scene.spans["west"].body == "isle"
    assert table.scene.link("west", "middle")


def test_painting_renames_only_what_the_gm_has_not_named():
    table = Table()
    table.do(Stamp(at=(80, 0)))
    table.do(Paint(what=spans("span", "west"), ground="water"))
    assert [table.scene.spans[span].name for span in ("span", "west")] == ["Pool", "West"]


def test_a_house_is_all_three_terrain_features_and_cover_can_face():
    table = Table()
    table.do(AddPiece(piece="house", span="west"))
    house = Selection.of("features", "house")
    table.do(SetPieces(what=house, values={"facing": 0}))
    table.do(Move(what=house, degrees=180))
    piece = table.scene.features["house"]
    assert (piece.cover, piece.threshold, piece.height) == (True, 1, 1)
    assert (piece.covers_from((-9, 7)), piece.covers_from((30, 7))) == (True, False)


def test_a_gate_bars_the_border_that_it_stands_by():
    table = Table()
    table.do(AddPiece(piece="gate", span="west", at=(13, 4)))
    assert table.scene.features["gate"].link == "middle~west"
    table.do(Move(what=Selection.of("features", "gate"), by=(-6, 3)))
    assert table.scene.features["gate"].link is None


def test_deleting_a_link_removes_a_ladder_and_opens_a_border():
    table = Table()
    table.do(AddLink(a="west", b="east", kind="ladder"))
    table.do(AddLink(a="west", b="middle", kind="ladder"))
    table.do(Delete(what=Selection.of("links", "east~west", "middle~west")))
    assert (table.scene.link("west", "east"), table.scene.link("west", "middle").kind) == (None, "open")


def test_a_paste_is_a_new_island_with_its_links_pieces_and_tokens():
    table = Table()
    table.do(SetLinks(what=Selection.of("links", "middle~west"), kind="stairs"))
    table.do(AddPiece(piece="tower", span="west", at=(7, 3)))
    table.put("Ana", (7, 3), feature="tower", height=2)
    clip = copied(table.play, Selection(spans=("west", "middle"), creatures=("ana",)))
    table.do(Paste(clip=clip, at=(20, 7)))
    a, b = (span for span in table.ground if span.body != "isle")
    assert min(x for x, _ in a.outline + b.outline) > 45
    assert table.scene.link(a.id, b.id).kind == "stairs"
    copy = table.play.place("ana-2")
    assert (copy.feature, copy.height, table.scene.spans[copy.span].name) == ("tower-2", 2, "West")
