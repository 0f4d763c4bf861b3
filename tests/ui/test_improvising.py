"""Improvise, conditions of the GM's own, and adding to an open roll, in the window."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.support.clocks.ford import GAMES, Ford
from tests.support.forms import named
from tests.support.window import click, entry, settle
from vtt.engine.commands.improvise import usual_stakes
from vtt.engine.conditions.known import known_conditions
from vtt.seats import SHARED_SCREEN, Seat
from vtt.ui.improvise.card import ImproviseCard
from vtt.ui.improvise.condition_dialog import ConditionDialog
from vtt.ui.improvise.dialog import ImproviseDialog
from vtt.ui.skysea.library.editor import EntryEditor
from vtt.ui.skysea.library_source import LibrarySource


def pick(opener, *path):
    click(opener)
    menu = QApplication.activePopupWidget()
    entry(menu, *path).trigger()
    settle()


@pytest.mark.parametrize("game", GAMES)
def test_a_challenge_is_made_up_added_to_kept_and_run_again(table, game):
    ford = Ford(game)
    ford.document.random.randint = lambda low, high: low
    window = table(ford.document, (1366, 768))
    card = window.parts.get(ImproviseCard)
    window.seat.select(None)
    click(card)
    dialog = window.findChild(ImproviseDialog)
    assert list(dialog.odds) == ["ash", "birch"]
    dialog.form.inputs["text"].setText("Smoke {0}")
    click(named(dialog, "Burning"))
    click(dialog.go)
    assert all(ford.play.creature(who).active_conditions for who in ("ash", "birch"))
    pick(card.in_log, "Ash's roll", "An extra d4")
    for _ in range(2):
        pick(card.in_log, "Ash's roll", "+3")
    assert [who for who in ("ash", "birch") if ford.play.creature(who).active_conditions] == ["birch"]

    pick(card.opener, "Keep “Smoke")
    assert not any("smoke" in key for key in Seat(ford.document, SHARED_SCREEN).play.campaign.library)
    if game == "skysea":
        kept = ford.play.campaign.library["challenges.smoke-0"].content
        editor = EntryEditor(window.parts.get(LibrarySource), kept, window, new=False)
        assert editor.content() == kept
        editor.deleteLater()
    window.seat.select("ash")
    pick(card.opener, "Smoke")
    dialog = window.findChild(ImproviseDialog)
    assert dialog.challenge.failure == usual_stakes(ford.play, dialog.challenge)["Burning"]["failure"]
    click(dialog.go)
    assert ford.play.creature("ash").active_conditions
    window.seat.set_for_players(True)
    assert not any(each.isVisible() for each in (card, card.next_roll, card.in_log))


@pytest.mark.parametrize("game", GAMES)
def test_against_a_creature_and_a_condition_of_the_gms_own(table, game):
    ford = Ford(game)
    ford.document.random.randint = lambda low, high: high
    window, life = table(ford.document, (1366, 768)), ford.life("crow")
    window.seat.select("ash", "crow")
    click(window.parts.get(ImproviseCard))
    dialog = window.findChild(ImproviseDialog)
    click(named(dialog, "Hurt them"))
    click(dialog.go)
    if game == "ardor":
        assert window.parts.get(ImproviseCard).in_strip.isVisible()
        window.strip.enter()
    assert ford.life("crow") == life - 1

    entry(window.menus.for_creature("ash"), "Condition", "Another length").trigger()
    dialog = window.findChild(ConditionDialog)
    assert not dialog.go.isEnabled()
    dialog.name.setText("Soaked")
    dialog.modifier.setValue(-1)
    for chip in (dialog.icons.buttons["drop"], dialog.until.buttons["rested"], dialog.go):
        click(chip)
    entry(window.menus.for_creature("birch"), "Condition", "Soaked, until rested").trigger()
    (badge,) = window.seat.summary("birch").badges
    assert (badge.label, badge.tip, badge.art) == ("Soaked (until rested)", "−1 to rolls", "condition-drop")
    entry(window.menus.for_creature("birch"), "Condition", "Change Soaked").trigger()
    click(window.findChild(ConditionDialog).forget)
    assert "soaked" not in known_conditions(ford.play)
