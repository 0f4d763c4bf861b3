import subprocess
import sys
from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tests.support.odds.arena import four_against_six
from tests.support.window import settle
from vtt import folders
from vtt.document import Document
from vtt.document.new_campaign import make_campaign
from vtt.ui.files.start import open_campaign
from vtt.ui.first_picture import FirstPicture
from vtt.ui.map import MapView
from vtt.ui.map.plan.arrangement import centres_of
from vtt.ui.shell import first_frame
from vtt.ui.shell.window import MainWindow


@pytest.fixture
def start(qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(FirstPicture, "wanted", True)
    path = tmp_path / "Sample.skysea"
    make_campaign(path, "skysea", sample=True)

    def started(for_players=False):
        """The window, and whether it found a picture."""
        window, found = MainWindow(open_campaign(path)), []
        window.seat.set_for_players(for_players)
        find = window.map_view.find_opening_view
        window.map_view.find_opening_view = lambda look: found.append(find(look)) or found[0]
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(1200, 700)
        window.appear()
        qtbot.waitUntil(lambda: bool(found))
        return window, found[0] is not None

    return started


def test_the_next_start_has_the_picture_that_painting_gives_but_no_other_viewer_does(start):
    window, found = start()
    assert not found
    window.map_view.zoom(2)
    window.close()
    settle()
    window, found = start()
    assert found
    (file,) = folders.cache().glob("*.pixels")
    kept = window.map_view.grab().toImage()
    window.map_view.settle()
    assert window.map_view.grab().toImage() == kept
    window.close()
    window, found = start(for_players=True)
    assert not found
    window.close()
    assert not file.exists() and not file.with_suffix(".json").exists()


@pytest.mark.parametrize("damage", ["", "[]", "[1, 2, 3, 4, 5]", "[[[0, 0], 0, 9, 1, 0], [9, 9], [9, 9], [], []]"])
def test_damaged_places_are_done_without_and_kept_anew(start, damage):
    start()[0].close()
    (file,) = folders.cache().glob("*.json")
    whole = file.read_text()
    file.write_text(damage)
    window, found = start()
    window.close()
    assert not found and file.read_text() == whole


def test_a_picture_that_is_cut_short_is_done_without(start):
    start()[0].close()
    (file,) = folders.cache().glob("*.pixels")
    file.write_bytes(file.read_bytes()[:-100])
    window, found = start()
    window.close()
    assert not found


def test_the_start_reads_records_without_looking_for_plugins():
    """It fails with a new minor version of pydantic, whose plugin loader `prepare_for_window` has yet to know."""
    code = "import sys, vtt.cli; vtt.cli.prepare_for_window(); from vtt.model import Spot; Spot(span='yard');"
    subprocess.run([sys.executable, "-c", code + "sys.exit('importlib.metadata' in sys.modules)"], check=True)


@pytest.mark.parametrize("ruleset", ["skysea", "ardor"])
def test_the_first_frame_needs_no_scenery_and_has_the_tokens_where_they_stay(qtbot, tmp_path, monkeypatch, ruleset):
    monkeypatch.setattr(FirstPicture, "wanted", True)
    monkeypatch.setattr(first_frame, "_PATIENCE", 30)
    monkeypatch.setattr(MainWindow, "_restore_geometry", lambda window: window.resize(1366, 768))
    make_campaign(path := tmp_path / "Sample.skysea", ruleset, sample=True)
    window = MainWindow(open_campaign(path), map_first=True).appear()
    settle()
    window.close()
    frames, paint_early = [], MapView._paint_early

    def paint(view):
        frames.append((paint_early(view), view._built, view._kept))
        return frames[-1][0]

    monkeypatch.setattr(MapView, "_paint_early", paint)
    window = MainWindow(open_campaign(path), map_first=True).appear()
    settle()
    painted, scenery, kept = frames[0]
    view = window.map_view
    assert painted and scenery is None and kept.agrees(view.lens)
    assert centres_of(kept.arranged.seats, view.lens, view.board_painter.radius) == view.board_painter.centres
    window.close()


def test_the_map_is_painted_before_the_panels_are_made_and_then_holds_still(qtbot, tmp_path, monkeypatch):
    make_campaign(tmp_path / "Sample.skysea", "skysea", sample=True)
    seen, usual = [], MainWindow._build_round_the_map

    def build_panels(window):
        seen.append((window.map_view.painted, window.map_view.size(), window.map_view.camera))
        usual(window)

    monkeypatch.setattr(first_frame, "_PATIENCE", 30)
    monkeypatch.setattr(MainWindow, "_build_round_the_map", build_panels)
    monkeypatch.setattr(MainWindow, "_restore_geometry", lambda window: window.resize(1366, 768))
    window = MainWindow(open_campaign(tmp_path / "Sample.skysea"), map_first=True).appear()
    settle()
    assert seen == [(True, window.map_view.size(), window.map_view.camera)]
    assert window.log.isVisible() and window.tray.isVisible() and not window.side_view.early
    window.close()


def own_island(path):
    Document.create(path, four_against_six().campaign).close()


@pytest.mark.parametrize(
    "make",
    [
        partial(make_campaign, ruleset="skysea", sample=True),
        partial(make_campaign, ruleset="ardor", sample=True),
        partial(make_campaign, ruleset="ardor", sample=False),
        own_island,
    ],
    ids=["skysea", "ardor", "empty", "own"],
)
@pytest.mark.parametrize("size", [(1366, 768), (1920, 1080)])
def test_a_window_that_showed_its_map_first_ends_up_like_any_other(qtbot, tmp_path, monkeypatch, make, size):
    monkeypatch.setattr(first_frame, "_PATIENCE", 30)
    monkeypatch.setattr(MainWindow, "_restore_geometry", lambda window: window.resize(*size))
    monkeypatch.setattr(MainWindow, "remember", lambda window: None)
    layouts = []
    for first in (False, True):
        (folder := tmp_path / str(first)).mkdir()
        make(path := folder / "Table.skysea")
        window = MainWindow(open_campaign(path), map_first=first).appear()
        qtbot.wait(30)
        # Of several places that are as good, this plate keeps the one that it had.
        window.map_panels.notes.move(0, 0)
        shown = (each for each in window.findChildren(QWidget) if each.isVisible())
        layouts.append({(type(each).__name__, each.accessibleName(), each.geometry().getRect()) for each in shown})
        window.close()
    assert layouts[1] == layouts[0]
