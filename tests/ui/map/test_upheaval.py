from itertools import combinations

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QMenu

from tests.support import building
from tests.support.building import box, spans
from tests.support.random_play import start
from tests.support.window import click, close_all, entry, offer, open_window, settle
from vtt.document import Document
from vtt.engine.commands.creatures import Place
from vtt.mapping.commands import AddLink, AddPiece, BreakOff, Collapse, Draw, Reveal, ShiftGround
from vtt.model import Placement, Spot, with_rows
from vtt.rules.ardor.character.new_hero import MakeCharacter
from vtt.rules.ardor.content.catalog import book
from vtt.rules.skysea.character.edits import LayArm
from vtt.ui import theme
from vtt.ui.map.core.motion import Motion
from vtt.ui.map.upheaval.drift import DriftMotion
from vtt.ui.panels.ground_menu import fill_ground_menu
from vtt.ui.players.result_banner import ResultBanner

HEROES = ("chom", "matreyu", "wandu")


def crossing(ruleset="skysea", **east):
    """The sample's heroes on a bridge from the terrace to an islet. There is a shut door to the east span."""
    table = building.Table(building.terrace(open_sky=ruleset == "skysea"))
    table.do(Draw(stroke=box(-40, 0, -25, 15)))
    table.do(AddLink(a="west", b="span", kind="bridge", ends=((7, 7), (-32, 7))))
    scene, campaign = table.scene, start(ruleset)[0]
    heroes = [
        who for who, each in campaign.creatures.items() if each.in_party and (who in HEROES or ruleset != "skysea")
    ]
    scene = scene.but(
        spans=with_rows(scene.spans, scene.spans["east"].but(level=0, **east)),
        links=with_rows(scene.links, scene.link("middle", "east").but(door="shut")),
        placements={who: Placement(id=who, span="bridge", at=(-2 - 2.5 * n, 7)) for n, who in enumerate(heroes[:3])},
    )
    return Document.in_memory(campaign.but(scenes={scene.id: scene}, notes={}), scene.id)


@pytest.fixture
def windows(qapp):
    yield lambda *args, **more: open_window(crossing(*args, **more), (1366, 768))
    close_all()


def right_click(view, point):
    at = view.to_screen(point).toPoint()
    QApplication.sendEvent(view, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, view.mapToGlobal(at)))
    return QApplication.activePopupWidget()


@pytest.mark.parametrize("view", ["map_view", "side_view"])
def test_two_clicks_bring_down_a_bridge_with_three_on_it_and_one_undo_puts_it_back(windows, view):
    window = windows()
    seat, before = window.seat, window.seat.play.campaign
    menu = right_click(getattr(window, view), (-21, 7))
    click(menu, menu.actionGeometry(entry(menu, "Collapse Bridge")).center())
    assert "bridge" not in seat.play.scene.spans and "are falling" in seat.prompt.question
    assert [each.by for each in seat.prompt.offers] == [None, *HEROES]
    assert window.strip.default.property("role") != "primary"
    assert window.map_view.state.board.selected == HEROES[0]
    click(offer(window, "All catch hold"))
    while seat.prompt:
        seat.answer(seat.prompt.id, seat.prompt.default)
    assert sum("grabs for the edge" in each.event.text for each in seat.log(20)) == 3
    assert all(place.span == "west" or place.stance == "plunging" for place in seat.play.scene.placements.values())
    seat.turn("undo")
    assert seat.play.campaign == before


def test_in_ardor_the_bridge_caves_in_and_the_players_have_no_such_menu(windows):
    window = windows("ardor")
    menu = right_click(window.map_view, (-21, 7))
    assert not any("Break off" in each.text() for each in menu.actions())
    entry(menu, "Collapse Bridge").trigger()
    assert {window.seat.play.elevation(who) for who in window.seat.play.scene.placements} == {-2}
    window.seat.set_for_players(True)
    menu = right_click(window.map_view, (7, 7))
    assert [each.text() for each in menu.actions() if each.text()] == ["Ping here", "Fit all"]
    menu.close()


def test_the_grounds_menu_brings_a_hero_who_is_not_on_the_map(windows):
    window = windows("ardor")
    seat = window.seat
    seat.do(MakeCharacter(name="Ulla").like(seat.play, book().archetypes[0]))
    seat.select("ulla")
    entry(right_click(window.map_view, (7, 7)), "Bring Ulla here").trigger()
    assert "ulla" in seat.play.scene.placements


def test_a_click_works_a_door_for_the_gm_and_for_players_only_with_a_hero_at_it(windows):
    window = windows()
    seat, view = window.seat, window.map_view

    def door_after_a_click():
        click(view, view.to_screen((30, 7.5), 0.2).toPoint())
        return seat.play.scene.link("middle", "east").door

    assert door_after_a_click() == "open"
    click(view, view.to_screen((30, 1)).toPoint())
    seat.set_for_players(True)
    settle()
    assert door_after_a_click() == "open"
    seat.set_for_players(False)
    seat.do(Place(who="chom", to=Spot(span="middle", at=(18, 12))))
    seat.set_for_players(True)
    settle()
    assert door_after_a_click() == "shut" and seat.log(1)[0].event.text.startswith("Chom shuts the door")


def test_a_dropped_arm_is_picked_up_by_a_click_and_falls_with_its_ground(windows):
    window = windows()
    seat, view = window.seat, window.map_view
    for span, at in (("bridge", (-20, 7)), ("span", None)):
        seat.do(LayArm(arm="dagger", span=span, at=at))
    near, far = (QPointF(*thing.centre) for thing in view.board_painter.things)
    assert "nobody is there" in view.menu_at(far).actions()[0].text()
    seat.select("wandu")
    had = seat.play.creature("wandu").sheet
    click(view, near.toPoint())
    while seat.prompt:
        seat.answer(seat.prompt.id, seat.prompt.default)
    now = seat.play.creature("wandu").sheet
    assert (*now.held, *now.stowed).count("dagger") == (*had.held, *had.stowed).count("dagger") + 1
    seat.do(Collapse(what=spans("span")))
    seat.answer(seat.prompt.id, "pass")
    assert not view.board_painter.things


COMMANDS = [Collapse(what=spans("west")), BreakOff(what=spans("east")), ShiftGround(what=spans("middle"), by=1)]


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.tag)
def test_the_ground_moves_in_both_views_and_ends_as_it_would_unanimated(views, monkeypatch, command):
    still, moving = views(crossing(), size=(500, 300)), views(crossing(), size=(500, 300))
    still.seat.do(command)
    assert not still.state.motions
    monkeypatch.setattr(theme.signals, "animations", True)
    moving.seat.do(command)
    frames = []
    for share in (0.2, 0.5):
        monkeypatch.setattr(Motion, "share_at", lambda *_, share=share: share)
        frames.append((moving.map.grab().toImage(), moving.side.grab().toImage()))
    assert all(first != second for first, second in zip(*frames, strict=True))
    assert moving.pixels() == still.pixels()


def test_the_players_see_no_secret_fall_but_do_see_it_revealed(views, monkeypatch):
    document = crossing(secret=True)
    gm, players = views(document, size=(500, 300)), views(document, for_players=True, size=(500, 300))
    monkeypatch.setattr(theme.signals, "animations", True)
    gm.seat.do(ShiftGround(what=spans("east")))
    assert gm.state.motions and not players.state.motions
    gm.seat.do(Reveal(what=spans("east")))
    assert ["east" in each.spans for each in players.state.motions] == [True]


def test_players_open_the_door_of_a_room_that_they_have_not_seen(views):
    table = views(crossing(roofed=True, explored=False))
    table.seat.do(Place(who="chom", to=Spot(span="middle", at=(18, 12))))
    table.seat.set_for_players(True)
    view = table.named("tilt")
    assert not table.seat.play.scene.spans["east"].outline
    click(view, view.to_screen((30, 7.5), 0.2).toPoint())
    assert table.seat.play.scene.spans["east"].name == "East"


def test_pieces_ride_on_their_ground_in_the_side_view(views, monkeypatch):
    table = views(crossing())
    table.seat.do(AddPiece(piece="tower", span="east", at=(37, 7)))
    monkeypatch.setattr(theme.signals, "animations", True)
    table.seat.do(ShiftGround(what=spans("east")))
    tower = table.seat.play.scene.features["tower"]
    drift = next(each for each in table.state.motions if isinstance(each, DriftMotion))
    start, end = (drift.in_section(table.side.profile, share) for share in (0, 1))
    assert tower in start.terrain
    assert start.feature_box(tower).bottom() == start.rows.y(0) != end.feature_box(tower).bottom()


def test_the_banner_tells_of_a_collapse_and_the_calls_for_help_stay_legible(windows):
    window = windows()
    seat, banner = window.seat, ResultBanner(window.seat, 1)
    banner.setParent(window)
    seat.do(Collapse(what=spans("bridge")))
    assert banner.title.text() == "Bridge collapses"
    seat.answer(seat.prompt.id, seat.prompt.default)
    bubbles = window.map_view.board_painter.call_bubbles()
    assert bubbles and len(window.map_view.state.board.calls) == 3
    for (a, one), (b, other) in combinations(bubbles, 2):
        assert abs(a[0] - b[0]) >= (one.wide + other.wide) / 2 or abs(a[1] - b[1]) >= one.high


def test_the_middle_of_a_bridge_offers_the_bridge_first(windows):
    window = windows()
    (middle,) = window.seat.play.scene.features_in("bridge")
    fill_ground_menu(menu := QMenu(window), window.seat, spans("bridge").but(features=(middle.id,)))
    assert next(each.text() for each in menu.actions() if each.text()) == "Collapse Bridge"
