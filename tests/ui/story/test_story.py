import pytest
from PySide6.QtTest import QTest

from tests.support.window import choose, click, settle
from vtt.campaign.travel import Travel
from vtt.document import Document
from vtt.rules import NAMES
from vtt.storage.samples import first_scene, sample
from vtt.ui.players.screen_controls import ScreenControls
from vtt.ui.story.editor import StoryEditor
from vtt.ui.story.start import StoryControls


def opened(table, game="skysea"):
    campaign = sample(game)
    window = table(Document.in_memory(campaign, first_scene(campaign)), (1366, 768), hints=True)
    return window, window.parts.get(StoryControls)


@pytest.mark.parametrize("game", NAMES)
def test_the_players_get_the_story_only_when_it_is_shown(table, game):
    window, story = opened(table, game)
    assert all(scene.read_aloud and scene.goal for scene in window.seat.play.campaign.scenes.values())
    scene = window.seat.play.scene
    choose(window, "Table", "Show the players' screen")
    tv = window.parts.get(ScreenControls).screen
    assert story.card.isVisible() and story.card.text.text() == scene.read_aloud
    assert scene.goal not in tv.seat.play.campaign.model_dump_json() and tv.table.isVisible()
    click(story.card.share)
    assert tv.story.isVisible() and scene.goal in tv.story.text.toPlainText()
    click(story.card.begin)
    assert tv.table.isVisible() and tv.goal.isVisible() and scene.goal in tv.goal.text()
    assert not story.card.isVisible()
    click(story.goal)
    assert story.card.isVisible()
    window.seat.turn("undo")
    assert scene.goal not in tv.goal.text()


def test_a_scene_opens_once_when_the_heroes_come_and_not_behind_the_table_safe_view(table):
    window, story = opened(table)
    seat = window.seat
    click(story.card.begin)
    seat.show_scene("woods")
    assert not story.showing
    seat.do(Travel(who=("chom",), span="trail"))
    assert story.showing == "woods"
    choose(window, "Table", "Table-safe view")
    assert not story.card.isVisible() and not story.goal.isVisible()
    choose(window, "Table", "Table-safe view")
    click(story.card.begin)
    for scene in ("harbor", "woods"):
        seat.show_scene(scene)
        assert not story.showing


def test_the_gm_writes_a_story_and_it_stays_as_typed(table):
    window, story = opened(table)
    typed = "<b>Mind</b> the *gap* & 1. [it](x)"
    click(story.card.edit)
    editor = window.findChild(StoryEditor)
    editor.read_aloud.setPlainText(typed)
    editor.goal.selectAll()
    QTest.keyClicks(editor.goal, "Run")
    click(editor.go)
    assert (story.card.text.text(), story.card.goal.text()) == (typed, "Goal: Run")
    window.activateWindow()
    choose(window, "Table", "Show the players' screen")
    click(story.card.share)
    settle()
    assert window.parts.get(ScreenControls).screen.story.text.toPlainText() == f"{typed}\nGoal: Run"
