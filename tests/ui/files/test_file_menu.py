"""The File menu, and what the window does when a file or a disk lets it down."""

import sys

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QPushButton

from tests.support import tiny
from tests.support.campaigns import bulk, create, name_of, played, rename, reread, whole, write_note
from tests.support.disk import delete, full_disk, garble, sql, stuck_disk, until
from tests.support.window import choose, click, press, settle
from vtt import folders
from vtt.document import Document
from vtt.engine import PASS
from vtt.storage.campaign_file import file_store
from vtt.storage.error_log import log_path
from vtt.ui.files import dialogs, recent
from vtt.ui.files.backup_browser import BackupBrowser
from vtt.ui.files.file_dialogs import path_for
from vtt.ui.files.start import first_window, starting_document
from vtt.ui.shell.window import MainWindow


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(file_store, "WATCH", 0.01)
    played(tmp_path / "game.skysea", backups=True).close()
    return tmp_path / "game.skysea"


@pytest.fixture
def window(table, path):
    return table(starting_document(path), (1100, 700))


@pytest.fixture
def pick(monkeypatch):
    """Says what the user will choose in the system's file dialog."""

    def pick(path):
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))

    return pick


def current():
    (window,) = MainWindow.shown
    return window.document


def banner(window, name):
    until(lambda: name in window.banners.shown, settle)
    # One that came with the last events is not on screen yet.
    settle()
    return window.banners.shown[name]


def push(within, text):
    click(next(each for each in within.findChildren(QPushButton) if each.text().startswith(text)))


def test_the_first_start_opens_the_users_own_copy_of_the_sample_and_the_next_start_returns_to_it(table):
    window = table(starting_document(None))
    document = window.document
    assert document.path.parent == folders.campaigns().resolve()
    assert window.windowTitle().endswith("Skysea") and window.top_bar.saved.text() == "✓ Saved"
    rename(document, "Oak", who := next(iter(document.play().scene.placements)))
    choose(window, "File", "Quit")
    assert not MainWindow.shown
    with starting_document(None) as again:
        assert (name_of(again, who), again.read_only, again.undo_label) == ("Oak", None, "Rename to Oak")


def test_with_nowhere_to_save_the_sample_still_opens_and_says_so(table, pick, tmp_path):
    folders.campaigns().write_text("in the way")
    window = table(starting_document(None))
    assert "not being saved" in banner(window, "saving").accessibleName()
    pick(tmp_path / "mine.skysea")
    push(banner(window, "saving"), "Save elsewhere")
    assert (current().path.name, current().saved) == ("mine.skysea", True)


@pytest.mark.parametrize(("game", "start"), [(0, 0), (1, 1)])
def test_a_new_campaign_picks_its_ruleset(window, path, game, start):
    press(window, Qt.Key.Key_N, Qt.KeyboardModifier.ControlModifier)
    dialog = window.findChild(dialogs.NewCampaign)
    QTest.keyClicks(dialog.name, "Salt/Sky?")
    dialog.rulesets.button(game).click()
    dialog.starts.button(start).click()
    click(dialog.create_button)
    campaign = current().campaign
    assert (campaign.name, campaign.ruleset) == ("Salt/Sky?", ("skysea", "ardor")[game])
    assert (current().path.name, bool(campaign.creatures)) == ("Salt Sky.skysea", bool(start))
    choose(MainWindow.shown[0], "File", "Open recent", "game")
    assert (current().path, current().read_only, current().pending) == (path.resolve(), None, True)
    assert [each.stem for each in recent.recent()] == ["game", "Salt Sky"]


@pytest.mark.parametrize(
    "name", ["CON", "aux.txt", "nul .x", "COM¹", "a\udc80", "...", 'a<b>:"|?*\\', "🐉" * 300, "../../up"]
)
def test_any_name_gives_a_file_that_every_system_accepts(tmp_path, name):
    path = path_for(name, tmp_path)
    assert path.parent == tmp_path and len(path.name.encode()) < 240 and not set(path.name) & set('<>:"|?*\\')
    assert path.name.split(".")[0].strip().upper() not in ("", "CON", "AUX", "NUL", "COM¹")


def test_copies_and_exports_hold_everything_and_an_export_opens_again(window, path, pick):
    pick(path.with_name("copy"))
    choose(window, "File", "Save a copy…")
    assert reread(path.with_stem("copy")) == whole(current())
    pick(path.with_suffix(".json"))
    choose(window, "File", "Export the campaign as JSON")
    assert current().path == path.resolve()
    choose(window, "File", "Restore from JSON")
    assert current().path != path.resolve() and whole(current()) == reread(path)


def test_a_copy_for_players_is_made_from_the_menu(window, path, pick):
    pick(path.with_stem("players"))
    choose(window, "File", "Save a copy for players")
    assert b"The inn is a trap" in path.read_bytes()
    assert b"The inn is a trap" not in path.with_stem("players").read_bytes()


def test_compacting_and_renaming(window):
    current().answer(PASS)
    choose(window, "File", "Compact")
    dialog = window.findChild(dialogs.Compact)
    dialog.keep.button(2).click()
    click(dialog.compact_button)
    assert (current().log(), window.history.undo.isEnabled()) == ([], False)
    assert window.toast.text.text().startswith("Compacted from")
    choose(window, "File", "Rename")
    QTest.keyClicks(window.findChild(dialogs.Rename).name, "Brawl\r")
    assert window.windowTitle() == "Brawl – Skysea"


def test_a_failed_write_is_shown_at_once_and_goes_away_when_the_disk_recovers(window, path):
    with full_disk(path):
        write_note(current(), bulk())
        assert window.top_bar.saved.text() != "✓ Saved"
        assert "the disk is full" in banner(window, "saving").accessibleName()
        assert window.top_bar.saved.text() == "Not saved"
    until(lambda: window.top_bar.saved.text() == "✓ Saved" and not window.banners.shown, settle)


def test_a_slow_disk_shows_saving_while_play_goes_on(window, path):
    with stuck_disk(path):
        press(window, Qt.Key.Key_Return)
        assert (current().pending, window.top_bar.saved.text()) == (False, "Saving…")
    until(lambda: window.top_bar.saved.text() == "✓ Saved", settle)


def test_a_deleted_file_is_noticed_and_another_place_is_offered(window, path, pick):
    until(lambda: current().store.last_backup)
    delete(current())
    shown = banner(window, "saving")
    rename(current(), "Oak")
    pick(path.with_stem("safe"))
    push(shown, "Save elsewhere")
    until(lambda: not window.banners.shown, settle)
    assert reread(path.with_stem("safe")) == whole(current())
    assert (window.top_bar.saved.text(), recent.recent()[0].stem) == ("✓ Saved", "safe")


@pytest.mark.parametrize(("answer", "closes"), [("Keep", False), ("Close", True), ("Save", True)])
def test_closing_while_not_saved_asks_first(window, path, pick, answer, closes):
    until(lambda: current().store.last_backup)
    delete(current())
    rename(current(), "Oak")
    pick(path.with_stem("safe"))
    QTimer.singleShot(0, lambda: push(QApplication.activeModalWidget(), answer))
    assert window.close() == closes
    assert path.with_stem("safe").exists() == (answer == "Save")


def test_a_second_window_is_read_only_says_so_and_can_take_over(table, path):
    first = Document.open(path)
    window = table(starting_document(path))
    assert "open in another window" in banner(window, "saving").accessibleName()
    press(window, Qt.Key.Key_Return)
    assert (current().pending, window.top_bar.saved.text()) == (True, "Read-only")
    first.close()
    push(banner(window, "saving"), "Try again")
    assert current().read_only is None


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.write_bytes(b"junk" * 99), "not a Skysea campaign"),
        (lambda path: sql(path, "PRAGMA user_version = 9"), "newer version"),
    ],
)
def test_a_failed_open_leaves_the_open_campaign_and_the_file_as_they_were(window, path, pick, spoil, words):
    create(bad := path.with_stem("bad")).close()
    spoil(bad)
    before = bad.read_bytes()
    pick(bad)
    choose(window, "File", "Open…")
    assert words in banner(window, "trouble").accessibleName()
    rename(current(), "Oak")
    current().flush()
    assert (bad.read_bytes(), reread(path)) == (before, whole(current()))


def test_a_campaign_that_breaks_the_window_stops_no_start_and_harms_no_other(table, path, pick, monkeypatch):
    def build(window, usual=MainWindow._build_sides):
        assert window.document.path.stem != "cursed"
        usual(window)

    monkeypatch.setattr(MainWindow, "_build_sides", build)
    create(cursed := path.with_stem("cursed")).close()
    recent.remember(path)
    recent.remember(cursed)
    window = first_window(None, table)
    assert current().path == path.resolve()
    assert "cursed.skysea can't be shown" in banner(window, "trouble").accessibleName()
    push(banner(window, "trouble"), "Dismiss")
    pick(cursed)
    choose(window, "File", "Open…")
    assert str(log_path()) in banner(window, "trouble").accessibleName()
    assert (current().path, current().read_only) == (path.resolve(), None)


def test_starting_on_a_damaged_file_offers_its_newest_good_backup(table, path):
    good = reread(path)
    garble(path, b"The inn is a trap")
    damaged = path.read_bytes()
    window = table(starting_document(path))
    assert "Its newest good backup is from" in banner(window, "trouble").accessibleName()
    push(banner(window, "trouble"), "Restore that")
    assert (whole(current()), current().path.parent, path.read_bytes()) == (good, path.parent.resolve(), damaged)


def test_the_backup_browser_previews_and_restores_to_a_copy(window, path):
    rename(current(), "Oak")
    choose(window, "File", "Backups")
    browser = window.findChild(BackupBrowser)
    assert (browser.heading.text(), browser.picture.pixmap().isNull()) == ("Scuffle › The inn", False)
    assert "Ash the Bold misses Birch" in [line.text() for line in browser.lines]
    click(browser.restore)
    assert (name_of(current()), current().path.stem[:10]) == ("Ash the Bold", "game (from")
    with Document.open(path) as original:
        assert name_of(original) == "Oak"


@pytest.mark.qt_no_exception_capture
def test_an_error_in_a_rule_changes_nothing_is_told_and_logged_and_play_goes_on(table, path, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.__excepthook__)
    window = table(starting_document(path))
    before = whole(current())
    works = tiny.jab
    monkeypatch.setattr(tiny, "jab", lambda play, by, on: 1 / 0 if by == "birch" else works(play, by, on))
    press(window, Qt.Key.Key_1)
    assert whole(current()) == before
    assert str(log_path()) in banner(window, "error").accessibleName()
    push(banner(window, "error"), "Show the log")
    assert "ZeroDivisionError" in window.findChild(dialogs.ErrorLog).text.toPlainText()
    push(window.findChild(dialogs.ErrorLog), "Close")
    window.activateWindow()
    settle()
    press(window, Qt.Key.Key_Return)
    assert not current().pending
    window.seat.set_for_players(True)
    assert "error" not in window.banners.shown
