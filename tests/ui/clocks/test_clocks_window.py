"""Writing clocks and triggers in the window, and what the GM and the players then see."""

import pytest
from PySide6.QtWidgets import QMenu, QPushButton

from tests.support.clocks.ford import GAMES, Ford
from tests.support.window import choose, click, entry, offer, settle
from vtt.engine.commands.clocks import SetOff
from vtt.engine.effects.creatures import MoveEffect
from vtt.engine.effects.table import NoteEffect
from vtt.mapping.selection import Selection
from vtt.ui.clocks.dialogs import ClockDialog, TriggerDialog
from vtt.ui.clocks.start import ClockControls
from vtt.ui.journal.panel import Journal
from vtt.ui.players.screen_controls import ScreenControls


def named(widget, text):
    return next(each for each in widget.findChildren(QPushButton) if each.text() == text and each.isVisible())


@pytest.mark.parametrize("game", GAMES)
def test_a_trap_is_armed_from_a_spans_menu_in_four_clicks(table, game):
    ford = Ford(game)
    window = table(ford.document, (1366, 768))
    window.menus.fill_for_ground(menu := QMenu(window), Selection.of("spans", "ford"))
    entry(menu, "Add a trigger").trigger()
    settle()
    dialog = window.findChild(TriggerDialog)
    assert not dialog.go.isEnabled()
    click(dialog.presets["Trap"])
    click(dialog.go)
    assert [badge.label for badge in window.map_view.state.board.span_badges["ford"]] == ["Trigger: Trap"]
    ford.put("ash", "ford")
    settle()
    click(offer(window, "Later"))
    click(window.parts.get(ClockControls).waiting)
    panel = window.docks.show("clocks")
    settle()
    click(named(panel, "Now"))
    assert any(text.startswith("Challenge") for text in ford.log())


@pytest.mark.parametrize("game", GAMES)
def test_every_effect_can_be_added_and_comes_back_for_editing(table, game):
    ford = Ford(game)
    ford.wind()
    window = table(ford.document)
    entry(window.menus.for_creature("crow"), "Notes", "Add a trigger").trigger()
    dialog = window.findChild(TriggerDialog)
    for action in dialog.effects.menu.actions():
        action.trigger()
    settle()
    assert dialog.fault.text() == "Give or take a possession: Say what the party gains or loses."
    loss, condition = dialog.effects.cards[:2]
    next(card for card in dialog.effects.cards[2:] if {"count", "name"} <= card.inputs.keys()).inputs["name"].setText(
        "Rope"
    )
    condition.inputs["condition"].setCurrentText("Burning")
    loss.inputs["whom"].setCurrentText("Those in a span")
    loss.inputs["span"].setCurrentText("Ford")
    written = dialog.effects.value()
    click(dialog.go)
    (trigger,) = ford.play.scene.triggers.values()
    assert (trigger.when, trigger.creature, trigger.effects) == ("drops", "crow", written)
    assert (written[0].whom, written[0].span, written[1].condition) == ("span", "ford", "burning")
    assert TriggerDialog(window.seat, window, ("scenes", "ford", "triggers", trigger.id)).record() == trigger


def test_dials_tick_and_secrets_stay_with_the_gm(table):
    ford = Ford()
    ford.wind(name="Doom", secret=True)
    ford.arm(MoveEffect(to="hill"), when="enters", span="ford")
    window = table(ford.document)
    choose(window, "Scene", "New clock")
    dialog = window.findChild(ClockDialog)
    dialog.form.inputs["name"].setText("Tide")
    click(dialog.go)
    dials, controls = window.parts.get(ClockControls).dials, window.parts.get(ScreenControls)
    click(dials.dials["scenes", "ford", "clocks", "tide"])
    controls.open(None)
    choose(window, "Table", "Table-safe view")
    for shown in (dials, controls.screen.clocks):
        assert [dial.accessibleName() for dial in shown.dials.values()] == ["Tide: 1 of 4"]
    assert not window.map_view.state.board.span_badges
    ford.put("ash", "ford")
    assert window.strip.isHidden() and "trigger" in window.banners.shown
    choose(window, "Table", "Table-safe view")
    assert not window.strip.isHidden() and "trigger" not in window.banners.shown


def test_a_note_opens_for_the_gm_or_on_the_players_screen(table):
    ford = Ford()
    window, now = table(ford.document), SetOff(key=("scenes", "ford", "triggers", "t"))
    window.parts.get(ScreenControls).open(None)
    ford.arm(NoteEffect(note="omen"))
    ford.do(now)
    assert window.parts.get(Journal).page.note_id == "omen" and window.seat.screen.handout is None
    ford.arm(NoteEffect(note="omen", to_players=True))
    ford.do(now)
    assert window.seat.screen.handout == "omen"
