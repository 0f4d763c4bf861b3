import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from tests.support.forms import add_to, named, pick, pick_from, shown, texts, type_into
from tests.support.heroes import document_with, sheet
from tests.support.window import click, settle
from vtt.rules.skysea.character.edits import EditSheet
from vtt.ui.skysea.learning import LearnDialog
from vtt.ui.skysea.numbers import NumberPopup
from vtt.ui.skysea.sheet import SkyseaSheetPanel
from vtt.ui.skysea.sheet_editor import SheetEditor


@pytest.fixture
def panel(window):
    return shown(window, SkyseaSheetPanel)


def wandu(window):
    return sheet(window.document, "wandu")


def set_figure(panel, key, number):
    click(panel.figures[key])
    popup = shown(panel, NumberPopup)
    type_into(popup.spin, str(number))
    click(popup.done_button)


def test_it_shows_the_selected_creature(window, panel):
    assert [panel.figures[key].text() for key in ("life", "max_guard", "agility", "maneuver", "armor")] == list("43381")
    assert {"In hand: Sling", "★ Leaf on the Wind", "Stowed: Dagger, Ancient Stick"} <= set(texts(panel))
    window.seat.select("kulu")
    assert panel.figures["max_life"].text() == "6" and panel.figures["max_life"].overridden


def test_a_click_on_a_pip_sets_the_pool_and_undo_takes_it_back(window, panel):
    click(panel.pips["life"], panel.pips["life"].centre(2))
    assert wandu(window).life == 2
    click(panel.pips["life"], panel.pips["life"].centre(2))
    assert wandu(window).life == 1
    window.document.undo()
    assert panel.figures["life"].text() == "2"


def test_every_number_can_be_set(window, panel):
    numbers = [key for key in panel.figures if key not in ("attack", "brace", "compel", "maneuver")]
    for key in sorted(numbers, key=lambda key: not key.startswith("max_")):
        wanted = 9 if key.startswith("max_") else 7
        set_figure(panel, key, wanted)
        assert panel.figures[key].text() == str(wanted), key
    assert (wandu(window).strength, wandu(window).xp, wandu(window).overrides["armor"]) == (7, 7, 7)


def test_an_override_goes_back_to_its_formula(window, panel):
    set_figure(panel, "max_guard", 8)
    click(panel.figures["max_guard"])
    click(named(shown(panel, NumberPopup), "Back to the formula's 3"))
    click(panel.figures["attack"])
    pick_from(shown(panel, QMenu), "d12")
    assert (wandu(window).guard, wandu(window).overrides) == (3, {"attack": 12})


def test_escape_keeps_the_old_number(window, panel):
    click(panel.figures["xp"])
    popup = shown(panel, NumberPopup)
    click(popup.more)
    QTest.keyClick(popup, Qt.Key.Key_Escape)
    assert wandu(window).xp == 0


def test_the_editor_changes_gear_and_ideals_in_one_step(window, panel):
    before = window.document.campaign
    click(panel.edit)
    editor = shown(window, SheetEditor)
    gear = editor.pages["Gear and abilities"].inputs
    click(named(gear["held"], "Remove Sling"))
    add_to(gear["held"], "Staff")
    add_to(gear["items"], "Lightning Shells")
    pick(gear["worn"], "None")
    assert editor.preview.figures["max_guard"].text() == "5"
    click(editor.go)
    after = wandu(window)
    assert (after.held, after.worn, after.guard) == (("staff",), None, 5)
    assert 1 <= after.charges["lightning-shells"] <= 4
    window.document.undo()
    assert window.document.campaign == before


def test_players_keep_their_own_sheets_and_learn_nothing_secret(table):
    window = table(document_with("matreyu", "kulu"))
    window.seat.select("matreyu")
    panel = shown(window, SkyseaSheetPanel)
    assert any(text.startswith("◆ Lightning Shells ×") for text in texts(panel))
    window.seat.set_for_players(True)
    assert "◆ Lightning Shells" in texts(panel)
    click(panel.pips["guard"], panel.pips["guard"].centre(1))
    assert sheet(window.document, "matreyu").guard == 1
    window.seat.select("kulu")
    settle()
    assert {panel.figures[key].text() for key in ("life", "max_life", "strength", "attack", "awareness")} == {"?"}
    assert not any(figure.isEnabled() for figure in panel.figures.values()) and not panel.edit.isVisible()


def test_the_past_is_read_only(window, panel):
    window.seat.look_at(window.document.campaign)
    assert not panel.pips["life"].isEnabled() and not panel.figures["xp"].isEnabled()


def choose_ability(dialog, name):
    type_into(dialog.search, name)
    (item,) = dialog.list.findItems(name, Qt.MatchFlag.MatchExactly)
    click(dialog.list.viewport(), dialog.list.visualItemRect(item).center())


def test_learning_an_ability_with_an_attribute_point(window, panel):
    window.seat.do(EditSheet(who="wandu", values={"xp": 21}))
    click(panel.learn)
    dialog = shown(window, LearnDialog)
    choose_ability(dialog, "Cat's Landing")
    assert (dialog.go.text(), dialog.preview.figures["agility"].text()) == ("Learn for 20 XP", "4")
    click(dialog.go)
    assert (wandu(window).xp, wandu(window).agility) == (1, 4)
    assert "★ Cat's Landing" in texts(panel)


def test_only_the_gm_may_learn_what_is_barred(window, panel):
    for players in (True, False):
        window.seat.set_for_players(players)
        click(panel.learn)
        dialog = shown(window, LearnDialog)
        choose_ability(dialog, "Riposte")
        assert (dialog.fault.text(), dialog.go.isEnabled()) == ("Needs 10 more XP.", not players)
        dialog.reject() if players else click(dialog.go)
    assert wandu(window).abilities == ("riposte",)
