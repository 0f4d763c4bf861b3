"""New campaigns go in Documents, those in the former hidden folder still open, and each can be shown in its folder."""

import os
import shutil
from pathlib import Path

import platformdirs
import pytest
from PySide6.QtGui import QDesktopServices

from tests.support.campaigns import create, name_of, played
from tests.support.window import choose, click, entry
from vtt import folders
from vtt.ui.files import dialogs, recent
from vtt.ui.files.backup_browser import BackupBrowser
from vtt.ui.files.start import first_window, starting_document
from vtt.ui.guide import progress
from vtt.ui.shell.window import MainWindow


@pytest.fixture
def user(tmp_path, monkeypatch):
    """A user who has not set SKYSEA_HOME, and whose system folders are all in this one."""
    for kind in ("documents", "data", "config", "cache", "log"):
        monkeypatch.setattr(platformdirs, f"user_{kind}_path", lambda *app, kind=kind, **_: Path(tmp_path, kind, *app))
    monkeypatch.delenv("SKYSEA_HOME")
    return tmp_path.resolve()


@pytest.fixture
def shown(monkeypatch):
    """The folders that the file manager was asked for."""
    asked = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: asked.append(Path(url.toLocalFile())) or True)
    return asked


def test_skysea_home_holds_everything(home):
    assert folders.campaigns() == folders.former_campaigns() == home / "campaigns"
    create(folders.campaigns() / "mine.skysea").close()
    assert recent.hidden() == []


def test_the_sample_and_a_new_campaign_go_in_documents(user, table, shown):
    window = first_window(None, table)
    assert window.document.path == user / "documents/Skysea/Sample.skysea"
    choose(window, "File", "Show in folder")
    assert shown == [user / "documents/Skysea"]
    choose(window, "File", "New campaign")
    click(window.findChild(dialogs.NewCampaign).create_button)
    assert MainWindow.shown[0].document.path == user / "documents/Skysea/New campaign.skysea"


def test_an_earlier_releases_campaigns_are_found_where_they_were_with_their_backups(user, table, shown):
    hidden = user / "data/Skysea/campaigns"
    create(hidden / "Sample.skysea").close()
    played(hidden / "Old.skysea", backups=True).close()
    window = first_window(None, table)
    assert window.document.path == hidden / "Sample.skysea" and not progress.welcome_due(window.seat)
    choose(window, "File", "Open recent", "Show in folder", "Old")
    choose(window, "File", "Open recent", "From an earlier Skysea", "Old")
    (window,) = MainWindow.shown
    assert window.document.path == hidden / "Old.skysea"
    assert entry(window.menuBar(), "File", "Open recent", "Sample")
    choose(window, "File", "Backups")
    browser = window.findChild(BackupBrowser)
    click(browser.show_folder)
    assert shown == [hidden, hidden]
    click(browser.restore)
    restored = MainWindow.shown[0].document
    assert restored.path.parent == user / "documents/Skysea" and name_of(restored) == name_of(window.document)


def test_a_folder_that_cannot_be_shown_is_named(table, tmp_path, monkeypatch):
    create(gone := tmp_path / "stick" / "Gone.skysea").close()
    create(path := tmp_path / "game.skysea").close()
    recent.remember(gone)
    shutil.rmtree(gone.parent)
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda _: False)
    window = table(starting_document(path))
    choose(window, "File", "Open recent", "Show in folder", "Gone")
    assert f"{gone.parent} is gone" in window.toast.text.text()
    choose(window, "File", "Show in folder")
    assert window.toast.text.text().endswith(f"The folder is {tmp_path.resolve()}")


def test_the_program_starts_though_documents_is_barred(user, qapp, monkeypatch):
    stat = os.stat

    def barred(path, **options):
        if str(path).startswith(str(user / "documents")):
            raise PermissionError(1, "Operation not permitted")
        return stat(path, **options)

    monkeypatch.setattr(os, "stat", barred)
    with first_window(None, lambda document: document) as document:
        assert "operation not permitted" in document.save_error
