"""The most clicks that common jobs may take, counted in a window of 1366×768, in mid-fight."""

import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from tests.support.clocks.ford import GAMES, Ford
from tests.support.forms import named, shown
from tests.support.random_play import start
from tests.support.window import LEFT, click, click_token, drag, entry, settle
from vtt.document import Document
from vtt.engine.commands.creatures import Place
from vtt.engine.commands.groups import AffectGroup
from vtt.engine.effects.creatures import NumberEffect
from vtt.model import Spot
from vtt.ui.forms.action_form import ActionForm
from vtt.ui.improvise.card import ImproviseCard
from vtt.ui.improvise.dialog import ImproviseDialog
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


def pick(*path):
    """Click through the open menu and its submenus."""
    menu = QApplication.activePopupWidget()
    for text in path:
        action = entry(menu, text)
        under = QMenu.menuInAction(action)
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        settle()
        # Qt opens a submenu a moment after the click.
        for _ in range(200):
            if under is None or under.isVisible():
                break
            QTest.qWait(10)
        menu = under


def face_to_face(table, game):
    """Ash beside Crow, with nobody selected."""
    ford = Ford(game)
    ford.put("crow", "bank")
    ford.next_round()
    window = table(ford.document, (1366, 768))
    window.seat.select(None)
    return ford, window


def arithmetic(ford):
    while ford.document.request:
        ford.document.answer(ford.document.request.default)
    return [line.text for each in ford.document.log() if each.event.dice for line in each.event.lines]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("added", ["", "+2", "an extra d8"])
def test_an_attack_and_what_is_added_to_it(table, clicks, game, added):
    ford, window = face_to_face(table, game)
    click_token(window, "ash")
    click_token(window, "crow")
    if added:
        click(named(window.action_bar, f"Give the next roll {added}"))
    click(window.action_bar.cards[0])
    assert len(clicks) == 3 + bool(added)
    lines = arithmetic(ford)
    assert lines and [line for line in lines if "GM gives" in line] == [f"The GM gives {added}"] * bool(added)
    assert not any(window.seat.adjustment)


def test_an_attack_at_a_gate(table, clicks):
    document = Document.in_memory(*start("skysea"))
    play = document.play()
    holder, gate = next((who, place) for who, place in play.scene.placements.items() if place.threshold)
    beyond = next(span for span in play.scene.spans_of(gate) if span != gate.span)
    foe = next(each.id for each in play.present() if each.side == "foes" and not play.place(each.id).height)
    document.do(Place(who=foe, to=Spot(span=beyond)))
    window = table(document, (1366, 768))
    window.seat.select(None)
    click_token(window, holder)
    click_token(window, foe)
    click(window.action_bar.cards[0])
    assert window.seat.open_rolls()[0].id == f"{holder}#1" and document.play().place(holder) == gate
    assert len(clicks) == 3


@pytest.mark.parametrize("game", GAMES)
def test_burning_for_two_rounds(table, clicks, game):
    _, window = face_to_face(table, game)
    view = window.map_view
    view.settle()
    at = view.token_centre("crow")
    QTest.mouseClick(view, Qt.MouseButton.RightButton, pos=at)
    if not QApplication.activePopupWidget():
        QApplication.sendEvent(view, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, view.mapToGlobal(at)))
    pick("Condition", "Burning, 2 rounds")
    assert [(each.label, each.rounds) for each in window.seat.summary("crow").badges] == [("Burning (2 rounds)", 2)]
    assert len(clicks) == 3


@pytest.mark.parametrize(("game", "way"), [("skysea", "Brace"), ("ardor", "Swim")])
def test_an_improvised_challenge_with_stakes_for_the_party(table, clicks, game, way):
    ford, window = face_to_face(table, game)
    window.seat.select("crow")
    ford.document.random.randint = lambda low, high: low
    lives = [ford.life(who) for who in ("ash", "birch", "crow")]
    click(window.parts.get(ImproviseCard))
    dialog = window.findChild(ImproviseDialog)
    for name in ("The party", way, "Hard", "Badly hurt"):
        click(named(dialog, name))
    click(dialog.go)
    assert [ford.life(who) for who in ("ash", "birch", "crow")] == [lives[0] - 2, lives[1] - 2, lives[2]]
    assert any(text.startswith(f"Challenge: {way}") for text in ford.log())
    assert len(clicks) == 6
