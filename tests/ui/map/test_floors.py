"""Floors, rooms, bridges and the rock beneath, in the plan and tilted views."""

import math

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from tests.support.maps import box, village
from tests.support.window import LEFT
from tests.ui.map.test_picture import edit
from vtt.document import Document
from vtt.engine.commands.creatures import AddCreature, Place
from vtt.model import Creature, Spot
from vtt.ui.map.core.floors import Floors
from vtt.ui.map.scenery.build import Builder


@pytest.fixture
def both(views):
    return views(Document.in_memory(village()))


def span_at(view, point, level):
    spot = view.pointer_at(view.to_screen(point, level)).spot
    return spot and spot.span


def test_only_a_scene_with_floors_has_the_control(views, both):
    assert views().map.floor_control.isHidden()
    buttons = both.map.floor_control.buttons
    assert [each.accessibleName() for each in buttons] == ["Outside", "1 · Loft", "0 · Hall", "−1 · Cellar"]
    QTest.mouseClick(buttons[3], LEFT)
    assert both.state.floor == -1 and [each.isChecked() for each in buttons] == [False, False, False, True]
    QTest.keyClick(both.map, Qt.Key.Key_PageUp)
    assert both.state.floor == 0


@pytest.mark.parametrize("name", ["plan", "tilt"])
def test_a_drop_goes_to_the_floor_in_view_and_nobody_is_lost(both, name):
    view = both.named(name)
    assert span_at(view, (32, 15), 0) == "market"
    for floor, point, span, who in ((-1, (32, 15), "cellar", "birch"), (1, (9, 8), "loft", "cedar")):
        assert who in view.board_painter.hidden
        both.state.set_floor(floor)
        assert span_at(view, point, floor) == span and who not in view.board_painter.hidden
        centres = view.board_painter.centres
        assert len(centres) == 6 and all(
            view.board_painter.token_at(QPointF(*at)) == who for who, at in centres.items()
        )
    both.state.set_floor(-1)
    assert span_at(view, (9, 18), -1) is None


def test_a_drop_on_the_stairs_goes_to_their_other_end(both):
    assert span_at(both.named("plan"), (25, 15), 0) == "cellar"


def test_the_floor_follows_the_selection_and_the_players_screen_follows_the_floor(views, both):
    screen = views(both.seat._document, for_players=True)
    both.map.camera_changed.connect(lambda: screen.map.follow(both.map))
    for who, floor in (("birch", -1), ("cedar", 1), ("birch", -1), ("ash", None)):
        both.seat.select(who)
        assert both.state.floor == screen.state.floor == floor
    both.seat.do(Place(who="ash", to=Spot(span="hall")))
    assert both.state.floor == 0


def test_a_building_with_no_floor_at_the_level_in_view_keeps_its_roof():
    floors = Floors(village(box("hut", 56, 12, 5, 4, body="islet", roofed=True)).scenes["village"])
    assert "hut" in floors.cut(-1).closed and {"hall", "loft"} <= floors.cut(-1).lifted
    assert (floors.cut(0).opened, floors.cut(0).lifted) == ({"hall", "hut"}, {"loft"})


def rock(campaign):
    return [item.box for item in Builder(False).build(campaign.scenes["village"], 0).lying if item.beneath]


def test_a_cellar_and_a_bridge_change_no_rock_and_a_pit_thickens_only_itself(qapp):
    assert rock(village()) == rock(village(without=["cellar", "bridge"]))
    scenery = Builder(False).build(village(box("pit", 0, 22, 18, 8, level=-3)).scenes["village"], 0)
    cliffs = [item.box for item in scenery.lying if item.span == "market"]
    assert min(each.low for each in cliffs) > -scenery.rise


@pytest.mark.parametrize("floor", [None, 0])
def test_a_door_is_drawn_open_or_shut_and_can_be_pointed_at(both, floor):
    both.state.set_floor(floor)
    shut = both.pixels()[0]
    assert both.map.pointer_at(both.map.to_screen((7, 11), 0.2)).link == "green~hall"
    both.seat.do(edit("scenes", "village", "links", "green~hall", door="open"))
    assert both.pixels()[0] != shut


def test_passengers_stay_inside_their_basket(both):
    for name in ("Gorse", "Holly"):
        both.seat.do(AddCreature(creature=Creature(id=name.lower(), name=name), at=Spot(span="basket")))
    both.map.zoom(2)
    painter = both.named("plan").board_painter
    middle = painter.xy((-10, 14))
    assert all(math.dist(painter.centres[who], middle) < 3 * painter.scale for who in ("fir", "gorse", "holly"))
