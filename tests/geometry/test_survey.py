import subprocess
import sys

import pytest

from tests.support.building import Table, box, spans, terrace
from vtt.errors import Refused
from vtt.geometry import plane
from vtt.geometry.survey import survey
from vtt.mapping.commands import AddLink, Draw, Launch, Move, Paint, Raise, SetLinks, SetSky
from vtt.mapping.faults import faults, unreachable
from vtt.mapping.selection import Selection
from vtt.model import Feature, Link, Placement, Scene, Span, graph_of, with_rows


def test_spans_that_share_a_border_are_linked_along_it():
    scene = terrace()
    assert sorted(scene.link("west", "middle").border) == [(15, 0), (15, 15)]
    assert scene.link("west", "east") is None


def test_spans_that_meet_at_a_corner_are_not_linked():
    scene = terrace()
    corner = Span(id="corner", body="isle", outline=box(45, 15, 60, 30))
    assert survey(scene.but(spans=with_rows(scene.spans, corner))).link("east", "corner") is None


def test_sky_surrounds_the_ground_and_covers_none_of_it():
    scene = terrace()
    for span in ("west", "middle", "east"):
        assert any(scene.spans[other].sky for other in graph_of(scene).ways(span))
    for x in range(-7, 53, 3):
        for y in range(-7, 23, 3):
            (found,) = plane.spans_at(scene, (x + 0.3, y + 0.3))
            assert found.sky != (0 <= x < 45 and 0 <= y < 15)


@pytest.mark.parametrize(("gap", "steps"), [(8, 2), (45, 4), (90, 7)])
def test_a_shot_crosses_the_sky_by_the_maps_scale(gap, steps):
    table = Table()
    table.do(Draw(stroke=box(45 + gap, 0, 60 + gap, 15)))
    assert graph_of(table.scene).steps("east", table.at((50 + gap, 5)).id) == steps


def test_a_second_survey_changes_nothing_and_an_edit_only_its_surroundings():
    table = Table()
    before = table.scene
    assert survey(before).spans is before.spans
    assert survey(before).links is before.links
    table.do(Draw(stroke=box(45, 0, 55, 15)))
    far = [span for span in before.spans.values() if max(x for x, _ in span.outline) < 20]
    assert len(far) > 3
    assert all(table.scene.spans[span.id] is span for span in far)


def test_the_gms_kinds_and_links_outlast_other_edits():
    table = Table()
    table.do(SetLinks(what=Selection.of("links", "middle~west"), kind="wall"))
    table.do(AddLink(a="west", b="east", kind="ladder"))
    table.do(Move(what=spans("west", "middle", "east"), by=(100, 40)))
    assert table.scene.link("west", "middle").kind == "wall"
    assert table.scene.link("west", "east").kind == "ladder"


def test_a_vessel_lies_over_ground_or_sky_and_docks_when_level():
    table = Table()
    table.do(Launch(kind="balloon", at=(7, 7)))
    basket = table.at((7, 7))
    assert (basket.level, basket.over) == (3, ("west",))
    assert graph_of(table.scene).steps(basket.id, "west") == 0
    table.do(Move(what=spans(basket.id), by=(-10.2, 0)))
    assert all(table.scene.spans[lower].sky for lower in table.scene.spans[basket.id].over)
    assert table.scene.link(basket.id, "west") is None
    table.do(Raise(what=spans(basket.id), by=-3))
    assert table.scene.link(basket.id, "west").kind == "open"


def test_what_lies_between_shields_the_ground_beneath():
    table = Table()
    table.do(Launch(kind="skyreme", at=(15, 7)))
    table.do(Launch(kind="balloon", at=(15, 7)))
    basket, deck, _ = plane.spans_at(table.scene, (14, 7))
    assert basket.over == (deck.id,)
    assert sorted(deck.over) == ["middle", "west"]


def test_a_mainland_has_no_sky():
    table = Table()
    table.do(SetSky(span_metres=15, open_sky=False))
    assert sorted(table.scene.spans) == ["east", "middle", "west"]


def test_a_scene_without_outlines_keeps_its_own_graph():
    written = [Span(id="a"), Span(id="b", over=("a",)), Span(id="void", sky=True)]
    link = Link(id="a~void", a="a", b="void")
    table = Table(Scene(id="map", spans=with_rows({}, *written), links={link.id: link}))
    table.do(Paint(what=spans("a"), ground="sand"))
    assert (table.scene.links, table.scene.spans["b"].over) == ({link.id: link}, ("a",))


def test_islands_too_far_apart_are_refused_in_words():
    with pytest.raises(Refused, match="spans of sky"):
        Table().do(Draw(stroke=box(9000, 9000, 9020, 9020)))


def test_unreachable_spans_are_those_that_nobody_can_walk_to():
    table = Table()
    assert unreachable(table.scene) == []
    table.do(SetLinks(what=Selection.of("links", "east~middle"), kind="gap"))
    assert unreachable(table.scene) == ["east"]
    table.put("Ana", (40, 5))
    assert unreachable(table.scene) == ["middle", "west"]


@pytest.mark.parametrize(
    ("table", "row", "words"),
    [
        ("spans", Span(id="x", body="gone"), "no island or vessel 'gone'"),
        ("spans", Span(id="x", over=("x",)), "lies over itself"),
        ("spans", Span(id="x", outline=((0, 0), (9, 9), (9, 0), (0, 9))), "crosses itself"),
        ("spans", Span(id="x", outline=((0, 0), (9, 9))), "encloses nothing"),
        ("spans", Span(id="x", body="isle", outline=box(1, 1, 9, 9)), "overlaps"),
        ("links", Link(id="gone~west", a="west", b="gone"), "no span 'gone'"),
        ("links", Link(id="x", a="west", b="east"), "joins"),
        ("features", Feature(id="x", span="east", link="middle~west"), "does not lead"),
        ("placements", Placement(id="ana", span="west", height=-1), "under the ground"),
        ("placements", Placement(id="ana", span="west", feature="gone"), "no high ground"),
        ("placements", Placement(id="nobody", span="west"), "no creature"),
    ],
)
def test_each_fault_is_named(table, row, words):
    scene = terrace()
    (fault,) = faults(scene.but(**{table: with_rows(getattr(scene, table), row)}), {"ana"})
    assert words in fault


@pytest.mark.slow
def test_the_commands_load_without_shapely():
    code = "import sys, vtt.mapping.commands, vtt.mapping.faults; sys.exit('shapely' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
