import threading

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QColor, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QProgressDialog, QPushButton

from tests.support import art, tiny
from tests.support.art import flag, quarters, saved
from tests.support.window import choose, click, drag, settle
from vtt.document import Document
from vtt.errors import Cancelled
from vtt.geometry import plane
from vtt.ui.background import wait_for
from vtt.ui.pictures import decode
from vtt.ui.pictures.portrait import PortraitDialog
from vtt.ui.pictures.scale import ScaleDialog


@pytest.fixture
def window(table):
    yield table(Document.in_memory(tiny.campaign()))
    QGuiApplication.clipboard().clear()


def when_shown(window, kind, act):
    """Use a dialog that holds its caller until it closes."""

    def look():
        dialog = window.findChild(kind)
        if dialog and dialog.isVisible() and (kind is not PortraitDialog or dialog.use.isEnabled()):
            timer.stop()
            act(dialog)

    timer = QTimer(window, interval=10)
    timer.timeout.connect(look)
    timer.start()


def test_a_dropped_picture_is_the_backdrop_under_the_spans(window, tmp_path, qtbot):
    view = window.map_view
    art.drop(view, [art.written(tmp_path, "map #1 'é'.jpg", saved(flag(600, 300)))], QPoint(30, 30))
    qtbot.waitUntil(lambda: window.seat.play.scene.backdrop is not None)
    view.settle()
    seen = view.grab().toImage().pixelColor(view.to_screen((27, 3), 0).toPoint())
    assert seen.blue() > 200 > seen.green()
    click(window.top_bar.undo)
    assert window.seat.play.scene.backdrop is None


def test_a_pasted_picture_is_the_backdrop_and_is_scaled_and_removed(window, qtbot):
    QGuiApplication.clipboard().setImage(flag(600, 300))
    QTest.keyClick(window.map_view, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    qtbot.waitUntil(lambda: window.seat.play.scene.backdrop is not None)
    choose(window, "Scene", "Backdrop", "Scale")
    dialog = window.findChild(ScaleDialog)
    dialog.across.setValue(dialog.across.value() * 2)
    click(dialog.done_button)
    assert plane.area(window.seat.play.scene.spans["yard"].outline) == pytest.approx(900, abs=1)
    choose(window, "Scene", "Backdrop", "Remove")
    assert window.seat.play.scene.backdrop is None


def test_a_picture_dropped_on_a_token_is_cropped_for_its_portrait(window, qtbot):
    def crop(dialog):
        dialog.zoom.setValue(400)
        drag(dialog.crop, QPoint(5, 5), QPoint(900, 900))
        click(dialog.use)

    when_shown(window, PortraitDialog, crop)
    window.map_view.settle()
    art.drop(window.map_view, flag(400, 400), window.map_view.token_centre("ash"))
    qtbot.waitUntil(lambda: window.seat.play.creature("ash").portrait is not None)
    portrait = decode(window.document.picture(window.seat.play.creature("ash").portrait))
    assert (portrait.size().toTuple(), quarters(portrait)) == ((512, 512), ("red",) * 4)
    window.map_view.settle()
    assert window.map_view.grab().toImage().pixelColor(window.map_view.token_centre("ash")) == QColor("red")
    assert window.seat.play.scene.backdrop is None


@pytest.mark.parametrize(
    ("content", "said"), [(art.gif(0, 1), "first frame"), (art.png_claiming(30_000, 30_000), "300 megapixels")]
)
def test_the_window_tells_of_an_animation_and_of_the_limit(window, tmp_path, monkeypatch, content, said):
    art.answer_file_dialogs(monkeypatch, art.written(tmp_path, "a.png", content))
    choose(window, "Scene", "Backdrop", "Choose")
    assert said in window.toast.text.text()
    assert (window.seat.play.scene.backdrop is None) == (said != "first frame")


def test_players_cannot_drop_art(window, qtbot):
    window.seat.set_for_players(True)
    art.drop(window.map_view, flag(), QPoint(30, 30))
    settle()
    assert window.document.play().scene.backdrop is None


def test_slow_work_leaves_the_window_alive_and_can_be_cancelled(window):
    stopped = threading.Event()

    def endless(report):
        try:
            while not stopped.wait(0.01):
                report(1, 2)
        finally:
            stopped.set()

    when_shown(window, QProgressDialog, lambda dialog: click(dialog.findChild(QPushButton)))
    with pytest.raises(Cancelled):
        wait_for(window, "Saving…", endless)
    assert stopped.is_set()
