import pytest
from PySide6.QtCore import QPoint, Qt

from tests.support import tiny
from vtt.document import Document
from vtt.model import Player
from vtt.ui.dice import DiceTray, DiceView
from vtt.ui.seat import QtSeat

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def tray(qtbot):
    campaign = tiny.campaign()
    ash = campaign.creatures["ash"].but(player="ana")
    campaign = campaign.but(players={"ana": Player(id="ana", name="Ana")}, creatures={**campaign.creatures, "ash": ash})
    tray = DiceTray(QtSeat(Document.in_memory(campaign)))
    qtbot.addWidget(tray)
    tray.show()
    tray.set_open(True)
    return tray


def enter(qtbot, tray, text):
    tray.formula.clear()
    qtbot.keyClicks(tray.formula, text)
    qtbot.keyClick(tray.formula, Qt.Key.Key_Return)


def tick(qtbot, box):
    qtbot.mouseClick(box, LEFT, pos=QPoint(6, box.height() // 2))


def test_a_click_rolls_a_die_and_undo_takes_it_back(qtbot, tray):
    qtbot.mouseClick(tray.dice[20], LEFT)
    (die,) = tray.dice_view.roll.dice
    assert tray.seat._document.log()[-1].event.text == f"A roll of d20: {die.face}"
    tray.seat._document.undo()
    assert tray.dice_view.roll is None


def test_real_dice_are_asked_for_until_the_explosions_end(qtbot, tray):
    document = tray.seat._document
    tray.seat.select("ash")
    tick(qtbot, tray.real)
    assert (document.campaign.players["ana"].real_dice, document.campaign.gm_real_dice) == (True, False)
    enter(qtbot, tray, "{d8!,d6}kh leap")
    assert [die.sides for die in document.request.dice] == [8, 6]
    document.answer((8, 3))
    document.answer((2,))
    assert tray.dice_view.roll.text == "Ash rolls {d8!,d6}kh (leap): 10"
    assert [(die.face, die.kept) for die in tray.dice_view.roll.dice] == [(8, True), (2, True), (3, False)]


def test_typing_shows_the_reading_and_the_chart(qtbot, tray):
    qtbot.keyClicks(tray.formula, "{d8,d6}kh")
    qtbot.waitUntil(tray.chart.isVisible)
    assert tray.dice_view.accessibleDescription() == "higher of d8, d6: mean 5.2"
    assert tray.chart.bars[-1] == (range(8, 9), 1 / 8)


def test_an_error_selects_its_place_and_rolls_nothing(qtbot, tray):
    enter(qtbot, tray, "2d6 + ?")
    assert tray.formula.selectedText() == "?"
    assert tray.dice_view.accessibleDescription().startswith("At character 7")
    assert tray.seat._document.log() == []


def test_dice_build_a_formula_and_up_recalls_one(qtbot, tray):
    enter(qtbot, tray, "d4+1")
    for sides in (6, 6, 8):
        tray.dice[sides].added.emit(sides)
    assert tray.formula.text() == "2d6+d8"
    qtbot.keyClick(tray.formula, Qt.Key.Key_Up)
    assert tray.formula.text() == "d4+1"


def test_a_private_roll_never_reaches_the_players(qtbot, tray):
    theirs = DiceView(QtSeat(tray.seat._document, for_players=True))
    qtbot.addWidget(theirs)
    enter(qtbot, tray, "40dF")
    tick(qtbot, tray.private)
    before = theirs.grab().toImage()
    enter(qtbot, tray, "d20")
    assert (len(tray.dice_view.roll.dice), len(theirs.roll.dice)) == (1, 40)
    assert theirs.grab().toImage() == before
