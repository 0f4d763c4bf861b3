"""The players' screen, on a simulated second display."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.support import tiny
from tests.support.window import choose, click, press, settle
from vtt.document import Document
from vtt.engine import Event
from vtt.engine.commands.creatures import Edit, Place
from vtt.engine.commands.dice import RollFormula
from vtt.model import Note, Spot
from vtt.storage.samples import sample
from vtt.ui.players.screen_controls import ScreenControls


@pytest.fixture
def window(table):
    notes = {"letter": Note(id="letter", title="A letter", text="Meet at the ford.", shared=True)}
    window = table(Document.in_memory(tiny.campaign().but(notes=notes)))
    press(window, Qt.Key.Key_F5)
    window.activateWindow()
    settle()
    return window


@pytest.fixture
def screen_controls(window):
    return window.findChild(ScreenControls)


def test_it_fills_the_other_display(window, screen_controls):
    assert screen_controls.screen.isFullScreen()
    assert (window.screen().name(), screen_controls.screen.screen().name()) == ("Laptop", "TV")
    press(window, Qt.Key.Key_F5)
    assert screen_controls.screen is None


def test_it_follows_the_gms_camera_until_it_is_locked(window, screen_controls):
    window.map_view.set_tilt(0)
    window.map_view.settle()
    assert screen_controls.screen.map_view.camera.tilt == window.map_view.camera.tilt == 0
    choose(window, "Table", "Players' screen", "Lock")
    window.map_view.set_tilt(0.5)
    window.map_view.settle()
    assert screen_controls.screen.map_view.camera.tilt == 0 != window.map_view.camera.tilt


def test_it_can_follow_the_action(window, screen_controls):
    view = screen_controls.screen.map_view
    view.zoom(8)
    choose(window, "Table", "Players' screen", "Follow the action")
    window.seat.do(Place(who="ash", to=Spot(span="hall", at=(29, 14))))
    view.settle()
    assert view.rect().contains(view.token_centre("ash"))


def test_blanking_and_a_handout_cover_the_table(window, screen_controls):
    screen = screen_controls.screen
    press(window, Qt.Key.Key_F6)
    assert screen.curtain.isVisible() and not screen.table.isVisible()
    screen_controls.show_handout("letter")
    assert screen.handout.isVisible() and not screen.table.isVisible()
    window.seat.do(Edit(key=("notes", "letter"), values={"shared": False}, title="Take it back"))
    assert screen.table.isVisible()


def test_the_gm_prepares_another_scene_meanwhile(window, screen_controls):
    choose(window, "Table", "Players' screen", "Keep it on this scene")
    window.document.show_scene("road")
    window.seat.do(RollFormula(formula="d6"))
    assert screen_controls.screen.seat.play.scene_id == "inn" and screen_controls.screen.log.events() == []
    click(window.banners.shown["players"].layout().itemAt(1).widget())
    assert screen_controls.screen.seat.play.scene_id == "road"


def test_it_shows_what_a_player_is_asked_and_not_what_the_gm_is(window, screen_controls):
    document, screen = window.document, screen_controls.screen
    document.do(Edit(key=(), values={"gm_real_dice": True}, title="Real dice"))
    document.do(tiny.Jab(by="birch", on="ash"))
    assert not screen.question.isVisible()
    document.answer((1,))
    assert (screen.question.text(), screen.offers.text()) == ("Birch missed.", "1. Ash: Riposte: Jab back after a miss")


def test_it_lists_what_holds_for_the_whole_scene(table):
    screen_controls = table(Document.in_memory(sample("ardor"))).findChild(ScreenControls)
    screen_controls.open("TV")
    assert "Failing light" in screen_controls.screen.scene_badges.text()


def test_a_private_roll_stays_off_it(window, screen_controls):
    window.seat.do(RollFormula(formula="d6 # open"))
    window.seat.do(RollFormula(formula="d6 # hidden", private=True))
    assert len(window.log.events()) == 2
    assert ["open" in event.text for event in screen_controls.screen.log.events()] == [True]


def test_unplugging_the_display_loses_nothing(window, screen_controls, qapp):
    tv = QApplication.screens()[1]
    choose(window, "Table", "Players' screen", "Keep it on this scene")
    window.document.show_scene("road")
    qapp.screenRemoved.emit(tv)
    assert not screen_controls.screen.isVisible()
    qapp.screenAdded.emit(tv)
    assert screen_controls.screen.isFullScreen() and screen_controls.screen.seat.play.scene_id == "inn"


def test_what_the_players_are_shown_outlives_the_screen_and_the_window(window, screen_controls):
    choose(window, "Table", "Players' screen", "Keep it on this scene")
    window.seat.show_scene("road")
    press(window, Qt.Key.Key_F6)
    for _ in range(2):
        window.activateWindow()
        press(window, Qt.Key.Key_F5)
    assert screen_controls.screen.seat.play.scene_id == "inn" and screen_controls.screen.curtain.isVisible()
    fresh = window.rebuild()
    settle()
    screen = fresh.findChild(ScreenControls).screen
    assert screen.seat.play.scene_id == "inn" and screen.curtain.isVisible()
    choose(fresh, "Table", "Table-safe view")
    assert fresh.seat.play.scene_id == "inn"
    choose(fresh, "Table", "Table-safe view")
    assert fresh.seat.play.scene_id == "road"


def test_unsharing_a_handout_leaves_the_screen_blank(window, screen_controls):
    screen_controls.show_handout("letter")
    press(window, Qt.Key.Key_F6)
    window.seat.do(Edit(key=("notes", "letter"), values={"shared": False}, title="Take it back"))
    assert screen_controls.screen.curtain.isVisible()


def test_its_keys_work_while_it_has_the_focus(screen_controls):
    screen = screen_controls.screen
    screen.activateWindow()
    settle()
    press(screen, Qt.Key.Key_F6)
    assert screen.curtain.isVisible()
    press(screen, Qt.Key.Key_F5)
    assert screen_controls.screen is None


def test_the_side_view_folds_away_on_a_flat_map(window, screen_controls):
    choose(window, "Table", "Players' screen", "With the side view")
    side_view, scene = screen_controls.screen.side_view, window.seat.play.scene
    first, *_ = spans = [span.id for span in scene.ground_spans() if span.known]
    for span in spans:
        window.seat.do(Edit(key=("scenes", scene.id, "spans", span), values={"level": 0}, title="Level"))
    assert side_view.isHidden()
    window.seat.do(Edit(key=("scenes", scene.id, "spans", first), values={"level": 1}, title="Raise"))
    assert side_view.isVisible()


def test_a_result_does_not_repeat_its_headline(screen_controls, monkeypatch):
    banner, grab = screen_controls.screen.banner, Event(text="A grab: d8 → 5", reading="d8 → 5")
    for event, words in ((grab, ""), (grab.but(text="A grab"), "d8 → 5")):
        monkeypatch.setattr(banner, "_latest", lambda event=event: event)
        banner.refresh()
        assert (banner.title.text(), banner.result.text()) == (event.text, words)


def test_no_dial_takes_the_focus(table):
    window = table(Document.in_memory(sample("skysea")))
    press(window, Qt.Key.Key_F5)
    screen = window.findChild(ScreenControls).screen
    screen.activateWindow()
    settle()
    assert screen.realm_dials.dials and QApplication.focusWidget() is screen
