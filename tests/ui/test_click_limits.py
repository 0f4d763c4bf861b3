"""The most clicks that common jobs may take, counted in a window of 1366×768, in mid-fight."""

import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtTest import QTest

from tests.support.clocks.ford import GAMES, Ford
from tests.support.forms import named, shown
from tests.support.window import LEFT, click, click_token, drag, settle
from vtt.engine.commands.groups import AffectGroup
from vtt.engine.effects.creatures import NumberEffect
from vtt.model import Spot
from vtt.ui.forms.action_form import ActionForm
from vtt.ui.skysea.after_fight import AfterFightSheet

SHIFT = Qt.KeyboardModifier.ShiftModifier


class Clicks(QObject):
    """Counts the presses of a mouse button in any window. A drag is one."""

    def __init__(self):
        super().__init__()
        self.times = set()

    def eventFilter(self, watched, event):
        if event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick):
            self.times.add(event.timestamp())
        return False

    def __len__(self):
        return len(self.times)


@pytest.fixture
def clicks(qapp):
    counter = Clicks()
    qapp.installEventFilter(counter)
    yield counter
    qapp.removeEventFilter(counter)


def fight(table, game):
    """The ford's fight, with Ash wounded."""
    ford = Ford(game)
    ford.next_round()
    number = next(iter(ford.play.ruleset.effects.numbers))
    ford.do(AffectGroup(creatures=("ash",), effects=(NumberEffect(whom="cause", number=number, amount=-3),)))
    return ford, table(ford.document, (1366, 768))


@pytest.mark.parametrize("game", GAMES)
def test_a_wound_to_three_creatures(table, clicks, game):
    ford, window = fight(table, game)
    lives = {who: ford.life(who) for who in ("ash", "birch", "crow", "dock")}
    click_token(window, "crow")
    for who in ("dock", "birch"):
        QTest.mouseClick(window.map_view, LEFT, SHIFT, window.map_view.token_centre(who))
        settle()
    click(named(window, "−1 "))
    assert {who: life - ford.life(who) for who, life in lives.items()} == {"ash": 0, "birch": 1, "crow": 1, "dock": 1}
    assert len(clicks) == 4


@pytest.mark.parametrize("game", GAMES)
def test_moving_the_whole_party(table, clicks, game):
    ford = Ford(game)
    window = table(ford.document, (1366, 768))
    view, party = window.map_view, named(window, "The party")
    view.settle()
    drag(party, party.rect().center(), party.mapFromGlobal(view.mapToGlobal(view.spot_centre(Spot(span="hill")))))
    assert [ford.play.place(who).span for who in ("ash", "birch")] == ["hill", "hill"]
    assert (len(clicks), ford.document.undo_label) == (1, "Move the party")


def test_ending_the_fight_resting_and_awarding_xp(table, clicks):
    ford, window = fight(table, "skysea")
    life = ford.life("ash")
    click(named(window, "Rest…"))
    sheet = shown(window, AfterFightSheet)
    click(sheet.kind.buttons["rest"])
    click(named(sheet, "Worst setback: Ash"))
    click(sheet.go)
    assert ford.document.undo_label == "End the fight, rest and award XP" and ford.life("ash") > life
    assert [ford.play.creature(who).sheet.xp for who in ("ash", "birch")] == [2, 1]
    assert len(clicks) == 4 and not ford.play.ruleset.effects.round_number(ford.play)


def test_ending_a_conflict_recovering_and_awarding_ardor(table, clicks):
    ford, window = fight(table, "ardor")
    click(named(window, "End"))
    form = shown(window, ActionForm)
    click(form.inputs["award"])
    QTest.keyClick(form.inputs["award"], Qt.Key.Key_Up)
    click(form.go)
    ash = ford.play.creature("ash").sheet
    assert (ash.vigor, ash.ardor, ford.play.ruleset.effects.round_number(ford.play)) == (4, 4, 0)
    assert len(clicks) == 3
