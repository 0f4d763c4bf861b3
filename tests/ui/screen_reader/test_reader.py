"""What a screen reader finds in Qt's accessible tree, and what it is told."""

import re
from collections import namedtuple

import pytest
import shiboken6
from PySide6 import QtGui
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog

from tests.support.looks.mid_fight import crowded, mid_fight
from tests.support.window import press, settle
from tests.ui.players.test_secrets import with_secrets
from vtt.engine.commands.autopilot import PlayRound
from vtt.engine.events import Event
from vtt.rules.skysea.combat.strike_first import StrikeFirst
from vtt.seats import ChangeSet
from vtt.ui.bindings import TABLE_SAFE
from vtt.ui.players.screen_controls import ScreenControls
from vtt.ui.screen_reader.stand_ins import StandIns
from vtt.ui.screen_reader.start import ReaderWatch
from vtt.ui.shell.palette import menu_entries
from vtt.ui.widgets import tip
from vtt.ui.widgets.keys import key_name

Key, Text = Qt.Key, QAccessible.Text
Node = namedtuple("Node", "name about box role")
MARKUP = re.compile(r"</?(qt|br|p|b|html)\b|&(amp|lt|quot|#x27);")


@pytest.fixture
def heard(monkeypatch):
    """A reader is at work, and this is what it has been told to say."""
    said = []
    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda event: said.append(event.message()))
    return said


def catch_up(window):
    """Don't wait for the timers."""
    settle()
    window.parts.get(ReaderWatch).timer.timeout.emit()
    window.map_view.settle()
    settle()
    for each in QApplication.allWidgets():
        while isinstance(each, StandIns) and each.timer.isActive():
            each.timer.stop()
            each.timer.timeout.emit()


def walk(widget):
    """All that is in the tree, as plain values."""
    nodes = [QAccessible.queryAccessibleInterface(widget)]
    for node in nodes:
        nodes += filter(None, map(node.child, range(node.childCount())))
    found = [Node(node.text(Text.Name), node.text(Text.Description), node.rect(), node.role()) for node in nodes]
    # PySide6 never hears that Qt has deleted one, and would take the next object at its address for it.
    for node in nodes:
        shiboken6.invalidate(node)
    return found


def texts(widget):
    return [text for node in walk(widget) for text in (node.name, node.about)]


def on(view):
    """The things on a map, by the first words of their names."""
    return {node.name.split(",")[0].rstrip("."): node for node in walk(view.findChild(StandIns))[1:]}


def test_nothing_is_made_without_a_reader(table):
    window = table(crowded("ardor"))
    catch_up(window)
    assert not window.findChildren(StandIns) and window.parts.get(ReaderWatch).timer.isActive()


def test_tokens_spans_and_islands_are_children_with_names_states_and_places(table, heard):
    window = table(crowded("skysea"))
    seat, view = window.seat, window.map_view
    if not window.side_view.isVisible():
        window.parts.call("map.side.fold:SideFold.toggle")
    settle()
    view.settle()
    before = view.grab().toImage()
    catch_up(window)
    assert view.grab().toImage() == before
    things = on(view)
    assert {each.name for each in seat.play.present()} <= things.keys()
    assert things["Wandu"].name == "Wandu, hero, On Watchtower at height 2."
    assert "Life 4/4" in things["Wandu"].about
    assert re.match(r"Here: .*Wandu.* Terrain: .*Watchtower.* Next to: ", things["Market"].about)
    view.zoom(1.3)
    assert things["Wandu"].role == QAccessible.Role.Button and things["Wandu"] in walk(view)
    next(each for each in view.findChildren(QAbstractButton) if each.accessibleName() == things["Wandu"].name).click()
    catch_up(window)
    assert seat.selected == "wandu" and "selected" in on(view)["Wandu"].name
    for each in (view, window.side_view):
        assert on(each)["Wandu"].box.contains(each.mapToGlobal(each.token_centre("wandu")))
    seat.set_in_realm(True)
    catch_up(window)
    realm = window.parts.part("realm.page:RealmPage").view
    assert on(view) == {} and len(on(realm)) == len(realm.chart.islands) > 0
    press(window, Key.Key_Right)
    assert realm.chart.islands[realm.chosen].island.title in heard[-1]


def test_selecting_moving_results_and_questions_are_announced(table, heard):
    window = table(crowded("skysea"))
    seat = window.seat
    catch_up(window)
    assert heard == []
    press(window, Key.Key_N)
    name = seat.play.name(seat.selected)
    assert len(heard) == 1 and heard[0].startswith(f"{name}, hero, selected") and "Life" in heard[0]
    press(window, Key.Key_T)
    assert heard[-1].startswith(f"{seat.play.name(seat.target)}, foe, target")
    press(window, Key.Key_W)
    assert "Arrows choose the place" in heard[-1]
    for key in (Key.Key_Left, Key.Key_Right, Key.Key_Right):
        press(window, key)
    spot = window.map_view.token_move.spot
    assert (
        seat.play.scene.features.get(spot.feature or spot.threshold) or seat.play.scene.spans[spot.span]
    ).name in heard[-1]
    press(window, Key.Key_Escape)
    seat.do(StrikeFirst(how="foes"))
    events = []
    seat.changed.connect(lambda change: events.extend(change.events))
    seat.do(PlayRound())
    settle()
    assert events[-1].text.split(" · ")[0] in heard[-1]
    assert seat.prompt.question in heard[-1] and f"1: {seat.prompt.offers[0].title}" in heard[-1]
    seat.changed.emit(ChangeSet(events=(Event(text="A rock hits Wandu", losses=(("wandu", "−2 Life"),)),)))
    settle()
    assert "A rock hits Wandu. Wandu: −2 Life." in heard[-1]
    assert not re.search("[▲▼·]", "".join(heard))


@pytest.mark.parametrize("game", ["skysea", "ardor"])
def test_the_players_hear_no_secret(table, heard, game):
    window = table(with_secrets(game, 1))
    controls = window.findChild(ScreenControls)
    catch_up(window)
    controls.open(None)
    window.seat.select("cobalt-spy-1")
    catch_up(window)
    assert "unseen by the players" in heard[-1] and {"Cobalt vault", "Cobalt spy 1"} <= on(window.map_view).keys()
    assert len(on(controls.screen.map_view)) > 5 and "Cobalt" not in str(texts(controls.screen))
    heard.clear()
    window.seat.say("Cobalt did it")
    window.menus.actions["table-safe"].trigger()
    assert "Cobalt" not in str(texts(window.map_view.findChild(StandIns)))
    catch_up(window)
    assert on(window.map_view).keys() == on(controls.screen.map_view).keys()
    window.seat.set_in_realm(True)
    catch_up(window)
    found = [text for each in window.findChildren(StandIns) for text in texts(each)]
    assert "table-safe view" in heard[0] and "Cobalt" not in str([heard, found])


@pytest.mark.parametrize("game", ["skysea", "ardor"])
def test_no_markup_reaches_a_reader(table, game):
    window = table(mid_fight(game))
    window.seat.select(next(each.id for each in window.seat.play.present() if each.in_party))
    for name in window.docks.panels:
        window.docks.show(name)
    window.findChild(ScreenControls).open(None)
    found = texts(window) + texts(window.findChild(ScreenControls).screen)
    found += texts(window.menus.for_creature(window.seat.selected))
    for entry in list(menu_entries(window.menuBar().actions())):
        if entry.title.endswith(("Full sheet…", "Improvise…", "New hero…", "New clock…")):
            entry.run()
            dialog = next(each for each in window.findChildren(QDialog) if each.isVisible())
            found += texts(dialog)
            dialog.reject()
    assert any(f"secrets on this screen ({key_name(TABLE_SAFE)})" in text for text in found) and len(found) > 1000
    assert [text for text in found if MARKUP.search(text)] == []


@pytest.mark.parametrize("text", ["<b>Bo</b> & co", "<qt>", "<?xml?><p>", "a &lt; b", "<!DOCTYPE html>", "word " * 60])
def test_a_tooltip_is_wrapped_and_shown_as_typed(qapp, text):
    made = tip(text)
    assert not QtGui.Qt.mightBeRichText(made) and max(map(len, made.split("\n"))) <= 72
    assert made.replace("\N{WORD JOINER}", "").split() == text.split()
