"""The tracker, the cards, the strip and the log in play, in both games."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest

from tests.support.looks.mid_fight import crowded, mid_fight, pass_all
from tests.support.random_play import start
from tests.support.window import card, choose, click, press, settle
from vtt.document import Document
from vtt.engine.commands.autopilot import PlayRound
from vtt.engine.commands.creatures import Place
from vtt.model import Scene, Spot
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.character.edits import EditSheet
from vtt.rules.skysea.combat.rounds import EndRound
from vtt.rules.skysea.combat.strike_first import StrikeFirst
from vtt.ui.journal.reader import _backing

GAMES = ("skysea", "ardor")


@pytest.fixture
def harbor(table):
    return table(Document.in_memory(*start("skysea")), size=(1366, 768))


@pytest.mark.parametrize("game", GAMES)
def test_looking_is_not_targeting_and_esc_steps_back_from_anywhere(table, game):
    window = table(crowded(game), size=(1366, 768))
    seat, (hero, button) = window.seat, next(iter(window.tracker.heroes.buttons.items()))
    foe, token = next(iter(window.tracker.others.buttons.items()))
    click(token)
    window.character.scroller.verticalScrollBar().setValue(30)
    click(button)
    assert (seat.selected, seat.target, window.character.name.text()) == (hero, None, seat.play.name(hero))
    assert window.character.scroller.verticalScrollBar().value() == 0
    seat.aim(foe)
    assert window.character.target.accessibleName().startswith(f"Target: {seat.play.name(foe)}")
    for focus, left in ((window.log.list, hero), (window.character.name, None)):
        focus.setFocus()
        press(window, Qt.Key.Key_Escape)
        assert (seat.selected, seat.target) == (left, None)


@pytest.mark.parametrize("game", GAMES)
def test_heroes_with_no_map_are_in_view_and_their_sheets_open(table, game):
    campaign, _ = start(game)
    heroes = {who: each for who, each in campaign.creatures.items() if each.side == "heroes"}
    window = table(Document.in_memory(campaign.but(scenes={"bare": Scene(id="bare")}, creatures=heroes), "bare"))
    assert list(window.tracker.heroes.buttons) == list(heroes)
    who, button = next(iter(window.tracker.heroes.buttons.items()))
    click(button)
    life = window.seat.summary(who).life
    pips = window.character.scroller.widget().findChild(type(next(iter(window.character._sheet.pips.values()))))
    click(pips, pips.centre(1))
    assert life.value > window.seat.summary(who).life.value == 1
    assert window.character.name.text() == heroes[who].name


@pytest.mark.parametrize("game", GAMES)
def test_each_card_always_holds_its_own_kind(table, game):
    window = table(mid_fight(game))
    *cards, last = window.action_bar.cards
    for who in list(window.seat.play.scene.placements)[:6]:
        window.seat.select(who)
        assert cards[0].action is None or cards[0].action.card == "Attack"
        assert all(each.card == one.kind for one in cards for each in one.rest)
        assert last.rest == window.action_bar.offered


def test_the_holder_of_a_gate_is_not_led_out_of_it(harbor):
    harbor.seat.do(StrikeFirst(how="heroes"))
    for foe in (None, *(each.id for each in harbor.seat.play.present() if each.side == "foes")):
        harbor.seat.select("chom", foe)
        assert harbor.action_bar.cards[0].action.id == "melee"


def test_out_of_reach_the_attack_card_moves_and_attacks_and_then_the_next_is_selected(harbor):
    seat = harbor.seat
    seat.do(Place(who="chom", to=Spot(span="wood")))
    seat.do(Place(who="girtablin", to=Spot(span="market")))
    seat.do(StrikeFirst(how="heroes"))
    seat.select("chom", "girtablin")
    before = seat.play.campaign
    assert card(harbor, "close-in") is harbor.action_bar.cards[0]
    press(harbor, Qt.Key.Key_1)
    pass_all(harbor.document)
    assert seat.play.place("chom").span == "market" and "chom" in seat.round.acted
    assert any(event.text.startswith("Chom attacks Girtablin") for event in harbor.log.events())
    assert seat.selected == seat.round.waiting[0]
    harbor.document.undo()
    assert seat.play.campaign == before


def test_the_strip_follows_the_pair_and_takes_not_this_round_for_an_answer(harbor):
    seat, strip = harbor.seat, harbor.strip

    def attack(target):
        seat.do(TakeAction(who="kulu", action="melee", target=target), waive=True)
        return [offer.offer for offer in seat.prompt.offers] if seat.prompt else []

    seat.do(EditSheet(who="wandu", values={"max_life": 99, "life": 99}))
    seat.do(StrikeFirst(how="foes"))
    assert "one-step-ahead" not in attack("chom")
    pass_all(harbor.document)
    seat.select("spitter", "matreyu")
    assert attack("wandu") == ["one-step-ahead"]
    assert (seat.selected, seat.target) == ("kulu", "wandu")
    assert strip.default.property("role") != "primary" and "lower of two dice" in strip.buttons[0].does
    click(strip.not_this_round)
    pass_all(harbor.document)
    assert "one-step-ahead" not in attack("wandu")
    pass_all(harbor.document)
    seat.do(EndRound())
    pass_all(harbor.document)
    assert attack("wandu") == ["one-step-ahead"]


def test_a_round_on_autopilot_is_one_entry_that_opens(harbor):
    harbor.seat.do(StrikeFirst(how="foes"))
    harbor.seat.do(PlayRound())
    pass_all(harbor.document)
    view = harbor.log.list
    model = view.model()
    closed = [row.event.text for row in model.rows]
    assert closed[-3:] == ["Round 1: the foes", "The foes' round", "Round 2: the heroes"]
    settle()
    click(view.viewport(), view.visualRect(model.index(len(closed) - 2)).center())
    assert len(model.rows) > len(closed) + 3 and harbor.seat.past is None
    tallest = max(view.visualRect(model.index(number)).height() for number in range(len(model.rows)))
    assert view.viewport().height() >= 6 * tallest


def test_the_tray_is_one_row_until_used_and_its_dice_hold_still(harbor):
    die = harbor.tray.dice[6]
    at = die.mapToGlobal(die.rect().center())
    assert harbor.tray.height() < 50
    QTest.mouseClick(die, Qt.MouseButton.LeftButton)
    settle()
    assert harbor.tray.formula.isVisible() and die.mapToGlobal(die.rect().center()) == at


def test_players_see_no_bright_button_that_is_the_gms(harbor):
    choose(harbor, "Table", "Table-safe view")
    assert not harbor.tracker.advance.isVisible()


@pytest.mark.parametrize("ink", ["black", "white"])
def test_a_handout_with_a_clear_ground_is_backed_by_the_opposite_of_its_ink(ink):
    image = QImage(8, 8, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    image.setPixelColor(3, 3, QColor(ink))
    assert abs(_backing(image).lightness() - QColor(ink).lightness()) > 200
