"""The foes' round on a thread, while the window goes on."""

from threading import Event

import pytest

from tests.support.set_tables import set_table
from tests.support.window import choose, click
from vtt.document import Document
from vtt.document.slow_play import SlowPlay
from vtt.engine import Choose, Run
from vtt.engine.commands.autopilot import PlayRound
from vtt.engine.commands.creatures import Edit, Place
from vtt.model import Spot
from vtt.rules.skysea.combat.strike_first import StrikeFirst
from vtt.ui.odds.autopilot_controls import AutopilotControls


def foes_first(**settings):
    kulus = {f"kulu-{number}": ("kulu", "lane") for number in range(3)}
    document = Document.in_memory(set_table(denya=("denya", "yard"), **kulus).campaign.but(**settings))
    document.random.seed(3)
    document.do(StrikeFirst(how="foes"))
    return document


@pytest.fixture
def go_on(monkeypatch, qapp):
    """The foes think until this is set."""
    monkeypatch.setattr("vtt.ui.odds.thinking.AT_ONCE_SECONDS", 0)
    event, work_out = Event(), SlowPlay.work_out
    monkeypatch.setattr(SlowPlay, "work_out", lambda slow, report: event.wait(60) and work_out(slow, report))
    yield event
    event.set()


@pytest.fixture
def window(table, go_on):
    return table(foes_first())


@pytest.fixture
def pilot(window):
    return window.findChild(AutopilotControls)


def finish(qtbot, pilot, go_on):
    go_on.set()
    qtbot.waitUntil(lambda: not pilot.thinking.busy, timeout=60_000)


def test_the_round_and_its_answers_come_out_as_without_a_thread(table, go_on, qtbot):
    document, plain, answers = foes_first(gm_real_dice=True), foes_first(gm_real_dice=True), 0
    window, before = table(document), document.campaign
    pilot = window.findChild(AutopilotControls)
    click(pilot.round_button)
    assert pilot.round_button.text() == "Thinking…" and not pilot.turn_button.isEnabled()
    assert document.campaign is before
    finish(qtbot, pilot, go_on)
    plain.do(PlayRound())
    while request := plain.request:
        assert document.request == request
        go_on.clear()
        reply = request.options[0].id if isinstance(request, Choose) else (1,) * len(request.dice)
        assert window.seat.answer(window.seat.prompt.id, reply) and pilot.thinking.busy
        assert not window.seat.answer(window.seat.prompt.id, reply)
        assert "are thinking" in window.toast.text.text()
        finish(qtbot, pilot, go_on)
        plain.answer(reply)
        answers += 1
    assert answers and pilot.round_button.text() == "Play foes"
    assert (document.campaign, document.log()) == (plain.campaign, plain.log())
    document.undo()
    assert document.campaign == before


def test_a_standing_order_that_lets_the_round_go_on_is_thought_about_too(table, go_on, qtbot):
    document = foes_first(gm_real_dice=True)
    document.do(PlayRound())
    while not isinstance(document.request, Choose):
        document.answer((1,) * len(document.request.dice))
    window = table(document)
    pilot, asked = window.findChild(AutopilotControls), document.request
    click(window.strip.not_this_round)
    assert pilot.thinking.busy and document.request is asked
    finish(qtbot, pilot, go_on)
    assert "not this round" in document.campaign.creatures["denya"].orders.values()
    assert not isinstance(document.request, Choose)
    document.undo()
    assert document.request == asked


def test_a_reactions_odds_replay_only_the_turn_under_way():
    document, lengths = foes_first(gm_real_dice=True), []
    document.do(PlayRound())
    while request := document.request:
        before, progress = document.last_part()
        again = Run.replay(document.ruleset, before, progress)
        assert (again.request, again.play.campaign) == (request, document.campaign)
        lengths.append(len(progress.entries))
        document.answer(request.default if isinstance(request, Choose) else (1,) * len(request.dice))
    assert lengths.count(0) == 3 and max(lengths) > 0


def test_a_click_stops_them_and_nothing_changes(window, pilot, go_on, qtbot):
    before = window.document.campaign
    click(pilot.round_button)
    click(pilot.round_button)
    go_on.set()
    qtbot.wait(100)
    assert window.document.campaign is before and pilot.round_button.text() == "Play foes"


def test_a_change_to_the_scene_stops_them_and_is_kept(window, pilot, go_on, qtbot):
    click(pilot.round_button)
    window.seat.do(Place(who="denya", to=Spot(span="lane")))
    moved = window.document.campaign
    finish(qtbot, pilot, go_on)
    assert window.document.campaign is moved and "changed while the foes" in window.toast.text.text()


def test_after_another_edit_they_go_on_and_it_is_kept(window, pilot, go_on, qtbot):
    click(pilot.round_button)
    window.seat.do(Edit(key=("creatures", "denya"), values={"player_notes": "Ow"}, title="Notes"))
    finish(qtbot, pilot, go_on)
    assert window.document.play().place("kulu-0").span == "yard"
    assert window.document.campaign.creatures["denya"].player_notes == "Ow"


def test_foes_that_play_themselves_think_again_after_a_change(window, pilot, go_on, qtbot):
    choose(window, "Table", "Autopilot", "Foes play themselves")
    qtbot.waitUntil(lambda: pilot.thinking.busy)
    window.seat.do(Place(who="denya", to=Spot(span="lane")))
    qtbot.wait(20)
    go_on.set()
    qtbot.waitUntil(lambda: window.document.undo_label.endswith("on autopilot"), timeout=60_000)


def test_a_window_made_anew_thinks_for_itself(window, pilot, go_on, qtbot):
    click(pilot.round_button)
    pilot = window.rebuild().findChild(AutopilotControls)
    click(pilot.round_button)
    assert pilot.thinking.busy
    finish(qtbot, pilot, go_on)
    assert window.document.play().place("kulu-0").span == "yard"
