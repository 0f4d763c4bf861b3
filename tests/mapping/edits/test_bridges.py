import pytest

from tests.support.building import Table, box, spans, terrace
from vtt.errors import Refused
from vtt.geometry import plane
from vtt.mapping.commands import AddLink, AddPiece, Delete, Draw, Move, Paste, Raise, Reshape, SetLinks, Widen
from vtt.mapping.edits.bridges import Deck
from vtt.mapping.edits.clip import Clip, copied
from vtt.mapping.selection import Selection
from vtt.model import Link, with_rows


@pytest.fixture
def table():
    """A bridge of 11 m from the terrace's west end to an islet called 'span', with Ana on it."""
    table = Table()
    table.do(Draw(stroke=box(-25, 0, -10, 15)))
    table.do(AddLink(a="west", b="span", kind="bridge", ends=((7, 7), (-17, 7))))
    table.put("Ana", (-3, 7))
    return table


def deck(table):
    return Deck.of(table.scene.spans["bridge"])


def ways(table, span="bridge"):
    return {end: link.kind for end, link in table.play.graph.ways(span).items()}


def test_a_bridge_is_a_span_from_rim_to_rim_with_a_threshold_and_sky_beneath(table):
    scene = table.scene
    assert (deck(table).length, deck(table).width) == pytest.approx((11, 3), abs=0.1)
    assert ways(table) == {"west": "open", "span": "open"} and scene.link("west", "span") is None
    assert [(f.threshold, f.link) for f in scene.features_in("bridge")] == [(1, None)]
    assert {scene.spans[lower].sky for lower in scene.spans["bridge"].over} == {True}
    assert table.play.place("ana").span == "bridge"


def test_it_follows_an_end_with_everyone_on_it_and_falls_when_pulled_too_far(table):
    table.do(Move(what=spans("span"), by=(-8, 6)))
    table.do(Raise(what=spans("span"), by=-3))
    bridge = table.scene.spans["bridge"]
    assert deck(table).length == pytest.approx(20, abs=0.6) and bridge.level == -1
    assert ways(table) == {"west": "stairs", "span": "ladder"}
    assert plane.contains(bridge.outline, table.play.place("ana").at) and table.falls == []
    table.do(Move(what=spans("span"), by=(-40, 0)))
    assert "bridge" not in table.scene.spans and not table.scene.features
    assert [(who, drop) for who, _, drop in table.falls] == [("ana", None)]


@pytest.mark.parametrize("what", [spans("span"), spans("bridge"), Selection.of("links", "bridge~west")])
def test_it_goes_with_either_end_or_link(table, what):
    table.do(Delete(what=what))
    assert "bridge" not in table.scene.spans and len(table.falls) == 1


def test_it_is_moved_along_the_rims_and_widened(table):
    table.do(Move(what=spans("bridge"), by=(2, 4)))
    assert (*deck(table).start, deck(table).length) == pytest.approx((0.5, 11, 11), abs=0.1)
    table.do(Widen(span="bridge", metres=5))
    assert deck(table).width == pytest.approx(5)
    table.do(Reshape(span="bridge", grip=(-5, 8.5), by=(0, 1.5)))
    assert deck(table).width == pytest.approx(2) and len(ways(table)) == 2 and table.falls == []
    with pytest.raises(Refused, match="ground at both ends"):
        table.do(Move(what=spans("bridge"), by=(0, 40)))


def test_bridging_a_border_opens_a_chasm_and_drops_nobody():
    table = Table()
    table.put("Ana", (14.5, 2))
    table.do(SetLinks(what=Selection.of("links", "middle~west"), kind="bridge"))
    assert table.at((15, 2)).sky and table.scene.link("west", "middle") is None
    assert ways(table) == {"west": "open", "middle": "open"} and table.falls == []


def test_a_bridge_across_other_ground_lies_over_it():
    table = Table()
    table.do(Raise(what=spans("east"), by=-2))
    table.do(AddLink(a="west", b="east", kind="bridge"))
    assert (table.scene.spans["bridge"].level, table.scene.spans["bridge"].over) == (1, ("middle",))


def test_it_is_copied_with_both_its_ends_or_hung_afresh_by_itself(table):
    table.do(Paste(clip=copied(table.play, spans("west", "span")), at=(0, 60)))
    assert len(ways(table, table.at((0, 60)).id)) == 2
    table.do(Paste(clip=copied(table.play, spans("bridge")), at=(-4, 12)))
    assert ways(table, table.at((-4, 12)).id) == {"west": "open", "span": "open"}
    assert sum(span.bridge for span in table.ground) == 3


def test_a_bridge_link_on_an_old_clipboard_becomes_a_span():
    old = terrace(open_sky=False)
    link = Link(id="east~west", a="east", b="west", kind="bridge", added=True, border=((31, 7), (14, 7)))
    table = Table()
    table.do(Paste(clip=Clip(scene=old.but(links=with_rows(old.links, link))), at=(0, 60)))
    assert len(ways(table)) == 2 and "bridge" not in {link.kind for link in table.scene.links.values()}


@pytest.mark.parametrize("degrees", range(0, 180, 15))
def test_a_gate_lines_up_with_its_border(degrees):
    table = Table(terrace(open_sky=False))
    table.do(Move(what=spans("west", "middle", "east"), degrees=degrees))
    at = plane.pulled_inside(
        table.scene.spans["west"].outline, plane.halfway(table.scene.link("west", "middle").border)
    )
    table.do(AddPiece(piece="gate", span="west", at=at))
    gate = table.scene.features["gate"]
    assert gate.link == "middle~west" and (gate.angle - degrees) % 180 == pytest.approx(90, abs=1)


def test_a_gate_on_a_bent_border_lines_up_with_its_own_stretch():
    scene = terrace()
    link = scene.link("west", "middle").but(border=((0, 15), (15, 15), (15, 0)))
    assert plane.doorway(scene, link, "west", near=(7, 14)) == ((7, 14), 0)
    assert plane.doorway(scene, link, "west", near=(14, 4)) == ((14, 4), 90)
