import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from tests.support import art, tiny
from tests.support.window import LEFT, choose, click, entry, settle
from vtt.document import Document
from vtt.engine.commands.creatures import Edit
from vtt.storage.samples import first_scene, sample
from vtt.ui.atlas.journey import Journey


@pytest.fixture
def window(table):
    window = table(Document.in_memory(tiny.campaign()))
    click(window.top_bar.scene)
    return window


def atlas(window):
    return window.docks.panels["atlas"].dock.widget()


def names(window):
    listed = atlas(window).scenes
    shown = [listed.item(row).text() for row in range(listed.count())]
    assert shown == [scene.name for scene in window.seat.play.campaign.scenes_in_order()]
    return shown


def click_card(window, row):
    listed = atlas(window).scenes
    click(listed.viewport(), listed.visualItemRect(listed.item(row)).center())


def more(window, text):
    click(atlas(window).more)
    menu = QApplication.activePopupWidget()
    click(menu, menu.actionGeometry(entry(menu, text)).center())


def type_name(window, name):
    editor = atlas(window).scenes.findChild(QLineEdit)
    QTest.keyClicks(editor, name)
    QTest.keyClick(editor, Qt.Key.Key_Return)
    settle()
    settle()


def test_a_click_on_a_card_opens_its_scene(window):
    click_card(window, 1)
    assert window.seat.play.scene_id == "road"


def test_scenes_are_added_named_copied_moved_and_deleted(window):
    click(atlas(window).new)
    type_name(window, "<b>Crags</b>")
    assert names(window) == ["The inn", "The road", "<b>Crags</b>"]
    assert window.seat.building and window.seat.play.scene.name == "<b>Crags</b>"
    more(window, "Rename")
    type_name(window, "Crags")
    more(window, "Duplicate")
    more(window, "Move up")
    assert names(window) == ["The inn", "The road", "Crags 2", "Crags"]
    more(window, "Delete")
    assert names(window) == ["The inn", "The road", "Crags"]
    click(window.top_bar.undo)
    assert names(window) == ["The inn", "The road", "Crags 2", "Crags"]


def test_a_card_dropped_lower_down_moves_its_scene(window):
    listed, mime = atlas(window).scenes, QMimeData()
    below = QPointF(listed.visualItemRect(listed.item(1)).bottomLeft())
    listed.dropEvent(QDropEvent(below, Qt.DropAction.MoveAction, mime, LEFT, Qt.KeyboardModifier.NoModifier))
    assert names(window) == ["The road", "The inn"]


def test_a_thumbnail_follows_its_scene(window, qtbot):
    def picture():
        return atlas(window).scenes.thumbnails.of(window.seat.play.scene)

    qtbot.waitUntil(lambda: picture() is not None)
    grassy = picture()
    window.seat.do(Edit(key=("scenes", "inn", "spans", "yard"), values={"ground": "water"}, title="Flood"))
    qtbot.waitUntil(lambda: picture() != grassy)


def test_a_scene_is_exported_and_imported(window, tmp_path, monkeypatch):
    art.answer_file_dialogs(monkeypatch, tmp_path / "inn.skyscene")
    more(window, "Export")
    choose(window, "Scene", "Import a picture")
    assert names(window) == ["The inn", "The road", "The inn 2"]
    assert [creature.name for creature in window.seat.play.present()] == ["Birch"]


def test_dropped_files_become_scenes_and_a_bad_one_is_named(window, tmp_path, qtbot):
    files = [art.written(tmp_path, "cottage.df2vtt", art.cottage()), art.written(tmp_path, "bad.uvtt", b"{")]
    art.drop(atlas(window).scenes.viewport(), files)
    qtbot.waitUntil(lambda: window.toast.text.text().startswith("bad.uvtt: line 1"))
    assert names(window) == ["The inn", "The road", "cottage"]
    assert window.seat.play.scene.backdrop.width == 120


@pytest.mark.parametrize("game", ["skysea", "ardor"])
def test_the_party_travels_with_its_sheets(table, game):
    campaign = sample(game)
    window = table(Document.in_memory(campaign, first_scene(campaign)))
    home = window.seat.play.scene
    heroes = {creature.id: creature for creature in window.seat.play.present() if creature.side == "heroes"}
    click(window.top_bar.scene)
    more(window, "Duplicate")
    click(atlas(window).travel)
    journey = window.findChild(Journey)
    QTest.keyClick(journey.days, Qt.Key.Key_Up)
    click(journey.go)
    play = window.seat.play
    assert heroes and heroes.keys() <= play.scene.placements.keys()
    assert heroes.keys().isdisjoint(play.campaign.scenes[home.id].placements)
    assert all(play.creature(who).sheet == hero.sheet for who, hero in heroes.items())
    assert play.campaign.day == campaign.day + 1
    click(window.top_bar.scene)
    click(atlas(window).new)
    assert window.seat.play.scene.open_sky == (game == "skysea")


def test_nobody_travels_to_a_scene_without_ground(window):
    choose(window, "Scene", "New scene")
    choose(window, "Scene", "Travel")
    journey = window.findChild(Journey)
    assert not journey.go.isEnabled() and "no ground" in journey.note.text()


def test_players_do_not_see_the_atlas(window):
    atlas(window)
    window.seat.set_for_players(True)
    settle()
    assert not atlas(window).isVisible()
