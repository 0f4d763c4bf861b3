"""The table-safe view of the GM's own window."""

import gc

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QPushButton

from tests.support import tiny
from tests.support.window import card, click, click_token, drag, press, settle
from vtt.document import Document
from vtt.engine.commands.creatures import Edit
from vtt.model import Spot
from vtt.ui.players.safe_view import SafeView
from vtt.ui.shell.palette import Palette


@pytest.fixture
def window(table):
    window = table(Document.in_memory(tiny.campaign().but(gm_real_dice=True)))
    window.seat.do(Edit(key=("creatures", "birch"), values={"notes": "A spy"}, title="Make Birch a spy"))
    press(window, Qt.Key.Key_F4)
    return window


def test_one_key_switches_and_holding_another_peeks(window):
    assert window.seat.play.creature("birch").notes == ""
    QTest.keyPress(window.map_view, Qt.Key.Key_F3)
    assert window.seat.play.creature("birch").notes == "A spy"
    QTest.keyRelease(window.map_view, Qt.Key.Key_F3)
    assert window.seat.for_players
    press(window, Qt.Key.Key_F4)
    assert not window.seat.for_players


def test_players_play_their_heroes_and_undo_only_that(window):
    assert not window.history.undo.isEnabled() and window.history.undo.text() == "Undo"
    click_token(window, "ash")
    click_token(window, "birch")
    click(card(window, "jab"))
    QTest.keyClicks(window.strip.faces, "6")
    settle()
    assert window.document.campaign.creatures["birch"].sheet.pluck == 2
    click(window.top_bar.undo)
    assert window.document.campaign.creatures["birch"].sheet.pluck == 3
    assert not window.history.undo.isEnabled()


def test_players_cannot_edit_the_map_or_the_foes(window):
    before, view = window.document.campaign, window.map_view
    press(window, Qt.Key.Key_B, Qt.KeyboardModifier.ControlModifier)
    assert not window.seat.building
    view.settle()
    drag(view, view.token_centre("birch"), view.spot_centre(Spot(span="hall")))
    window.seat.select("birch")
    assert window.character.name.isReadOnly() and window.action_bar.offered == []
    assert [entry.text() for entry in window.menus.for_creature("birch").actions() if entry.text()] == ["Full sheet…"]
    assert window.document.campaign == before


def test_the_gms_formulas_leave_the_tray_and_come_back(window):
    line = window.tray.formula
    press(window, Qt.Key.Key_F4)
    line.insert("d20 # the innkeeper lies")
    line.remember()
    press(window, Qt.Key.Key_F4)
    QTest.keyClick(line, Qt.Key.Key_Up)
    line.undo()
    assert line.text() == ""
    press(window, Qt.Key.Key_F4)
    assert line.text() == "d20 # the innkeeper lies"


def fail(*_):
    raise RuntimeError("a fault")


def is_covered(window):
    settle()
    window.grab()
    corners = window.rect().adjusted(2, 2, -2, -2)
    sheet = window.parts.get(SafeView).cover.sheet
    points = (corners.topLeft(), corners.topRight(), corners.bottomLeft(), corners.bottomRight())
    return sheet is not None and all(window.childAt(point) is sheet for point in points)


@pytest.mark.parametrize("where", ["a panel", "the seat"])
@pytest.mark.parametrize("key", ["F4", "F3"])
def test_a_fault_in_hiding_the_secrets_covers_the_whole_window(window, qtbot, monkeypatch, where, key):
    assert not is_covered(window)
    press(window, Qt.Key.Key_F4) if key == "F4" else QTest.keyPress(window.map_view, Qt.Key.Key_F3)
    (dialog := QDialog(window)).show()
    with qtbot.captureExceptions() as errors, monkeypatch.context() as patch:
        patch.setattr(*((window, "_show_realm") if where == "a panel" else ("vtt.seats.view.players_view",)), fail)
        if key == "F4":
            window.menus.actions["table-safe"].trigger()
        else:
            QTest.keyRelease(window.map_view, Qt.Key.Key_F3)
    assert errors and is_covered(window) and not dialog.isVisible()
    window.resize(window.width() + 90, window.height() + 40)
    press(window, Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier)
    assert is_covered(window) and not window.findChild(Palette)
    if key == "F4":
        press(window, Qt.Key.Key_F4)
    else:
        click(window.parts.get(SafeView).cover.sheet.findChild(QPushButton))
    assert window.map_view.isEnabled()
    assert not is_covered(window) and window.seat.play.creature("birch").notes == "A spy"


def test_the_key_still_hides_the_gms_menus_after_the_palette_has_listed_them(window):
    press(window, Qt.Key.Key_F4)
    press(window, Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier)
    window.findChild(Palette).reject()
    settle()
    gc.collect()
    window.menus.actions["table-safe"].trigger()
    shown = [each.text() for each in window.menus.named["File"].actions() if each.isVisible()]
    assert "Quit" in shown and "Open recent" not in shown and not is_covered(window)
