import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from tests.support import art, tiny
from tests.support.window import choose, click, click_token, press, settle
from vtt.campaign.calendar import PassDays
from vtt.document import Document
from vtt.engine.commands.creatures import Edit, Place, RemoveCreature
from vtt.model import Spot
from vtt.seats import timeline as moments
from vtt.storage.samples import first_scene, sample
from vtt.ui.timeline import bar as bar_module
from vtt.ui.timeline.bar import TimeBar


@pytest.fixture
def window(table):
    """Days 2 to 5 have dawned, each as one entry."""
    document = Document.in_memory(tiny.campaign())
    for _ in range(4):
        document.do(PassDays())
    return table(document)


def look_back(window, row):
    view = window.log.list
    view.scrollTo(view.model().index(row))
    click(view.viewport(), view.visualRect(view.model().index(row)).center())
    return window.findChild(TimeBar)


def day(window):
    return window.seat.play.campaign.day


def test_a_click_shows_the_table_then_and_changes_nothing(window):
    now = window.document.campaign
    bar = look_back(window, 1)
    assert (day(window), bar.what.text(), bar.count.text()) == (3, "Day 3 dawns", "2 steps ago")
    assert not window.seat.do(PassDays())
    click(bar.back)
    assert day(window) == 2 and not bar.back.isEnabled()
    click(bar.forward)
    press(window, Qt.Key.Key_Right, Qt.KeyboardModifier.AltModifier)
    assert day(window) == 4
    bar.slider.setValue(3)
    assert day(window) == 5 and not bar.rewind.isEnabled()
    click(bar.present)
    assert window.seat.past is None and not bar.isVisible()
    assert window.document.campaign is now


def test_playing_goes_through_each_moment_with_its_events_and_stops(window, qtbot, monkeypatch):
    monkeypatch.setattr(bar_module, "BEAT_MS", 1)
    bar, heard = look_back(window, 0), []
    window.seat.changed.connect(lambda change: heard.extend(event.text for event in change.events))
    click(bar.play)
    qtbot.waitUntil(lambda: day(window) == 5)
    assert heard == ["Day 3 dawns", "Day 4 dawns", "Day 5 dawns"]
    assert bar.play.accessibleName().startswith("Play")


def test_what_was_rewound_is_brought_back_even_after_playing_on(window):
    document, end = window.document, window.document.campaign
    click(look_back(window, 1).rewind)
    assert (window.seat.past, document.campaign.day, len(window.log.events())) == (None, 3, 2)
    choose(window, "Table", "Timeline", "Bring back", "All that")
    assert document.campaign == end
    click(look_back(window, 0).rewind)
    window.seat.do(Place(who="ash", to=Spot(span="hall")))
    other = document.campaign
    for wanted in (end, other):
        choose(window, "Table", "Timeline", "Bring back", "")
        assert document.campaign == wanted


def test_rewinding_over_later_work_elsewhere_asks_first(window):
    document = window.document
    document.show_scene("road")
    document.do(PassDays())
    document.show_scene("inn")
    click(look_back(window, 0).rewind)
    assert document.campaign.day == 6
    click(window.banners.shown["rewind"].findChild(QPushButton))
    assert document.campaign.day == 2 and "rewind" not in window.banners.shown


def test_a_long_log_is_read_only_as_far_back_as_is_needed(window, monkeypatch):
    monkeypatch.setattr(moments, "PAGE", 2)
    choose(window, "Table", "Timeline", "Step back")
    bar, days = window.findChild(TimeBar), [day(window)]
    assert bar.slider.maximum() == 1
    while bar.back.isEnabled():
        click(bar.back)
        days.append(day(window))
    assert days == [5, 4, 3, 2]


@pytest.mark.parametrize("leave", ["players", "build", "scene"])
def test_the_past_ends_with_any_change_of_view(window, leave):
    bar = look_back(window, 0)
    if leave == "scene":
        window.document.show_scene("road")
    else:
        (window.seat.set_for_players if leave == "players" else window.seat.set_building)(True)
    settle()
    assert (window.seat.past, bar.isVisible(), day(window)) == (None, False, 5)


def test_players_never_see_a_foe_from_before_it_was_staged(window):
    look_back(window, 0)
    window.document.do(Edit(key=("scenes", "inn", "placements", "birch"), values={"unseen": True}, title="Stage"))
    seen = []
    window.seat.changed.connect(lambda: seen.append("birch" in window.seat.play.scene.placements))
    window.seat.set_for_players(True)
    look_back(window, 0)
    assert window.seat.past is None and "GM" in window.toast.text.text()
    assert seen[-1] is False


@pytest.mark.parametrize("game", ["skysea", "ardor"])
def test_the_past_holds_each_games_own_state(table, game):
    campaign = sample(game)
    document = Document.in_memory(campaign, first_scene(campaign))
    document.do(PassDays())
    then, play = document.campaign, document.play()
    hero = next(creature.id for creature in play.present() if creature.side == "heroes")
    document.do(RemoveCreature(who=hero))
    window = table(document)
    bar = look_back(window, 0)
    assert window.seat.play.campaign == then
    click_token(window, hero)
    assert window.seat.selected == hero
    click(bar.rewind)
    assert document.campaign == then


def test_the_evenings_log_is_exported(window, tmp_path, monkeypatch):
    art.answer_file_dialogs(monkeypatch, tmp_path / "evening")
    choose(window, "File", "Export the log", "This evening…")
    assert "- **Day 5 dawns**" in (tmp_path / "evening.md").read_text()
