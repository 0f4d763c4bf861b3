"""Keys and gestures suit a Mac as well: their names come from Qt, and none needs Fn."""

import ast
import re
from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QAction, QImage, QKeySequence, QNativeGestureEvent, QPointingDevice, QShortcut
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QGestureEvent, QMenu, QPinchGesture

from tests.support import tiny
from tests.support.looks.mid_fight import crowded
from tests.support.window import press, settle
from vtt.document import Document
from vtt.mapping.selection import Selection
from vtt.ui.bindings import TABLE_SAFE
from vtt.ui.pictures.crop import RoundCrop
from vtt.ui.players.screen_controls import ScreenControls
from vtt.ui.widgets import keys
from vtt.ui.widgets.keys import key_name, needs_fn, shortcuts
from vtt.ui.widgets.pinch import pinch_in, take_pinches

ROOT = Path(__file__).parents[3]
Key, Held = Qt.Key, Qt.KeyboardModifier
BOTH = Held.ControlModifier | Held.ShiftModifier
NAMED = re.compile(r"\b(Ctrl|Cmd|Alt|Shift|Del|Backspace|F[1-9]|F1[0-2]|PgUp|PgDn|PgDown|Page Up|Page Down)\b|[⌘⌥⇧]")
# In Qt's spelling, where Ctrl is ⌘ and Meta is the Control key.
MACOS_KEEPS = "Ctrl+H Ctrl+Alt+H Ctrl+M Ctrl+W Ctrl+Tab Ctrl+Space Ctrl+` Ctrl+, Ctrl+Alt+D Ctrl+Shift+Q Ctrl+Shift+/"
MACOS_KEEPS += " Ctrl+Shift+3 Ctrl+Shift+4 Ctrl+Shift+5 Meta+Up Meta+Down Meta+Left Meta+Right Meta+Space"


def spelled_out(source):
    """The strings that name a key among other words, or as part of an f-string. Docstrings aside."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    texts = [node for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]

    def is_shortcut(word):
        return word in ("Ctrl", "Alt", "Shift", "Alt+", "FullScreen") or bool(QKeySequence(word).toString())

    return [
        node.value
        for node in texts
        if node not in docstrings and NAMED.search(node.value) and not all(map(is_shortcut, node.value.split()))
    ]


def test_no_text_spells_out_a_key(qapp):
    assert len(spelled_out('a = "Ctrl+click", "Hold F3", f"Sheet (Alt+{n})", "F4 Ctrl+Shift+T", "Shift"')) == 3
    found = {}
    for path in (ROOT / "vtt").rglob("*.py"):
        if NAMED.search(source := path.read_text(encoding="utf-8")) and path != Path(keys.__file__):
            found[str(path)] = spelled_out(source)
    for path in (ROOT / "content").rglob("*.toml"):
        found[str(path)] = NAMED.findall(path.read_text(encoding="utf-8"))
    assert {path: texts for path, texts in found.items() if texts} == {}


def test_a_hint_names_the_key_that_suits_the_computer(qapp, monkeypatch):
    def native(text):
        return QKeySequence(text).toString(QKeySequence.SequenceFormat.NativeText)

    monkeypatch.setattr(keys, "ON_A_MAC", False)
    assert key_name(TABLE_SAFE) == native("F4")
    monkeypatch.setattr(keys, "ON_A_MAC", True)
    assert key_name(TABLE_SAFE) == native("Ctrl+Shift+T")
    assert key_name("Shift") in ("Shift", "⇧") and key_name("Ctrl") in ("Ctrl", "⌘")


@pytest.mark.parametrize("game", ["skysea", "ardor"])
def test_the_menus_suit_a_mac(table, game):
    window = table(crowded(game))
    window.seat.set_building(True)
    actions = set(window.findChildren(QAction))
    bound = {action.text(): action.shortcuts() for action in actions if action.shortcuts()}
    assert set(QKeySequence.keyBindings(QKeySequence.StandardKey.FullScreen)) <= set(bound["Full screen"])
    assert QKeySequence("F11") in bound.pop("Full screen") and "Rename" in bound
    assert [text for text, some in bound.items() if all(map(needs_fn, some))] == []
    others = [key for each in window.findChildren(QShortcut) for key in each.keys()]  # noqa: SIM118
    used = Counter(key.toString() for action in actions for key in action.shortcuts())
    assert [key for key, count in used.items() if count > 1] == []
    assert not {*used, *(key.toString() for key in others)} & set(MACOS_KEEPS.split())
    # A Mac moves these out of their menus, going by their words unless they have a role.
    role, guessed = QAction.MenuRole, re.compile(r"^(about|config|preference|options|setting|setup|quit|exit)|about$")
    entries = [each for title in window.menuBar().actions() for each in QMenu.menuInAction(title).actions()]
    roles = {each.text(): each.menuRole() for each in entries if each.menuRole() != role.NoRole}
    assert (roles.pop("Quit"), roles.pop("About Skysea")) == (role.QuitRole, role.AboutRole)
    assert [text for text in roles if guessed.search(text.lower()) or text.startswith(("Undo", "Redo"))] == []


def test_the_players_views_need_no_function_key(table):
    window = table(Document.in_memory(tiny.campaign()))
    press(window, Key.Key_T, BOTH)
    assert window.seat.for_players
    for let_go in (Key.Key_K, Key.Key_Control):
        QTest.keyPress(window.map_view, Key.Key_K, BOTH)
        assert not window.seat.for_players
        QTest.keyRelease(window.map_view, let_go)
        assert window.seat.for_players
    press(window, Key.Key_D, BOTH)
    screen = window.findChild(ScreenControls).screen
    screen.activateWindow()
    settle()
    was_full = screen.isFullScreen()
    press(screen, Key.Key_F11)
    assert screen.isFullScreen() != was_full and not window.isFullScreen()
    press(screen, Key.Key_B, BOTH)
    press(screen, Key.Key_T, BOTH)
    assert window.seat.screen.blank and not window.seat.for_players
    press(screen, Key.Key_D, BOTH)
    assert window.findChild(ScreenControls).screen is None


def test_heights_deleting_and_the_menu_need_no_fn(table):
    window = table(crowded("skysea"))
    seat, view = window.seat, window.map_view
    seat.select("wandu")
    press(window, Key.Key_W)
    high = view.token_move.spot.height
    press(window, Key.Key_Down, Held.ControlModifier | Held.KeypadModifier)
    assert view.token_move.spot.height == high - 1
    press(window, Key.Key_Escape)
    press(window, Key.Key_M, Held.ShiftModifier)
    assert isinstance(QApplication.activePopupWidget(), QMenu)
    QApplication.activePopupWidget().close()
    seat.set_building(True)
    span = seat.play.scene.spans[seat.play.place("wandu").span]
    build = window.parts.part("build.mode:BuildMode").build
    build.select(Selection(spans=(span.id,)))
    press(window, Key.Key_Up, Held.ControlModifier)
    assert seat.play.scene.spans[span.id].level == span.level + 1
    piece = next(iter(seat.play.scene.features))
    build.select(Selection(features=(piece,)))
    press(window, Key.Key_Backspace)
    assert piece not in seat.play.scene.features


def test_a_key_that_is_also_the_standard_one_is_bound_once(qapp):
    assert shortcuts("Copy Ctrl+C") == QKeySequence.keyBindings(QKeySequence.StandardKey.Copy)


def pinch(widget, at, by):
    """As Qt sends it: with the position in the window, whichever widget is under the fingers."""
    kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    in_window = widget.mapTo(widget.window(), at)
    event = QNativeGestureEvent(kind, device, 2, in_window, in_window, widget.mapToGlobal(at), by, QPointF())
    QApplication.sendEvent(widget, event)


def test_a_touchpads_pinch_holds_the_place_under_the_fingers_in_every_view(table):
    window, at = table(crowded("skysea")), QPointF(300, 200)
    window.seat.set_building(True)
    settle()
    view = window.map_view
    assert view.mapTo(window, QPointF()).manhattanLength() > 100
    place, scale = view.board_painter.to_plan(at, view.camera.level), view.camera.scale
    pinch(view, at, 0.5)
    assert view.camera.scale == pytest.approx(scale * 1.5)
    assert (view.to_screen(place, view.camera.level) - at).manhattanLength() < 3
    window.seat.set_in_realm(True)
    settle()
    realm = window.parts.part("realm.page:RealmPage").view
    place, scale = realm.lens.place(at), realm.lens.scale
    pinch(realm, at, 0.5)
    assert realm.lens.scale == pytest.approx(scale * 1.5) and realm.lens.place(at) == pytest.approx(place, abs=0.11)
    crop = RoundCrop()
    crop.show_image(QImage(64, 64, QImage.Format.Format_RGB32))
    pinch(crop, at, 0.5)
    assert crop.zoom == 1.5


def test_a_touch_screens_pinch_is_global_and_a_mac_makes_none(qapp, monkeypatch):
    crop, gesture, grabbed = RoundCrop(), QPinchGesture(), []
    crop.move(50, 70)
    gesture.setCenterPoint(crop.mapToGlobal(QPointF(10, 20)))
    gesture.setScaleFactor(2)
    gesture.setChangeFlags(QPinchGesture.ChangeFlag.ScaleFactorChanged)
    assert pinch_in(crop, QGestureEvent([gesture])) == (2, QPointF(10, 20))
    assert pinch_in(crop, QEvent(QEvent.Type.Enter)) is None
    crop.grabGesture = grabbed.append
    for on_a_mac in (False, True):
        monkeypatch.setattr(keys, "ON_A_MAC", on_a_mac)
        take_pinches(crop)
    assert grabbed == [Qt.GestureType.PinchGesture]
