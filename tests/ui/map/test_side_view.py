"""The side view's line, its rooms and far places, and the gauge that it folds to."""

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMainWindow

from tests.support.maps import village
from tests.support.window import LEFT, settle
from vtt.document import Document
from vtt.engine.commands.creatures import Place
from vtt.model import Spot
from vtt.ui.map.side.fold import SideFold


@pytest.fixture
def both(views):
    return views(Document.in_memory(village()))


def test_no_selection_turns_it_or_moves_anything_in_it(both):
    def picture():
        profile = both.side.profile
        return profile.axis, profile.slabs, profile.terrain, dict(profile.centres)

    first = picture()
    for pair in (("ash", "elm"), ("dock", "cedar"), ("elm", "birch")):
        both.seat.select(*pair)
        assert picture() == first


def test_the_user_turns_its_line_and_the_map_shows_it(both):
    before = both.pixels()[0]
    both.side.turn(2)
    assert both.side.profile.axis.way == (0, 1) and both.pixels()[0] != before
    both.seat.select("elm")
    both.side.run_through_selection()
    assert "reef" in both.side.profile.on_line and not both.side.profile.set_apart("reef")
    lined = both.pixels()[0]
    both.side.hide()
    assert both.pixels()[0] != lined


def test_someone_on_a_far_islet_is_set_apart_and_can_be_moved_there(both):
    profile = both.side.profile
    (edge,) = profile.breaks
    assert [who for who, (x, _) in profile.centres.items() if x > edge] == ["elm"] and not profile.missing
    assert profile.pointer(profile.span_shape("reef").boundingRect().center()).spot.span == "reef"
    both.seat.do(Place(who="elm", to=Spot(span="green")))
    assert not both.side.profile.breaks


def test_rooms_show_in_section_and_take_a_drop(both):
    profile = both.side.profile
    boxes = {slab.span.id: profile.room_box(slab) for slab in profile.rooms}
    assert {room: profile.pointer(box.center()).spot.span for room, box in boxes.items()} == {
        room: room for room in ("cellar", "hall", "loft")
    }
    assert boxes["cellar"].contains(QPointF(*profile.centres["birch"]))
    keels = {slab.span.id: profile.keel(slab) for slab in profile.slabs}
    assert keels["market"] < -1 and keels["bridge"] > -0.5


@pytest.mark.parametrize(
    ("without", "height", "is_open"),
    [((), 1080, True), ((), 768, False), (("crag", "cellar", "loft", "basket"), 1080, False)],
)
def test_it_is_open_where_there_is_room_and_height_to_see(views, without, height, is_open):
    both, window = views(Document.in_memory(village(without=without))), QMainWindow()
    window.resize(1366, height)
    fold = SideFold(window, both.map, both.side)
    assert (both.side.isVisible(), fold.gauge.isVisible()) == (is_open, not is_open)
    fold.toggle()
    both.seat.select("ash")
    assert both.side.isVisible() != is_open


def test_the_gauge_has_everyone_by_height_and_a_click_selects(both):
    window = QMainWindow()
    gauge = SideFold(window, both.map, both.side).gauge
    settle()
    assert gauge.rows == {1: ["cedar", "fir"], 0: ["ash", "dock", "elm"], -1: ["birch"]}
    QTest.mouseClick(gauge, LEFT, pos=gauge.centres()["birch"])
    assert both.seat.selected == "birch"
    QTest.mouseClick(gauge.unfold, LEFT)
    assert both.side.isVisible()
