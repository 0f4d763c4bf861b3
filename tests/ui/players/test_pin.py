"""The PIN that locks the table-safe view."""

import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.support import tiny
from tests.support.window import click, press, settle
from vtt.document import Document
from vtt.errors import Refused
from vtt.storage import disk
from vtt.ui import theme
from vtt.ui.players import pin
from vtt.ui.players.pin_dialogs import AskForPin, ChoosePin


def another():
    return Document.in_memory(tiny.campaign())


def enter(dialog, **typed):
    for name, text in typed.items():
        QTest.keyClicks(getattr(dialog, name), text)
    QTest.keyClick(dialog.typed, Qt.Key.Key_Return)
    settle()


def f4(window):
    window.activateWindow()
    settle()
    press(window, Qt.Key.Key_F4)
    return next((each for each in window.findChildren(AskForPin) if each.isVisible()), None)


@pytest.fixture
def window(table):
    window = table(another())
    pin.set_pin("2468")
    assert f4(window) is None and window.seat.for_players
    return window


def test_only_the_pin_leaves_the_view_and_nothing_peeks(window):
    QTest.keyPress(window.map_view, Qt.Key.Key_F3)
    assert window.seat.for_players and "locked" in window.toast.text.text()
    QTest.keyRelease(window.map_view, Qt.Key.Key_F3)
    enter(asking := f4(window), typed="1357")
    assert window.seat.for_players and asking.fault.text() == "That is not the PIN."
    asking.reject()
    assert window.seat.for_players and window.menus.actions["table-safe"].isChecked()
    enter(f4(window), typed="2468")
    assert not (window.seat.for_players or window.menus.actions["table-safe"].isChecked() or pin.is_locked())


def test_a_new_window_another_campaign_and_a_restart_stay_safe(window, table):
    window = window.rebuild()
    assert window.seat.for_players
    window = window.replace(another())
    assert window.seat.for_players
    window.close()
    window = table(another())
    assert window.seat.for_players
    enter(f4(window), typed="2468")
    assert not table(another()).seat.for_players


def test_it_is_kept_hashed_and_deleting_its_section_lets_a_gm_back_in(window):
    theme.settings().sync()
    file = Path(theme.settings().fileName())
    sections = file.read_text().split("\n\n")
    assert "pin=2468" not in file.read_text() and len(theme.settings().value("lock/pin")) > 100
    file.write_text("\n\n".join(each for each in sections if not each.startswith("[lock]")))
    theme.settings().sync()
    assert f4(window) is None and not window.seat.for_players


def test_a_pin_is_set_though_the_settings_are_held_for_a_moment(qapp, home, monkeypatch):
    # Qt writes the file itself, and a folder of that name is what stops it on any system.
    (in_the_way := home / "settings" / "settings.ini").mkdir(parents=True)
    monkeypatch.setattr(disk, "time", SimpleNamespace(sleep=lambda _: in_the_way.rmdir()))
    pin.set_pin("2468")
    assert b"[lock]" in in_the_way.read_bytes()


def test_guessing_is_slowed_down(qapp, monkeypatch):
    pin.set_pin("2468")
    pin.lock()
    for _ in range(pin.TRIES):
        with pytest.raises(Refused, match="not the PIN"):
            pin.unlock("0000")
    with pytest.raises(Refused, match="Too many wrong tries"):
        pin.unlock("2468")
    later = time.time() + pin.WAIT_SECONDS
    monkeypatch.setattr(time, "time", lambda: later)
    pin.unlock("２４６８")
    assert not pin.is_locked()


def test_it_is_typed_twice_and_can_be_removed(table):
    window = table(another())
    dialog = ChoosePin(window.seat, window)
    dialog.open()
    for first, second, fault in (("2468", "2469", "The two differ"), ("24", "24", "at least 4")):
        enter(dialog, typed=first, again=second)
        assert fault in dialog.fault.text() and not pin.has_pin()
    enter(dialog, typed="2468", again="2468")
    assert pin.has_pin() and not pin.is_locked()
    dialog = ChoosePin(window.seat, window)
    dialog.open()
    click(dialog.remove)
    assert not pin.has_pin()
