import pytest
from PySide6.QtWidgets import QApplication

from tests.support.clocks.ford import GAMES, Ford
from tests.support.forms import texts
from tests.support.window import choose, entry, settle
from vtt.engine.commands.groups import AffectGroup
from vtt.engine.effects.creatures import NumberEffect

pytestmark = pytest.mark.parametrize("game", GAMES)


def menu_of_first_entry(window):
    log = window.log.list
    log.scrollToTop()
    log.customContextMenuRequested.emit(log.visualRect(log.model().index(0)).center())
    settle()
    return QApplication.activePopupWidget()


def test_an_entrys_menu_mends_its_step_and_then_says_why_not(table, game):
    ford = Ford(game)
    life, number = ford.life("ash"), next(iter(ford.play.ruleset.effects.numbers))
    ford.do(AffectGroup(creatures=("ash",), effects=(NumberEffect(whom="cause", number=number),)))
    ford.put("ash", "hill")
    window = table(ford.document)
    window.log.entry_clicked.emit(ford.document.log()[0].step)
    menu = menu_of_first_entry(window)
    assert texts(menu) == [f"Ash: {number.title()} {life - 1} → {life}"]
    entry(menu, "Take back").trigger()
    assert (ford.life("ash"), ford.play.place("ash").span) == (life, "hill")
    assert texts(menu_of_first_entry(window)) == ["That step has been mended already."]


def test_the_roster_brings_a_deleted_hero_back(table, game):
    ford = Ford(game)
    window, ash = table(ford.document), ford.play.creature("ash")
    entry(window.menus.for_creature("ash"), "Delete from").trigger()
    assert "ash" not in ford.play.campaign.creatures
    choose(window, "Table", "Roster", "Bring back Ash")
    assert ford.play.creature("ash") == ash and "ash" in ford.play.scene.placements
