"""What a GM who is new to the program stumbles over, in the sample at 1366×768."""

import pytest
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support.window import choose, click, click_token, entry, settle
from vtt.campaign.travel import landings
from vtt.document import Document
from vtt.engine.commands.creatures import Edit, Place
from vtt.model import Spot
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.character.edits import EditSheet, LayArm
from vtt.rules.skysea.combat.strike_first import StrikeFirst
from vtt.rules.skysea.space.falling import edges
from vtt.storage.samples import first_scene, sample
from vtt.ui.atlas.journey import Journey
from vtt.ui.forms.action_form import ActionForm
from vtt.ui.shell.palette import Palette, menu_entries
from vtt.ui.skysea.learning import LearnDialog
from vtt.ui.skysea.sheet_editor import SheetEditor


@pytest.fixture
def window(table):
    campaign = sample("skysea")
    return table(Document.in_memory(campaign, first_scene(campaign)), (1366, 768))


def on_cards(window):
    return [each.action.label for each in window.action_bar.cards if each.action]


@pytest.mark.parametrize(
    ("scene", "span"),
    [("crash", "Balloon basket"), ("woods", "Goat trail"), ("parley", "Hill road"), ("finale", "Main deck")],
)
def test_travel_suggests_the_span_that_the_notes_name(scene, span):
    campaign = sample("skysea")
    assert landings(campaign, campaign.scenes[scene])[0].name == span


def test_without_notes_nobody_arrives_in_the_water():
    campaign = sample("skysea").but(notes={})
    assert landings(campaign, campaign.scenes["parley"])[0].ground != "water"


def test_travel_says_what_is_left_on_the_ground_and_returns_to_the_round(window):
    window.seat.do(LayArm(arm="spear", span=window.seat.play.place("wandu").span))
    click(window.top_bar.scene)
    settle()
    assert window.docks.panels["atlas"].dock.isVisible()
    choose(window, "Scene", "Travel")
    journey = window.findChild(Journey)
    assert journey.note.text().endswith("Left behind: Spear (Market).")
    click(journey.go)
    assert window.seat.play.scene_id == "finale" and not window.docks.panels["atlas"].dock.isVisible()


def test_a_fall_is_never_on_a_card(window):
    window.seat.do(EditSheet(who="wandu", values={"life": 0}))
    window.seat.select("wandu")
    assert on_cards(window) == ["Survive with Spirit"]
    window.seat.do(EditSheet(who="wandu", values={"soul": "gone"}))
    assert on_cards(window) == [] and window.action_bar.hint.text() == "Wandu can do nothing now."
    assert window.action_bar.more.isVisible()
    assert "Fall into the Skysea" in [action.label for action in window.action_bar.offered]


def test_a_card_names_a_target_that_the_user_did_not_choose(window):
    first = window.action_bar.cards[0]
    window.seat.do(Edit(key=("creatures", "kulu"), values={"name": "Kulu of the deep water"}, title="Rename"))
    window.seat.select("wandu", "kulu")
    settle()
    action = first.action
    assert first.texts(action) == ("Sling", action.detail)
    window.seat.select("wandu")
    assert first.texts(action) == ("Sling", f"→ Kulu of the deep water · {action.detail}")


def test_results_show_over_the_map_only_while_the_log_is_covered(window):
    def hide():
        window.seat.select("wandu")
        window.seat.do(next(each for each in window.action_bar.offered if each.id == "hide").command)
        settle()

    hide()
    assert not window.toast.isVisible()
    window.docks.show("library")
    settle()
    hide()
    assert window.toast.isVisible() and window.toast.text.text() == window.log.events()[-1].text


def test_the_tracker_holds_still_as_creatures_take_their_turns(window):
    while window.seat.round.side != "heroes" or len(window.seat.round.waiting) < 3:
        window.seat.act(window.seat.round.advance)
        while window.document.pending:
            window.strip.enter()
    tops = []
    for who in ("matreyu", "wandu", "chom"):
        window.seat.select(who)
        settle()
        tops.append((window.tracker.heroes.geometry(), window.tracker.advance.geometry()))
        window.seat.do(next(each for each in window.action_bar.offered if each.id == "forego").command)
    assert tops == tops[:1] * 3


def test_late_offers_do_not_widen_the_panel(window):
    window.document.random.seed(1)
    window.seat.do(StrikeFirst(how="heroes"))
    window.seat.do(Edit(key=("creatures", "kulu"), values={"orders": {"counterattack": "never"}}, title="Orders"))
    window.seat.select("matreyu", "kulu")
    settle()
    width = window.map_view.width()
    click(window.action_bar.cards[0])
    while window.document.pending:
        window.strip.enter()
    settle()
    chips = [window.log.late.itemAt(index).widget() for index in range(window.log.late.count())]
    assert [chip.text() for chip in chips] == ["Invoke…", "More…"] and window.map_view.width() == width
    click(chips[1])
    assert entry(QApplication.activePopupWidget(), "Matreyu: Pay Awareness instead")
    QApplication.activePopupWidget().close()


def test_gear_and_learning_are_in_the_menus_and_the_palette(window):
    choose(window, "Table", "Learn an ability")
    assert window.toast.text.text() == "Click a hero first." and not window.findChild(LearnDialog)
    window.seat.select("chom")
    next(each for each in menu_entries(window.menuBar().actions()) if "Learn" in each.title).run()
    assert window.findChild(LearnDialog).windowTitle().startswith("Chom")
    window.findChild(LearnDialog).reject()
    entry(window.menus.for_creature("wandu"), "Sheet", "Gear").trigger()
    assert "Wandu" in window.findChild(SheetEditor).windowTitle()
    window.seat.set_for_players(True)
    assert not [each for each in window.menus.for_creature("kulu").findChildren(QAction) if "Gear" in each.text()]


def test_the_keyboard_returns_to_the_map_after_real_dice(window):
    window.seat.do(Edit(key=(), values={"gm_real_dice": True}, title="Real dice"))
    window.seat.do(TakeAction(who="kulu", action="stand-fast"))
    assert window.focusWidget() is window.strip.faces
    QTest.keyClicks(window.strip.faces, "3")
    assert not window.document.pending and window.focusWidget() is window.map_view


def test_someone_goes_over_the_rim_that_is_nearest(window):
    deck = window.seat.play.scene.spans[window.seat.play.place("matreyu").span]
    falls = []
    for end in (min(deck.outline), max(deck.outline)):
        window.seat.do(Place(who="matreyu", to=Spot(span=deck.id, at=end)))
        play = window.seat.play
        sky = play.scene.spans[edges(play, "matreyu")[-1].span]
        falls.append(sum(x for x, _ in sky.outline) / len(sky.outline))
    assert falls[0] < falls[1]


def test_the_palette_puts_what_is_called_so_first(window):
    choose(window, "Help", "Command palette")
    palette = window.findChild(Palette)
    QTest.keyClicks(palette.search, "players")
    assert palette.list.currentItem().text(0) == "Table › Players…"


def test_after_a_move_a_click_on_the_target_is_not_yet_a_second_click(window):
    click_token(window, "chom")
    click_token(window, "girtablin")
    window.seat.do(Place(who="chom", to=Spot(span="market")))
    click_token(window, "girtablin")
    assert (window.seat.selected, window.seat.target) == ("chom", "girtablin")
    click_token(window, "girtablin")
    assert window.seat.selected == "girtablin"


def test_a_form_that_asks_for_words_takes_them_at_once(window):
    window.seat.select("chom")
    window.seat.act(next(each for each in window.action_bar.offered if each.id == "challenge"))
    form = window.findChild(ActionForm)
    QTest.keyClicks(form.focusWidget(), "Force the gate")
    assert form.inputs["text"].text() == "Force the gate"
