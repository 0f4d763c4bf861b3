"""The shared panels, on a game that is neither of the two that ship."""

import pytest
from PySide6 import QtGui
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLabel

from tests.support import tiny
from tests.support.window import card, choose, click, click_token, entry, press, settle
from vtt.document import Document
from vtt.engine.commands.creatures import Edit, Place
from vtt.model import Spot
from vtt.ui import theme
from vtt.ui.panels.details import DetailsDialog
from vtt.ui.panels.portrait import whereabouts
from vtt.ui.players.roster import PlayersDialog
from vtt.ui.shell.palette import Palette


@pytest.fixture
def window(table):
    return table(Document.in_memory(tiny.campaign().but(gm_real_dice=True)))


def pluck(window, who):
    return window.document.campaign.creatures[who].sheet.pluck


def jab(window):
    click_token(window, "ash")
    click_token(window, "birch")
    click(card(window, "jab"))


def test_an_attack_is_three_clicks_and_real_dice_are_typed(window):
    jab(window)
    assert window.strip.question.text() == "Ash rolls d6 to jab Birch"
    QTest.keyClicks(window.strip.faces, "7")
    assert window.strip.waiting.text() == "A d6 has no face 7."
    QTest.keyClicks(window.strip.faces, "5")
    assert pluck(window, "birch") == 2
    assert window.log.events()[-1].text == "Ash jabs Birch"
    assert window.history.undo.text() == "Undo: Ash jabs"
    click(window.top_bar.undo)
    assert pluck(window, "birch") == 3


def test_the_strip_names_who_it_waits_for_and_enter_passes(window):
    jab(window)
    QTest.keyClicks(window.strip.faces, "1")
    settle()
    assert window.tracker.subtitle.text() == "Waiting for Birch (GM)"
    press(window, Qt.Key.Key_Return)
    assert not window.document.pending and window.action_bar.isVisible()


def test_number_keys_take_actions_and_reactions(window):
    window.seat.select("ash", "birch")
    press(window, Qt.Key.Key_1)
    press(window, Qt.Key.Key_2)
    press(window, Qt.Key.Key_1)
    press(window, Qt.Key.Key_6)
    assert pluck(window, "ash") == 2


def test_a_late_offer_reopens_the_roll_with_the_same_dice(window):
    entry(window.menus.for_creature("birch"), "Standing orders", "Riposte", "Never").trigger()
    jab(window)
    QTest.keyClicks(window.strip.faces, "2")
    settle()
    assert pluck(window, "birch") == 3 and not window.document.pending
    click(window.log.late.itemAt(0).widget())
    entry(window.log.findChildren(type(window.menus.named["File"]))[-1], "Ash: Luck").trigger()
    assert pluck(window, "birch") == 2


def test_a_barred_action_says_why_and_the_gm_can_allow_it(window):
    window.seat.do(Place(who="ash", to=Spot(span="hall")))
    jab(window)
    assert card(window, "jab").accessibleDescription() == window.toast.text.text() == "Too far away."
    click(window.toast.allow)
    assert window.document.pending


def test_sides_status_and_free_text(window):
    entry(window.menus.for_creature("birch"), "Side", "Allies").trigger()
    entry(window.menus.for_creature("birch"), "Side", "Surrendered").trigger()
    window.seat.select("birch")
    click(window.character.details)
    dialog = window.findChild(DetailsDialog)
    dialog.conditions.setPlainText("Soaked\n\n<b>Cursed</b>")
    click(next(b for b in dialog.findChildren(QAbstractButton) if b.text() == "Save"))
    assert window.seat.play.creature("birch").side == "allies"
    assert [badge.label for badge in window.seat.summary("birch").badges] == ["Surrendered", "Soaked", "<b>Cursed</b>"]


def test_no_label_takes_a_name_for_markup(window):
    name = '<img src="x"><b>A & B</b>'
    window.seat.do(Edit(key=("creatures", "ash"), values={"name": name}, title="Rename"))
    jab(window)
    showing = [label for label in window.findChildren(QLabel) if name in label.text()]
    assert showing and all(label.textFormat() == Qt.TextFormat.PlainText for label in showing)
    assert not any(QtGui.Qt.mightBeRichText(label.toolTip()) for label in showing)


def test_players_own_heroes_and_dice(window):
    choose(window, "Table", "Players…")
    dialog = window.findChild(PlayersDialog)
    click(dialog.add)
    QTest.keyClicks(dialog.players.rows[0].name, "Left seat")
    dialog.players.rows[0].real_dice.setChecked(True)
    dialog.gm_dice.setChecked(False)
    click(dialog.save)
    jab(window)
    assert window.strip.question.text() == "Ash (Left seat) rolls d6 to jab Birch"


def test_the_palette_runs_what_is_typed(window):
    choose(window, "Help", "Command palette")
    palette = window.findChild(Palette)
    QTest.keyClicks(palette.search, "sel bir")
    for key in (Qt.Key.Key_Up, Qt.Key.Key_PageDown, Qt.Key.Key_Down):
        QTest.keyClick(palette.search, key)
    QTest.keyClick(palette.search, Qt.Key.Key_Return)
    assert window.seat.selected == "birch"


def test_a_new_theme_keeps_the_table_as_it_was(window):
    jab(window)
    document, shown = window.document, type(window).shown
    choose(window, "View", "Theme", "Light")
    (fresh,) = shown
    assert theme.colour("ink").lightness() < 100
    assert fresh.document is document and fresh.seat.selected == "ash" and fresh.strip.isVisible()


def test_an_unseen_foe_who_joins_the_party_is_no_longer_called_unseen(window):
    seat = window.seat
    seat.do(Edit(key=("scenes", seat.play.scene_id, "placements", "birch"), values={"unseen": True}, title="Stage"))
    assert whereabouts(seat, "birch").startswith("Unseen")
    seat.do(Edit(key=("creatures", "birch"), values={"side": "allies"}, title="Join"))
    assert "Unseen" not in whereabouts(seat, "birch")


@pytest.mark.parametrize("name", ["Ash", "Sharp-eyed wall sentry", "Sharp-eyed sentry of the gate"])
def test_a_long_name_fits_at_the_head_of_the_sheet(window, name):
    who = next(iter(window.seat.play.scene.placements))
    window.seat.do(Edit(key=("creatures", who), values={"name": name}, title="Rename"))
    window.seat.select(who)
    settle()
    box = window.character.name
    assert box.fontMetrics().horizontalAdvance(name) <= box.width() - theme.px(8)
    assert (box.font().pixelSize() == theme.px(20)) == (name == "Ash")
