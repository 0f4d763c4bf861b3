"""The sample's harbor fight, played with the mouse and the keyboard. Real dice make it repeatable."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.support.forms import pick, shown
from tests.support.window import click, click_token, close_all, drag, entry, offer, press, settle, take_action
from vtt.engine import Choose, Roll
from vtt.model import Spot
from vtt.ui.files.start import starting_document
from vtt.ui.forms.action_form import ActionForm


def roll(window, *faces):
    for typed in faces:
        assert isinstance(window.document.request, Roll), window.strip.question.text()
        QTest.keyClicks(window.focusWidget(), typed)
        settle()


def act(window, who, target, label):
    """Creature, target, action: three clicks."""
    click_token(window, who)
    click_token(window, target)
    assert (window.seat.selected, window.seat.target) == (who, target)
    take_action(window, next(each.id for each in window.action_bar.offered if each.label.startswith(label)))


def take(window, title):
    click(next(button for button in window.strip.buttons if button.title.startswith(title)))


def pass_all(window):
    while isinstance(window.document.request, Choose):
        press(window, Qt.Key.Key_Return)


def move(window, who, to):
    view = window.map_view
    view.settle()
    drag(view, view.token_centre(who), view.spot_centre(to))


def sheet(window, who):
    return window.seat.play.creature(who).sheet


def told(window):
    return [line for event in window.log.events() for line in (event.text, *(each.text for each in event.lines))]


def test_the_first_fight(table):
    window = table(starting_document(None), size=(1920, 1080))
    click(window.tray.unfold)
    click(window.tray.real, QPoint(8, 8))
    click(window.tracker.advance)
    roll(window, "4", "8", "8")
    entry(offer(window, "Chom: Act first").menu(), "Pay 1 Guard").trigger()
    assert sorted(window.seat.round.waiting) == ["chom", "matreyu", "wandu"]

    # A reposition, and an attack that is countered.
    guard = sheet(window, "chom").guard
    move(window, "chom", Spot(span="market"))
    assert (window.seat.play.place("chom").span, sheet(window, "chom").guard) == ("market", guard - 1)
    click_token(window, "girtablin")
    # With the shield: a spear's miss is a Thrust, and can't be countered.
    click(window.action_bar.cards[0].options)
    form = shown(window, ActionForm)
    pick(form.inputs["using"], "Heavy shield")
    click(form.go)
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    roll(window, "1")
    take(window, "Girtablin: Counter")
    pass_all(window)
    assert window.strip.question.text().startswith("Girtablin (GM) rolls")
    roll(window, "5")
    pass_all(window)
    assert sheet(window, "chom").guard < guard - 1

    # A shot from high ground takes the higher of two dice.
    kulu = sheet(window, "kulu")
    act(window, "wandu", "kulu", "Sling")
    roll(window, "1 8")
    pass_all(window)
    lost = 8 - 2 - kulu.guard
    assert f"6 − Guard {kulu.guard} − Armor 0 = {lost} Life" in told(window)
    assert sheet(window, "kulu").life == kulu.life - lost < kulu.life

    # The others let their turns go by; then a jump attack off the tower.
    while "wandu" not in window.seat.round.waiting:
        click(window.tracker.advance)
    before = window.document.campaign
    act(window, "wandu", "girtablin", "Jump attack")
    roll(window, "6")
    pass_all(window)
    assert window.seat.play.place("wandu").height == 0
    assert sheet(window, "girtablin").life < before.creatures["girtablin"].sheet.life

    press(window, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert window.document.campaign == before

    # She steps off it instead.
    wandu = sheet(window, "wandu")
    move(window, "wandu", Spot(span="market"))
    pass_all(window)
    assert (sheet(window, "wandu").life, sheet(window, "wandu").guard) == (wandu.life - 2, wandu.guard - 2)
    assert any(event.kind == "fall" for event in window.log.events())

    campaign, log, undo = window.document.campaign, told(window), window.history.undo.text()
    close_all()
    window = table(starting_document(None))
    assert (window.document.campaign, told(window), window.history.undo.text()) == (campaign, log, undo)
    click(window.top_bar.undo)
    assert window.document.campaign == before
