"""The autopilot's and the forecast's controls, by mouse."""

import multiprocessing

import pytest
from PySide6.QtWidgets import QPushButton

from tests.support.keep import keep, rewrite, sheet
from tests.support.set_tables import set_table
from tests.support.window import choose, click, entry, settle
from vtt.analysis.fight import play_fights
from vtt.document import Document
from vtt.engine import PASS
from vtt.engine.commands.creatures import Edit
from vtt.model import Campaign, Scene
from vtt.rules.ardor.combat.rounds import BeginConflict
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.combat.rounds import EndFight
from vtt.rules.skysea.combat.strike_first import StrikeFirst
from vtt.storage.samples import sample
from vtt.ui.map.core.state import MapState
from vtt.ui.odds.autopilot_controls import AutopilotControls
from vtt.ui.odds.card import ForecastCard
from vtt.ui.odds.victory import VictoryInputs


def fight(table, first=None):
    play = set_table(denya=("denya", "yard"), kulu=("kulu", "lane"), **{"kulu-2": ("kulu", "lane")})
    window = table(Document.in_memory(play.campaign))
    window.document.random.seed(3)
    if first:
        window.seat.do(StrikeFirst(how=first))
    return window


def test_a_suggestion_is_shown_played_and_undone(table):
    window = fight(table, "foes")
    pilot, document = window.findChild(AutopilotControls), window.document
    window.seat.select("kulu")
    before = document.campaign
    click(pilot.suggest_button)
    banner = window.banners.shown["suggestion"]
    assert banner.accessibleName().startswith("Kulu repositions to Yard, then attacks Denya: ")
    assert window.seat.target == "denya" and document.campaign is before
    click(banner.findChildren(QPushButton)[0])
    assert document.play().place("kulu").span == "yard" and not window.banners.shown
    document.undo()
    assert document.campaign == before


def test_what_winning_means_is_set_in_the_panel_and_undone(table):
    window = fight(table)
    panel = window.docks.show("forecast")
    inputs = window.findChild(VictoryInputs)
    assert inputs.count.isHidden()
    inputs.way.setCurrentText("Hold out for")
    inputs.count.stepUp()
    scene = window.document.play().scene
    assert (scene.win_by, scene.win_count, inputs.count.text()) == ("holding", 6, "6 rounds")
    settle()
    assert inputs.width() < panel.width()
    window.document.undo()
    settle()
    assert inputs.count.value() == 5


def test_play_this_turn_goes_on_to_whoever_is_due(table):
    window = fight(table)
    assert "Select a creature" in window.findChild(AutopilotControls).turn_button.toolTip()
    window.seat.do(StrikeFirst(how="foes"))
    played = []
    for _ in range(3):
        played.append(window.seat.selected)
        choose(window, "Table", "Autopilot", "Play this turn")
        while request := window.document.request:
            window.seat.answer(window.seat.prompt.id, request.default)
    assert played == ["kulu", "kulu-2", "denya"]


def test_a_foes_suggestion_and_reasons_never_reach_the_players(table):
    window = fight(table, "foes")
    pilot, seat = window.findChild(AutopilotControls), window.seat
    seat.select("kulu")
    click(pilot.suggest_button)
    seat.set_for_players(True)
    assert not window.banners.shown and not pilot.suggest_button.isEnabled()
    assert not window.findChild(ForecastCard).isVisible()
    assert not pilot.round_button.isEnabled()
    window.gm_seat.play_foes(seat)
    heard = [event.text for _, event in seat.log(1000)]
    assert any(text.startswith("Kulu attacks") for text in heard) and not any("autopilot" in text for text in heard)


def test_a_temperament_is_set_from_the_creatures_menu(table):
    window = fight(table)
    entry(window.menus.for_creature("kulu"), "Autopilot", "Coward").trigger()
    assert window.seat.play.creature("kulu").temperament == "coward"


def test_foes_that_play_themselves_take_their_round_and_wait_after_an_undo(table, qtbot):
    window = fight(table, "heroes")
    seat, document = window.seat, window.document
    choose(window, "Table", "Autopilot", "Foes play themselves")
    seat.do(TakeAction(who="denya", action="stand-fast"))
    qtbot.waitUntil(lambda: document.undo_label.endswith("on autopilot"))
    while document.request:
        assert {option.by for option in document.request.options} == {"denya"}
        seat.answer(seat.prompt.id, PASS)
    assert seat.round.side == "heroes"
    document.undo()
    qtbot.wait(30)
    assert seat.round.side == "foes"


def test_one_click_forecasts_and_balance_proposes_a_change(table, qtbot, monkeypatch):
    monkeypatch.setattr("vtt.analysis.balance.TRIAL_RUNS", 10)
    window = fight(table)
    card = window.findChild(ForecastCard)
    forecaster = card.forecaster
    click(card.begin)
    qtbot.waitUntil(lambda: forecaster.tally is not None and bool(forecaster.tally.places), timeout=120_000)
    assert card.progress.isVisible() and card.headline.text().startswith("Heroes win ")
    click(card.stop)
    assert forecaster.work is None and 0 < forecaster.tally.runs < 1_000
    click(card.figures, card.bar.geometry().center())
    panel = window.docks.show("forecast")
    assert [row.name for row in panel.heroes.rows] == ["Denya"] and "autopilot" in panel.assumptions.text()
    assert MapState.of(window.seat)._heat[1].keys() == forecaster.tally.places.keys()

    panel.difficulty.setCurrentIndex(0)
    click(panel.balance)
    qtbot.waitUntil(lambda: forecaster.proposal is not None, timeout=120_000)
    assert panel.proposal.text().startswith("Remove 1 Kulu. Heroes win ")
    click(panel.apply)
    assert len(window.seat.play.scene.placements) == 2 and forecaster.work and not forecaster.stale
    window.document.undo()
    assert forecaster.stale
    window.docks.hide("forecast")
    settle()
    assert not MapState.of(window.seat)._heat[1]
    window.close()
    assert not [each for each in multiprocessing.active_children() if each.name == "forecast"]


def test_a_still_table_warms_the_workers_once_and_their_fights_count(table, qtbot, monkeypatch):
    monkeypatch.setattr("vtt.analysis.workers.WARMING_SECONDS", 120)
    monkeypatch.setattr("vtt.analysis.workers.usual_jobs", lambda: 0)
    played = []
    monkeypatch.setattr("vtt.analysis.workers.play_fights", lambda *what: played.extend(what[2]) or play_fights(*what))
    window = fight(table)
    card = window.findChild(ForecastCard)
    forecaster = card.forecaster
    forecaster.runs = 4
    monkeypatch.setattr("vtt.ui.odds.playing_ahead.WARM_AFTER_MS", 0)
    window.seat.set_building(True)
    qtbot.waitUntil(lambda: len(played) == 4 and forecaster.processes._warming.future.done(), timeout=30_000)
    window.seat.set_building(False)
    assert forecaster.tally is None and not card.isVisible()
    window.seat.do(StrikeFirst(how="heroes"))
    qtbot.wait(30)
    window.document.undo()
    forecaster.runs = 6
    click(card.begin)
    qtbot.waitUntil(lambda: forecaster.work is None, timeout=120_000)
    assert forecaster.tally.runs == 6 and played == list(range(6))


@pytest.mark.parametrize("asked", [False, True])
@pytest.mark.parametrize("fighting", [False, True])
def test_a_change_is_played_ahead_except_in_a_fight_that_nobody_asked_about(table, qtbot, monkeypatch, fighting, asked):
    monkeypatch.setattr("vtt.analysis.workers.WARMING_SECONDS", 120)
    monkeypatch.setattr("vtt.analysis.workers.usual_jobs", lambda: 0)
    played = []
    monkeypatch.setattr("vtt.analysis.workers.play_fights", lambda *what: played.extend(what[2]) or play_fights(*what))
    window = fight(table)
    seat, forecaster = window.seat, window.findChild(ForecastCard).forecaster
    if bool(seat.round.side) != fighting:
        seat.do(StrikeFirst(how="heroes") if fighting else EndFight())

    def ask():
        played.clear()
        forecaster.start()
        qtbot.waitUntil(lambda: forecaster.work is None, timeout=120_000)

    def warm():
        forecaster.processes.warm()
        qtbot.waitUntil(
            lambda: forecaster.processes._warming is None or forecaster.processes._warming.future.done(), timeout=30_000
        )

    forecaster.runs = 3
    ask() if asked else warm()
    old, foe = forecaster.tally, next(each.id for each in seat.play.present() if each.side == "foes")
    seat.do(Edit(key=("creatures", foe), values={"temperament": "coward"}, title="Temperament"))
    warm()
    assert forecaster.tally is old and forecaster.stale == asked
    ask()
    assert played == ([0, 1, 2] if fighting and not asked else []) and forecaster.tally.runs == 3


@pytest.mark.parametrize("fighting", [False, True])
def test_a_forecast_that_is_overtaken_by_a_change_can_be_asked_for_again_at_once(table, monkeypatch, fighting):
    monkeypatch.setattr("vtt.analysis.workers.usual_jobs", lambda: 0)
    window = fight(table)
    seat, card, panel = window.seat, window.findChild(ForecastCard), window.docks.show("forecast")
    if fighting:
        seat.do(StrikeFirst(how="heroes"))
    card.forecaster.runs = 1_000_000
    click(card.begin)
    assert not card.begin.isEnabled() and not panel.go.isVisible()
    foe = next(each.id for each in seat.play.present() if each.side == "foes")
    seat.do(Edit(key=("creatures", foe), values={"temperament": "coward"}, title="Temperament"))
    assert (card.forecaster.work is not None) == fighting and panel.go.isVisible() and not panel.stop.isVisible()
    click(card.begin)
    assert card.forecaster.work.table.creature(foe).temperament == "coward" and not card.forecaster.stale


def test_the_line_up_that_balancing_proposes_is_played_ahead(table, qtbot, monkeypatch):
    monkeypatch.setattr("vtt.analysis.workers.usual_jobs", lambda: 0)
    monkeypatch.setattr("vtt.analysis.balance.TRIAL_RUNS", 10)
    ahead = []
    monkeypatch.setattr("vtt.analysis.workers.Workers.warm", lambda _, start, *__, within: ahead.append(start))
    window = fight(table)
    forecaster, panel = window.findChild(ForecastCard).forecaster, window.docks.show("forecast")
    forecaster.balance(1)
    qtbot.waitUntil(lambda: bool(ahead), timeout=120_000)
    click(panel.apply)
    assert [each.campaign.creatures for each in ahead] == [forecaster.table.campaign.creatures]


def test_a_change_to_the_partys_ship_puts_a_forecast_out_of_date(table, monkeypatch):
    monkeypatch.setattr("vtt.analysis.workers.usual_jobs", lambda: 0)
    window = table(Document.in_memory(sample("skysea")))
    forecaster = window.findChild(ForecastCard).forecaster
    forecaster.start()
    assert window.seat.do(Edit(key=("vessels", "kestrel"), values={"capacity": 4}, title="Places"))
    assert forecaster.stale


def test_only_a_new_line_up_is_played_ahead_past_the_margin(table, qtbot, monkeypatch):
    margins = []
    monkeypatch.setattr("vtt.analysis.workers.Workers.warm", lambda *_, within: margins.append(within))
    window = fight(table)
    seat, forecaster = window.seat, window.findChild(ForecastCard).forecaster
    foe = next(each.id for each in seat.play.present() if each.side == "foes")
    renamed, noted = (
        Edit(key=("creatures", foe), values=each, title="Edit") for each in ({"name": "X"}, {"notes": "Y"})
    )
    for change in (None, noted, renamed):
        assert change is None or seat.do(change)
        forecaster.processes.warm()
        qtbot.waitUntil(forecaster.processes._warming.future.done)
    assert margins == [0, 0.05, 0]


def test_nothing_is_warmed_without_a_fight_or_for_the_players(table):
    alone, safe = table(Document.in_memory(set_table(denya=("denya", "yard")).campaign)), fight(table)
    safe.seat.set_for_players(True)
    for window in (alone, safe):
        forecaster = window.findChild(ForecastCard).forecaster
        forecaster.processes.warm()
        assert forecaster.processes._workers is None and not window.toast.isVisible()


def test_a_scene_with_no_fight_says_so(table):
    window = table(Document.in_memory(set_table(denya=("denya", "yard")).campaign))
    click(window.findChild(ForecastCard).begin)
    assert window.toast.isVisible() and "no fight to forecast" in window.toast.text.text()


def test_a_suggestion_is_withdrawn_in_build_mode(table):
    window = fight(table, "foes")
    click(window.findChild(AutopilotControls).suggest_button)
    assert "suggestion" in window.banners.shown
    window.seat.set_building(True)
    assert "suggestion" not in window.banners.shown


def test_play_turn_shows_a_cost_in_ardor_before_it_pays(table):
    document = keep("tower")
    document.do(BeginConflict(order=("osric", "captain")))
    rewrite(document, "captain", vigor=9, max_vigor=9)
    window = table(Document.in_memory(document.campaign))
    pilot, document = window.findChild(AutopilotControls), window.document
    before = document.campaign
    click(pilot.turn_button)
    buttons = window.banners.shown["suggestion"].findChildren(QPushButton)
    assert [each.text() for each in buttons] == ["Do it · 2 Ardor", "Spend nothing", "Dismiss"]
    assert document.campaign is before
    click(pilot.turn_button)
    while document.request:
        document.answer(PASS)
    assert sheet(document, "osric").ardor == 1


def test_ardor_has_both(table):
    window = table(Document.in_memory(Campaign(ruleset="ardor", scenes={"a": Scene(id="a")})))
    assert window.findChild(AutopilotControls) and window.findChild(ForecastCard)
    assert entry(window.menuBar(), "Table", "Autopilot", "Forecast").isEnabled()
