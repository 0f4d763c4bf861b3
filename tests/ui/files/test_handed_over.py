"""On a Mac, a file that is double-clicked or dropped on the Dock arrives as an event."""

import subprocess
import sys

import pytest
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QDialog

from tests.support.campaigns import create
from tests.support.window import settle
from vtt.document.new_campaign import make_campaign
from vtt.ui.files.drops import receive_from_system
from vtt.ui.shell.window import MainWindow


@pytest.fixture
def hand_over(qapp):
    def send(path):
        qapp.sendEvent(qapp, QFileOpenEvent(str(path)))
        settle()

    qapp.hand_files_to(receive_from_system)
    yield send
    qapp.hand_files_to(None)


def test_a_file_opens_in_the_running_window_or_the_window_says_why_not(table, hand_over, tmp_path):
    other, bad = tmp_path / "other.skysea", tmp_path / "bad.skysea"
    create(other).close()
    bad.write_text("nothing of the kind")
    window = table(create(tmp_path / "first.skysea"))
    hand_over(bad)
    assert "bad.skysea" in window.banners.shown["trouble"].accessibleName()
    dialog = QDialog(window, windowTitle="New clock")
    dialog.open()
    hand_over(other)
    assert window.toast.text.text() == "Close “New clock” first, then open other.skysea again."
    dialog.reject()
    window.seat.set_for_players(True)
    hand_over(other)
    assert MainWindow.shown == [window]
    window.seat.set_for_players(False)
    hand_over(other)
    assert [each.document.path for each in MainWindow.shown] == [other]


@pytest.mark.slow
def test_the_program_starts_on_the_file_that_was_double_clicked(tmp_path, home):
    make_campaign(path := tmp_path / "mine.skysea", "ardor", sample=False)
    script = (
        "import sys; from vtt.ui.app import application, run; from vtt.ui.shell.window import MainWindow;"
        "from PySide6.QtGui import QFileOpenEvent;"
        "app = application(); app.postEvent(app, QFileOpenEvent(sys.argv[1]));"
        "app.exec = lambda: print(MainWindow.shown[0].document.path.name); run(None)"
    )
    done = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True, timeout=120, check=True)
    assert done.stdout.strip() == "mine.skysea"
    assert not list(home.rglob("Sample*"))
