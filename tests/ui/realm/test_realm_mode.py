"""The Realm mode, by mouse."""

from unittest.mock import patch

import pytest
from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtWidgets import QMenu

from tests.campaign.test_realm import HEROES, REALM
from tests.support.forms import pick
from tests.support.window import choose, click, drag, entry, press, settle
from vtt.campaign.islands import EditIsland
from vtt.campaign.vessels import EditVessel
from vtt.document import Document
from vtt.mapping.edits.ground import Launch
from vtt.mapping.selection import Selection
from vtt.seats import SHARED_SCREEN, Seat
from vtt.storage.samples import empty, read_sample, sample
from vtt.ui.atlas.journey import Journey
from vtt.ui.build.state import BuildState
from vtt.ui.forms.choices import ChoiceInput
from vtt.ui.players.screen_controls import ScreenControls
from vtt.ui.realm.page import RealmPage
from vtt.ui.realm.painter import render_realm
from vtt.ui.realm.panel import RealmPanel
from vtt.ui.realm.pictures import IslandPictures
from vtt.ui.realm.start import RealmControls


@pytest.fixture
def window(table):
    return table(Document.in_memory(read_sample("skysea", REALM), "quay"), size=(1366, 768))


def enter(window):
    click(window.top_bar.realm)
    return window.parts.get(RealmPage), window.parts.get(RealmPanel)


def middle(view, island):
    view.grab()
    return view.lens.box(view.chart.islands[island].island, 10).center().toPoint()


def test_the_realm_is_made_only_when_wanted_and_takes_the_maps_place(window):
    assert RealmPage not in window.parts.made
    page, panel = enter(window)
    assert page.isVisible() and panel.isVisible() and not (window.map_view.isVisible() or window.action_bar.isVisible())
    click(window.top_bar.play)
    assert window.map_view.isVisible() and window.log.isVisible() and not (page.isVisible() or panel.isVisible())


def test_ardor_has_no_realm(table):
    window = table(Document.in_memory(empty("ardor", "Ground")))
    window.seat.set_in_realm(True)
    assert not (window.top_bar.realm.isVisible() or window.seat.in_realm or window.seat.play.campaign.islands)


def test_the_gm_drags_an_island_sets_its_days_and_merges_it(window):
    page, panel = enter(window)
    view, start = page.view, middle(page.view, "far")

    def far():
        return window.seat.play.campaign.islands["far"]

    drag(view, start, start + QPoint(round(10 * view.lens.scale), 0))
    assert (round(far().at[0]), far().at[1], panel.islands.value()) == (40, 20, "far")
    start = middle(view, "far")
    drag(view, start, start - QPoint(0, 30), Qt.KeyboardModifier.ShiftModifier)
    assert far().altitude > 9 and round(far().at[0]) == 40
    panel.form.inputs["Days left"].setValue(12)
    click(page.next_day)
    assert (view.chart.islands["far"].outlook, page.day.text().strip()) == ("11 days left", "Day 2")
    click(panel.form.inputs["Hold it steady"])
    assert far().sinking == 0
    menu = panel.island_menu()
    next(each for each in QMenu.menuInAction(menu.actions()[1]).actions() if each.text() == "Home").trigger()
    assert [each.id for each in view.chart.islands[view.chosen].grounds] == ["quay", "trap", "shore"]


def test_one_click_makes_an_island(window):
    page, _ = enter(window)
    click(page.new)
    made = page.view.chart.islands[page.view.chosen]
    assert made.island.id not in REALM["islands"] and made.grounds and window.seat.play.scene_id == "quay"


def test_the_players_choose_on_their_own_map_and_the_gm_takes_them_there(window):
    press(window, Qt.Key.Key_F5)
    screen = window.findChild(ScreenControls).screen
    window.seat.set_for_players(True)
    page, panel = enter(window)
    assert list(page.view.chart.islands) == list(screen.realm.chart.islands) == ["far", "home"]
    assert screen.realm.isVisible() and not page.new.isVisible() and "Altitude" not in panel.form.inputs
    click(page.view, middle(page.view, "far"))
    click(panel.form.inputs["Go here next"])
    assert screen.realm.chart.course == "far"
    window.seat.set_for_players(False)
    window.seat.do(EditVessel(vessel="wren", values={"capacity": 1}, title="Edit"))
    choose(window, "Scene", "Travel")
    journey = window.findChild(Journey)
    assert (journey.scene.value(), journey.vessel.value(), journey.days.value()) == ("shore", "wren", 3)
    assert not journey.go.isEnabled() and journey.places.text() == "2 of 1 places" and journey.anyway.isVisible()
    journey.who.item(1).setCheckState(Qt.CheckState.Unchecked)
    click(journey.go)
    assert list(window.seat.play.scene.placements) == [HEROES[0]] and window.seat.play.campaign.day == 4
    assert window.map_view.isVisible() and screen.table.isVisible()


def test_play_shows_the_days_left_and_then_the_clouds(window):
    controls = window.parts.get(RealmControls)
    assert [dial.accessibleName() for dial in controls.dials.dials.values()] == ["Home sinks: 4 days"]
    assert controls.dials.isVisible() and not controls.veil.isVisible()
    window.seat.do(EditIsland(island="home", values={"altitude": -1}, title="Sink"))
    settle()
    assert controls.veil.isVisible() and not controls.dials.isVisible()


def test_a_secret_leaves_no_mark_on_the_players_picture(window):
    document, pictures = window.document, IslandPictures(window.document.ruleset)

    def picture():
        return render_realm(Seat(document, SHARED_SCREEN).realm(), pictures, QSize(400, 300))

    before = picture()
    document.do(EditIsland(island="lair", values={"at": (90, 90)}, title="Move"))
    document.do(EditIsland(island="far", values={"at": (33, 22), "altitude": 8}, title="Move"))
    assert picture() == before
    document.do(EditIsland(island="lair", values={"knowledge": "known"}, title="Tell"))
    assert picture() != before


def test_a_balloon_drawn_in_build_becomes_the_partys_and_takes_damage_in_play(window):
    window.seat.do(Launch(kind="balloon", at=(30, 0)))
    click(window.top_bar.build)
    deck = next(span for span in window.seat.play.scene.spans.values() if span.ground == "deck")
    window.parts.get(BuildState).select(Selection.of("spans", deck.id))
    settle()
    pick(next(each for each in window.findChildren(ChoiceInput) if each.accessibleName() == "Vessel"), "The Wren")
    assert window.seat.play.scene.bodies[deck.body].name == "The Wren"
    click(window.top_bar.play)
    click(window.parts.get(RealmControls).dials.dials["vessels", "wren"])
    assert window.seat.play.campaign.vessels["wren"].damage == 1


def test_the_view_menu_zooms_the_realm_and_leaves_the_scene_alone(window):
    view = enter(window)[0].view
    fitted = view.lens
    choose(window, "View", "Zoom in")
    assert view.lens != fitted and not entry(window.menuBar(), "View", "Turn left").isEnabled()
    choose(window, "View", "Fit all")
    assert view.lens == fitted
    click(window.top_bar.play)
    assert entry(window.menuBar(), "View", "Turn left").isEnabled()


@pytest.mark.parametrize("size", [(1060, 720), (700, 500)])
def test_no_ring_is_named_over_a_label(qapp, size):
    seat = Seat(Document.in_memory(sample("skysea")))
    with patch("vtt.ui.realm.painter.write") as write:
        render_realm(seat.realm(), IslandPictures(seat.play.ruleset), QSize(*size))
    written = [call.args[1:3] for call in write.call_args_list]
    rings = [box for box, text in written if text.endswith((" day", " days"))]
    assert rings and all(sum(ring.intersects(box) for box, _ in written) == 1 for ring in rings)
