import math

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest

from tests.support.clocks.ford import GAMES, Ford
from tests.support.forms import named, shown
from tests.support.maps import village
from tests.support.window import LEFT, choose, click, click_token, drag, entry, press, settle
from vtt.document import Document
from vtt.model import Placement, Spot
from vtt.ui.group.bar import GroupBar
from vtt.ui.group.members import Group
from vtt.ui.improvise.condition_dialog import ConditionDialog

SHIFT = Qt.KeyboardModifier.ShiftModifier
PARTY, FOES = ("ash", "birch"), ("crow", "dock")


def opened(table, game="skysea"):
    ford = Ford(game)
    window = table(ford.document)
    window.map_view.settle()
    return ford, window, Group.of(window.seat)


def box_round(view, creatures):
    corners = QRect(*(view.token_centre(who) for who in creatures)).normalized().adjusted(-70, -45, 70, 45)
    drag(view, corners.topLeft(), corners.bottomRight(), SHIFT)


def test_a_box_selects_in_every_view_and_a_plain_drag_still_pans(table):
    _, window, group = opened(table)
    view = window.map_view
    for each in (view, window.side_view, view):
        box_round(each, FOES)
        assert set(group.members) == set(FOES)
        press(window, Qt.Key.Key_Escape)
        assert not group.members
        view.toggle_tilt()
        view.settle()
    was, sky = view.token_centre("ash"), QPoint(view.width() // 2, 130)
    drag(view, sky, sky + QPoint(50, 0))
    assert view.token_centre("ash").x() == pytest.approx(was.x() + 50, abs=2) and not group.members


def test_whoever_the_program_selected_does_not_join_and_a_plain_click_ends_the_group(table):
    ford, window, group = opened(table)
    click_token(window, "ash")
    ford.put("birch", "ford")
    window.map_view.settle()
    for who, members in (("crow", ("crow",)), ("dock", FOES), ("crow", ("dock",))):
        QTest.mouseClick(window.map_view, LEFT, SHIFT, window.map_view.token_centre(who))
        assert group.members == members
    click_token(window, "dock")
    assert (group.members, window.seat.selected) == ((), "dock")


@pytest.mark.parametrize("game", GAMES)
def test_the_bar_and_the_menu_act_on_them_all(table, game):
    ford, window, group = opened(table, game)
    group.choose(FOES)
    bar = shown(window, GroupBar)
    for name, unseen in (("hide", True), ("reveal", False)):
        click(bar.buttons[name])
        assert [ford.play.place(who).unseen for who in FOES] == [unseen] * 2
    entry(window.menus.for_group(), "Condition", "Another length").trigger()
    settle()
    dialog = shown(window, ConditionDialog)
    QTest.keyClicks(dialog.name, "Soaked")
    click(dialog.go)
    assert ford.document.undo_label == "Crow and Dock: Soaked, 2 rounds"
    click(bar.buttons["remove"])
    assert tuple(ford.play.scene.placements) == PARTY and bar.isHidden()


def test_a_drag_previews_the_formation_and_shift_puts_them_anywhere(table):
    ford, window, group = opened(table)
    ford.next_round()
    view = window.map_view
    group.choose(FOES)
    view.settle()
    start, end = view.token_centre("crow"), view.spot_centre(Spot(span="bank"))
    drag(view, start, end, release=False)
    assert "Crow" in view.state.preview.text and "Left behind" in view.state.preview.text
    press(window, Qt.Key.Key_Escape)
    QTest.mouseRelease(view, LEFT, pos=end)
    group.choose(PARTY)
    drag(view, view.token_centre("ash"), view.spot_centre(Spot(span="hill")), SHIFT)
    ash, birch = map(ford.play.place, PARTY)
    assert ash.span == birch.span == "hill" and 1 < math.dist(ash.at, birch.at) < 10


def test_the_table_safe_view_forgets_the_group_and_offers_only_moving(table):
    _, window, group = opened(table)
    group.choose(FOES)
    choose(window, "Table", "Table-safe")
    assert not group.members
    click(named(window, "The party"))
    assert group.members == PARTY and all(each.isHidden() for each in shown(window, GroupBar).buttons.values())


def in_the_village(game):
    """The ford's people in the village, with the hall's door open."""
    campaign, scene = Ford(game).play.campaign, village().scenes["village"]
    homes = {"ash": "market", "birch": "cellar", "crow": "islet", "dock": "crag"}
    placements = {who: Placement(id=who, span=span) for who, span in homes.items()}
    links = {key: link.but(door="open") if link.door else link for key, link in scene.links.items()}
    return campaign.but(scenes={"village": scene.but(placements=placements, links=links)}, notes={})


@pytest.mark.parametrize("game", GAMES)
def test_the_party_walks_upstairs_for_nothing(table, game):
    window = table(Document.in_memory(in_the_village(game)))
    view, before = window.map_view, window.seat.play.campaign.creatures
    click(named(window, "The party"))
    click(named(view.floor_control, "1 · Loft"))
    view.settle()
    drag(view, view.token_centre("ash"), view.spot_centre(Spot(span="loft")))
    assert {window.seat.play.place(who).span for who in PARTY} == {"loft"}
    assert window.seat.play.campaign.creatures == before and view.state.floor == 1


def test_the_tracker_takes_shift_clicks_and_a_drag_across_it(table):
    _, window, group = opened(table)
    tracker = window.tracker
    ash, birch = (tracker.heroes.buttons[who] for who in PARTY)
    click(ash)
    QTest.mouseClick(tracker.others.buttons["crow"], LEFT, SHIFT)
    assert group.members == ("ash", "crow")
    drag(ash, ash.rect().center(), ash.mapFromGlobal(birch.mapToGlobal(birch.rect().center())))
    assert group.members == PARTY
    click(tracker.unfold)
    listed = tracker.everyone
    drag(listed.viewport(), *(listed.visualRect(listed.index_of(who)).center() for who in FOES))
    assert group.members == FOES
