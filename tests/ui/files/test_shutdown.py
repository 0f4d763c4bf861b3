"""Typing is never lost while the bar says "Saved"."""

import os
import signal
import sys

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support.campaigns import create, name_of, played, rename, reread, whole, write_note
from tests.support.disk import move_away, until
from tests.support.window import choose, settle
from vtt.document import Document
from vtt.storage.campaign_file import backups
from vtt.ui.files import opening
from vtt.ui.files.shutdown import save_now, saving_at_the_end
from vtt.ui.forms.inputs import LineInput, NumberInput
from vtt.ui.panels.details import DetailsDialog
from vtt.ui.shell.window import MainWindow


@pytest.fixture
def window(table, tmp_path):
    document = create(tmp_path / "game.skysea", backups=True)
    write_note(document, "", title="Plot")
    return table(document, (1100, 700))


def in_a_note(window):
    choose(window, "View", "Journal")
    journal = window.docks.panels["journal"].dock.widget()
    journal.open("note")
    journal.page.set_writing(True)
    return journal.page.text, lambda campaign: campaign.notes["note"].text


def in_the_name(window):
    window.seat.select("ash")
    return window.character.name, lambda campaign: campaign.creatures["ash"].name


def in_the_details(window):
    dialog = DetailsDialog(window.seat, "ash", window)
    dialog.open()
    return dialog.notes, lambda campaign: campaign.creatures["ash"].notes


def _bound(window, box):
    box.setParent(window.map_view)
    box.on_change(lambda value: rename(window.document, str(value))).show()
    return box, lambda campaign: campaign.creatures["ash"].name


def in_a_live_line(window):
    return _bound(window, LineInput(when_finished=True))


def in_a_live_number(window):
    return _bound(window, NumberInput(keyboardTracking=False))


def bar(window):
    window.document.store.flush()
    settle()
    return window.top_bar.saved.text()


def type_42(box):
    box.selectAll()
    QTest.keyClicks(box, "42")


@pytest.mark.parametrize("place", [in_a_note, in_the_name, in_the_details, in_a_live_line, in_a_live_number])
def test_typing_is_not_called_saved_and_the_end_of_the_session_saves_it(window, place):
    box, read = place(window)
    assert bar(window) == "✓ Saved"
    type_42(box)
    QApplication.sendPostedEvents()
    assert window.top_bar.saved.text() == "Editing…"
    save_now()
    assert read(reread(window.document.path)[0].campaign) == "42"
    assert bar(window) == "✓ Saved"


def test_the_bar_says_saved_again_after_enter_and_after_cancel(window):
    box, _ = in_the_name(window)
    type_42(box)
    QTest.keyClick(box, Qt.Key.Key_Return)
    assert (bar(window), name_of(window.document)) == ("✓ Saved", "42")
    box, read = in_the_details(window)
    type_42(box)
    box.window().reject()
    save_now()
    assert (bar(window), read(window.document.campaign)) == ("✓ Saved", "")


def test_closing_the_window_saves_a_half_typed_name(window):
    type_42(in_the_name(window)[0])
    window.close()
    assert reread(window.document.path)[0].campaign.creatures["ash"].name == "42"


@pytest.mark.skipif(sys.platform == "win32", reason="There, SIGTERM can't be caught.")
@pytest.mark.parametrize("file_is_gone", [False, True])
def test_sigterm_saves_the_typing_and_closes_with_no_question(window, qapp, monkeypatch, file_is_gone):
    box, read = in_a_note(window)
    path, ended = window.document.path, []
    if file_is_gone:
        path.unlink()
    type_42(box)
    # The real one would end every later test's dialogs too.
    monkeypatch.setattr(qapp, "exit", lambda: ended.append(True))
    with saving_at_the_end(qapp):
        QTimer.singleShot(0, lambda: os.kill(os.getpid(), signal.SIGTERM))
        until(lambda: ended, settle)
        kept = backups.listed(backups.folder_for(path))
        holder = next(backup.path for backup in kept if backup.occasion) if file_is_gone else path
        assert read(reread(holder)[0].campaign) == "42"
    assert MainWindow.shown == []


def test_play_that_was_never_saved_is_offered_at_the_next_opening(table, tmp_path):
    with played(tmp_path / "game.skysea", backups=True) as document:
        moved = move_away(document, "renamed")
        rename(document, "Oak")
        everything = whole(document)
    window = table(Document.open(moved, backups=True), (1100, 700))
    assert "unsaved play" in window.banners.shown
    opening.restore_backup(window, moved, window.document.store.backup_ahead())
    assert whole(window.successor.document) == everything
    assert not window.successor.banners.shown
