"""Selecting, targeting and moving, by mouse and by keyboard, in all three views."""

from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QNativeGestureEvent,
    QPointingDevice,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from tests.support import tiny
from tests.support.maps import hill, wheel
from tests.support.window import LEFT, click, drag, drag_event, press
from vtt.document import Document
from vtt.engine import Refusal
from vtt.engine.commands.creatures import AddCreature, Edit, RemoveCreature
from vtt.model import Creature, Spot
from vtt.ui.map.input.panel_drag import Carried
from vtt.ui.map.input.tool import MapTool
from vtt.ui.odds.adviser import Adviser

EVERY_VIEW = pytest.mark.parametrize("name", ["plan", "tilt", "side"])
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier


def where(seat, who):
    place = seat.play.place(who)
    return place.span, place.height, place.feature, place.threshold


@EVERY_VIEW
def test_a_click_selects_a_second_targets_and_one_on_the_sky_lets_go(views, name):
    both = views()
    view = both.named(name)
    click(view, view.token_centre("ash"))
    click(view, view.token_centre("birch"))
    assert (both.seat.selected, both.seat.target) == ("ash", "birch")
    assert "Selected: Ash" in view.accessibleDescription() and "Target: Birch" in view.accessibleDescription()
    click(view, QPoint(view.width() // 2, 3))
    assert (both.seat.selected, both.seat.target) == ("ash", None)


@EVERY_VIEW
@pytest.mark.parametrize(
    "spot",
    [
        Spot(span="crag"),
        Spot(span="deck"),
        Spot(span="yard", feature="tower", height=2),
        Spot(span="lane", feature="house", height=1),
        Spot(span="lane", threshold="house"),
    ],
    ids=["cliff top", "deck", "tower", "roof", "doorway"],
)
def test_a_drop_goes_to_the_surface_that_the_preview_shows(views, name, spot):
    both = views()
    view = both.named(name)
    end = view.spot_centre(spot)
    drag(view, view.token_centre("ash"), end, release=False)
    assert both.state.preview.spot.but(at=None) == spot
    assert where(both.seat, "ash")[0] == "yard"
    both.map.grab(), both.side.grab()
    QTest.mouseRelease(view, LEFT, PLAIN, end)
    assert where(both.seat, "ash") == (spot.span, spot.height, spot.feature, spot.threshold)
    assert both.state.preview is None and both.seat.selected == "ash"


@pytest.mark.parametrize("turn", [1, 2, 3])
def test_drops_land_true_after_quarter_turns(views, turn):
    both = views()
    both.map.turn(turn)
    view = both.named("tilt")
    drag(view, view.token_centre("ash"), view.to_screen((40, 8), 3).toPoint())
    assert both.seat.play.place("ash").at == pytest.approx((40, 8), abs=0.3)
    west, east = (both.side.to_screen((x, 8)).x() for x in (0, 48))
    assert (west < east) == (turn == 1)


def test_a_flier_keeps_its_elevation_and_the_wheel_changes_it(views):
    both = views()
    view = both.named("tilt")
    end, scale = view.spot_centre(Spot(span="crag")), view.camera.scale
    drag(view, view.token_centre("crow"), end, release=False)
    assert both.state.preview.spot.height == 1
    wheel(view, end, 2, LEFT)
    QTest.mouseRelease(view, LEFT, PLAIN, end)
    assert both.seat.play.elevation("crow") == 6
    assert view.camera.scale == scale


def test_the_side_view_puts_a_flier_on_the_row_under_the_pointer(views):
    both = views()
    view = both.named("side")
    drag(view, view.token_centre("crow"), view.to_screen((18, 8), 2.3).toPoint())
    assert where(both.seat, "crow") == ("lane", 2, None, None)


def test_a_drop_past_the_rim_is_in_the_sky_at_the_same_elevation(views):
    both = views()
    view = both.named("plan")
    drag(view, view.token_centre("birch"), view.to_screen((20, -5)).toPoint())
    assert both.seat.play.scene.spans[both.seat.play.place("birch").span].sky
    assert both.seat.play.elevation("birch") == 0


def test_the_preview_has_the_rules_words_and_the_odds_and_shift_skips_the_rules(views, monkeypatch, qtbot):
    usual = tiny.RULESET.move
    monkeypatch.setattr(tiny.RULESET, "move", lambda *a: replace(usual(*a), label="Fall 3", danger=True))

    class Sure(Adviser):
        def on_move(self, who, to):
            return f"99% from {to.span}"

    both = views()
    both.seat.adviser = Sure(both.seat, silent=True)
    view = both.named("tilt")
    end = view.spot_centre(Spot(span="crag"))
    drag(view, view.token_centre("ash"), end, release=False)
    qtbot.waitUntil(lambda: both.state.preview.text.splitlines() == ["Fall 3", "Crag ▲3", "99% from crag"])
    assert both.state.preview.style == "danger"
    QTest.keyPress(view, Qt.Key.Key_Shift)
    assert both.state.preview.text.startswith("Put here")
    QTest.keyClick(view, Qt.Key.Key_Escape)
    QTest.mouseRelease(view, LEFT, PLAIN, end)
    assert both.state.preview is None and both.seat._document.undo_label is None


def test_a_barred_move_says_why(views, monkeypatch):
    usual = tiny.RULESET.move
    monkeypatch.setattr(tiny.RULESET, "move", lambda *a: replace(usual(*a), refusal=Refusal("Blocked by Birch")))
    both = views()
    view = both.named("plan")
    drag(view, view.token_centre("ash"), view.spot_centre(Spot(span="crag")), release=False)
    assert both.state.preview.style == "barred" and "Blocked by Birch" in both.state.preview.text


def test_a_token_that_is_removed_in_mid_drag_is_let_go(views):
    both = views()
    view = both.named("plan")
    end = view.spot_centre(Spot(span="crag"))
    drag(view, view.token_centre("birch"), end, release=False)
    both.seat.do(RemoveCreature(who="birch"))
    QTest.mouseMove(view, end + QPoint(3, 3))
    QTest.mouseRelease(view, LEFT, PLAIN, end)
    assert both.seat._document.undo_label == "Remove Birch"


def test_players_move_their_heroes_and_nobody_else(views):
    both, said = views(for_players=True), []
    both.seat.said.connect(lambda text, _: said.append(text))
    view = both.named("plan")
    drag(view, view.token_centre("birch"), view.spot_centre(Spot(span="crag")), SHIFT)
    assert where(both.seat, "birch")[0] == "lane" and said == ["That is for the GM to move."]


def test_the_wheel_zooms_at_the_pointer_and_a_drag_pans(views):
    view = views().named("tilt")
    at, scale = view.to_screen((40, 8), 3), view.camera.scale
    wheel(view, at.toPoint(), 3)
    assert view.camera.scale > scale * 1.5
    assert (view.to_screen((40, 8), 3) - at).manhattanLength() < 3
    drag(view, QPoint(20, 20), QPoint(120, 70))
    assert (view.to_screen((40, 8), 3) - at - QPointF(100, 50)).manhattanLength() < 3
    QTest.keyClick(view, Qt.Key.Key_Home)
    assert view.camera.scale == pytest.approx(scale)


def test_a_pinch_zooms_between_the_fingers(views):
    view = views().named("plan")
    at, scale = view.to_screen((40, 8)), view.camera.scale
    kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(view, QNativeGestureEvent(kind, device, 2, at, at, view.mapToGlobal(at), 0.5, QPointF()))
    assert view.camera.scale == pytest.approx(scale * 1.5)
    assert (view.to_screen((40, 8)) - at).manhattanLength() < 3


def test_the_camera_goes_to_a_creature_only_when_it_is_out_of_view(views):
    view = views().named("plan")
    view.turn()
    camera = view.camera
    for who in view.board_painter.centres:
        view.show_creature(who)
    assert view.camera == camera
    view.zoom(8, QPointF())
    view.show_creature("crow")
    assert view.rect().contains(view.token_centre("crow"))


def test_the_keyboard_alone_selects_targets_and_moves(table):
    window = table(Document.in_memory(hill()))
    press(window, Qt.Key.Key_N)
    press(window, Qt.Key.Key_T)
    assert (window.seat.selected, window.seat.target) == ("ash", "birch")
    for key in (Qt.Key.Key_W, Qt.Key.Key_Left, Qt.Key.Key_Space):
        press(window, key)
    assert where(window.seat, "ash")[0] != "yard"
    press(window, Qt.Key.Key_T, Qt.KeyboardModifier.ControlModifier)
    press(window, Qt.Key.Key_Period)
    assert (window.map_view.camera.tilt, window.map_view.camera.turn) == (0, 1)
    assert window.map_view.controls.slider.value() == 0


def test_a_right_click_asks_for_the_creatures_menu_and_a_double_click_pings(views):
    view, asked, pings = views().named("tilt"), [], []
    view.creature_menu_requested.connect(lambda who, _: asked.append(who))
    view.pinged.connect(lambda point, elevation: pings.append((point, elevation)))
    at = view.token_centre("crow")
    QApplication.sendEvent(view, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, view.mapToGlobal(at)))
    QTest.mouseDClick(view, LEFT, pos=view.to_screen((44, 13), 3).toPoint())
    assert asked == ["crow"]
    assert pings == [(pytest.approx((44, 13), abs=0.3), 3)]


def carry(view, data, at):
    for kind in (QDragEnterEvent, QDragMoveEvent):
        QApplication.sendEvent(view, drag_event(kind, at, data))
    preview = view.state.preview
    QApplication.sendEvent(view, QDropEvent(QPointF(at), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    return preview


@EVERY_VIEW
def test_a_foe_is_dropped_from_a_panel(views, name):
    both = views()
    view = both.named(name)
    data = Carried("Fir", lambda spot: AddCreature(creature=Creature(id="fir", name="Fir"), at=spot))
    assert carry(view, data, view.spot_centre(Spot(span="deck"))).text == "Fir\nDeck ▲2"
    assert where(both.seat, "fir") == ("deck", 0, None, None)


def test_a_dropped_file_comes_with_the_token_under_it(views, tmp_path):
    view, got, data = views().named("plan"), [], QMimeData()
    view.files_dropped.connect(lambda paths, pointer: got.append((paths, pointer.creature)))
    data.setUrls([QUrl.fromLocalFile(str(tmp_path / "a #1.png"))])
    carry(view, data, view.token_centre("ash"))
    assert got == [([Path(tmp_path / "a #1.png")], "ash")]


def test_a_tool_has_first_say_and_keeps_its_gesture(views):
    class Pen(MapTool):
        def press(self, pointer):
            seen.append(pointer.span)
            return pointer.creature is None

        def release(self, pointer):
            seen.append(pointer.span)
            return True

    both, seen = views(), []
    view = both.named("plan")
    view.set_tool(Pen())
    camera = view.camera
    drag(view, view.spot_centre(Spot(span="crag")), view.spot_centre(Spot(span="pit")))
    click(view, view.token_centre("ash"))
    assert (seen, view.camera, both.seat.selected) == (["crag", "pit", "yard"], camera, "ash")


def test_a_click_on_a_pin_opens_its_note(views):
    both, opened = views(), []
    both.seat.do(
        Edit(key=("notes", "n"), values={"title": "Loose rock", "scene": "hill", "span": "crag"}, title="Note")
    )
    both.state.set_notes(both.seat.play.campaign.notes.values())
    both.state.note_clicked.connect(opened.append)
    view = both.named("tilt")
    (pin,) = (label for label in view.board_painter.labels if label.pill.text == "Loose rock")
    click(view, QPoint(pin.x + 5, pin.y + 5))
    assert opened == ["n"]


def test_pins_stay_on_a_span_that_has_no_room_for_them(views):
    both = views()
    for number in range(60):
        both.seat.do(Edit(key=("notes", f"n{number}"), values={"scene": "hill", "span": "crag"}, title="Note"))
    both.state.set_notes(both.seat.play.campaign.notes.values())
    view, crag = both.named("tilt"), both.seat.play.scene.spans["crag"]
    pins = [label for label in view.board_painter.labels if label.pill.note]
    xs, ys = zip(*(view.board_painter.lens.xy(corner, crag.level) for corner in crag.outline), strict=True)
    assert len(pins) == 60
    for pin in pins:
        x, y, slack = pin.x + pin.pill.wide / 2, pin.y + pin.pill.high / 2, pin.pill.high
        assert min(xs) - slack < x < max(xs) + slack and min(ys) - slack < y < max(ys) + slack


def test_those_with_no_room_in_the_side_view_are_listed_under_its_sign(views):
    both = views(Document.in_memory(hill(crowd=20)))
    profile = both.side.profile
    assert profile.missing and {*profile.missing, *profile.centres} == both.seat.play.scene.placements.keys()
    assert profile.sign.pill.text == f"+{len(profile.missing)} more…"
    click(both.side, QPoint(profile.sign.x + 9, profile.sign.y + 9))
    both.side.findChild(QMenu).actions()[0].trigger()
    assert both.seat.selected in profile.missing
    assert both.seat.selected in both.side.profile.centres
