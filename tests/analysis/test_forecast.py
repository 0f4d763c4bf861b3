"""The forecast, its processes, Balance, and `vtt forecast`."""

import json
import multiprocessing
import re
import shlex
from collections import Counter
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

import pytest

from tests.support.set_tables import set_table
from vtt.analysis.balance import Rebalance, balance
from vtt.analysis.fight import MOST_ROUNDS, FightTally, SimulatedFight, play_fights
from vtt.analysis.forecast import party_by_risk, starting_table
from vtt.analysis.workers import Workers, _play_batch
from vtt.cli import main
from vtt.document import Document
from vtt.engine.effects.creatures import ArriveEffect
from vtt.engine.people.fates import put_on_map
from vtt.errors import UserError
from vtt.model import Body, Person, Spot, Trigger, Vessel, with_rows
from vtt.rules.skysea.autopilot import kept_scores, scoring
from vtt.rules.skysea.combat.strike_first import StrikeFirst

pytestmark = pytest.mark.slow


@cache
def skirmish():
    return set_table(denya=("denya", "yard"), wandu=("wandu", "yard"), one=("kulu", "lane"), two=("kulu", "lane"))


@pytest.fixture(scope="module")
def workers():
    with Workers(2) as workers:
        yield workers


def test_a_seed_gives_the_same_result_with_any_number_of_workers(workers):
    table = starting_table(skirmish())
    *estimates, spread = workers.play(table, 7, 16)
    assert spread == list(Workers(0).play(table, 7, 16))[-1] != play_fights(table, 8, range(16))
    assert spread.runs == 16 and 0 < estimates[0].runs < 16


def test_a_cancelled_forecast_stops_and_leaves_the_workers_usable(workers):
    table, seen = starting_table(skirmish()), []
    for tally in workers.play(table, 1, 1_000_000, lambda: bool(seen)):
        seen.append(tally)
    assert seen[-1].runs < 100
    assert list(workers.play(table, 1, 4))[-1] == play_fights(table, 1, range(4))


def test_workers_outlive_a_cancel_that_comes_while_they_start(monkeypatch):
    monkeypatch.setattr("vtt.analysis.workers._GRACE_SECONDS", 60)
    others, asked = set(multiprocessing.active_children()), count()
    with Workers(1) as workers:
        workers.warm(starting_table(skirmish()), 1, 1_000, lambda: next(asked) > 1)
        assert len(set(multiprocessing.active_children()) - others) == 1


def test_the_first_fights_of_the_same_table_and_seed_are_not_played_again():
    workers = Workers(0)

    def counts(table, seed, runs):
        tallies = list(workers.play(starting_table(table), seed, runs))
        assert tallies[-1] == play_fights(starting_table(table), seed, range(runs))
        return [tally.runs for tally in tallies]

    changed = skirmish().fork()
    changed.put(changed.place("one").but(span="yard"))
    assert [counts(skirmish(), 1, runs) for runs in (2, 3, 2)] == [[1, 2], [2, 3], [1, 2]]
    assert counts(skirmish(), 2, 2) == counts(changed, 2, 2) == [1, 2]
    assert counts(skirmish(), 1, 4) == [3, 4]


def test_playing_ahead_stops_at_its_margin_and_is_not_done_twice(monkeypatch):
    monkeypatch.setattr("vtt.analysis.workers.WARMING_SECONDS", 120)
    workers, table = Workers(0), starting_table(skirmish())
    workers.warm(table, 1, 1_000, within=0.25)
    kept = next(workers.play(table, 1, 1_000))
    assert kept.margin <= 0.25 < play_fights(table, 1, range(kept.runs - 1)).margin
    workers.warm(table, 1, 1_000, within=0.25)
    assert next(workers.play(table, 1, 1_000)) == kept


@pytest.mark.parametrize("jobs", [0, 2])
def test_a_forecast_goes_on_from_where_it_was_cancelled(workers, jobs):
    table, seen, playing = starting_table(skirmish()), [], workers if jobs else Workers(0)
    for tally in playing.play(table, 3, 1_000, lambda: bool(seen) and seen[-1] >= 9, within=0.01):
        seen.append(tally.runs)
    first, *_, last = playing.play(table, 3, 40)
    assert first == play_fights(table, 3, range(first.runs)) and 0 < first.runs <= seen[-1]
    assert last == play_fights(table, 3, range(40))


def test_a_worker_notices_a_change_of_the_map(workers):
    table = starting_table(skirmish())
    apart = table.fork()
    apart.put(table.scene.but(links={}))
    for start in (table, apart, table):
        assert list(workers.play(start, 1, 4))[-1] == play_fights(start, 1, range(4))


def test_scores_that_one_process_has_worked_out_spare_another_the_work(monkeypatch):
    table, play_out, played_out = starting_table(skirmish()), scoring._play_out, []
    monkeypatch.setattr(scoring, "_play_out", lambda *what, **how: played_out.append(how) or play_out(*what, **how))

    def in_a_new_process(scores):
        played_out.clear()
        monkeypatch.setattr(kept_scores, "_by_build", {})
        fresh = table.fork()
        fresh.campaign = table.campaign.but(library=dict(table.campaign.library))
        return *_play_batch(fresh, 1, range(3), scores), sum("pushing" in how for how in played_out)

    tally, scores, attacks_tried = in_a_new_process([])
    assert attacks_tried > 0 and in_a_new_process([scores]) == (tally, b"", 0)


def test_a_worker_that_dies_is_reported(workers):
    with pytest.raises(UserError, match="ended from outside"):
        for _ in workers.play(starting_table(skirmish()), 1, 1_000_000):
            next(each for each in multiprocessing.active_children() if each.name == "forecast").kill()
    assert not [each for each in multiprocessing.active_children() if each.name == "forecast"]


@pytest.mark.parametrize(
    ("wins", "runs", "ends"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))]
)
def test_the_interval_is_wilsons(wins, runs, ends):
    assert FightTally(Counter(heroes=wins, foes=runs - wins)).interval() == pytest.approx(ends, abs=1e-4)


def test_a_doomed_hero_drops_where_they_stand_and_then_rolls_for_their_life():
    doomed = {"life": 1, "guard": 0, "stamina": 0, "awareness": 0, "spirit": 0, "held": [], "stowed": []}
    table = set_table(wandu=("wandu", "wood", doomed), herald=("herald-of-mot", "wood"))
    tally = play_fights(starting_table(table), 1, range(10))
    # A d4 Brace can't reach the 6 that would make her stable.
    assert (tally.winners, tally.dropped, tally.died) == ({"foes": 10}, {"wandu": 10}, {"wandu": 10})
    assert tally.places.most_common(1)[0][0] == "wood"


def test_sides_that_cannot_meet_are_undecided_at_the_last_round_if_a_clock_is_still_running():
    table = set_table(denya=("denya", "yard"), kulu=("kulu", "wood"))
    wave = Trigger(id="wave", round=MOST_ROUNDS, effects=(ArriveEffect(entry="kulu", count=1, span="lane"),))
    table.put(table.scene.but(links={}, triggers={"wave": wave}))
    tally = play_fights(starting_table(table), 1, range(1))
    assert (tally.winners, tally.rounds) == ({"undecided": 1}, {MOST_ROUNDS: 1})


def test_staged_foes_count_and_a_fight_under_way_goes_on_from_where_it_stands():
    table = set_table(chom=("chom", "yard"), hound=("ruin-hound", "yard", {"unseen": True, "life": 1, "guard": 0}))
    document = Document.in_memory(starting_table(table).campaign)
    document.do(StrikeFirst(how="heroes"))
    assert play_fights(starting_table(document.play()), 1, range(5)).rounds == {2: 5}


def test_an_ambush_is_kept_until_it_is_sprung():
    table = starting_table(set_table(chom=("chom", "yard"), kulu=("kulu", "yard", {"unseen": True})))
    seen = []
    fight = SimulatedFight(
        table, Random(1), watch=lambda play: seen.append((play.place("kulu").unseen, play.creature("kulu")))
    )
    assert fight.tally().winners.keys() <= {"heroes", "foes"}
    assert seen[0][0] and not seen[-1][0]
    assert all(kulu == table.creature("kulu") for unseen, kulu in seen if unseen)


def test_a_wave_that_is_due_is_waited_for():
    table = set_table(chom=("chom", "yard"))
    wave = Trigger(id="wave", round=4, effects=(ArriveEffect(entry="kulu", count=1, span="lane"),))
    table.put(table.scene.but(triggers={"wave": wave}))
    assert min(play_fights(starting_table(table), 1, range(3)).rounds) >= 4


def test_holding_out_wins_with_foes_still_up():
    table = set_table(denya=("denya", "yard"), kulu=("kulu", "wood"))
    table.put(table.scene.but(links={}, win_by="holding", win_count=3))
    tally = play_fights(starting_table(table), 1, range(1))
    assert (tally.winners, tally.rounds) == ({"heroes": 1}, {3: 1})


def test_people_are_fetched_and_led_aboard_when_that_wins():
    table = set_table(chom=("chom", "yard"), kulu=("kulu", "wood"))
    scene, ship = table.scene, Body(id="ship", kind="skyreme", vessel="ship")
    links = {key: link for key, link in scene.links.items() if "wood" not in key}
    spans = with_rows(scene.spans, scene.spans["yard"].but(body="ship"))
    table.put(scene.but(links=links, spans=spans, bodies={"ship": ship}, win_by="saving", win_count=6))
    with pytest.raises(UserError, match="get 6 people aboard, but this scene has 0"):
        starting_table(table)
    table.campaign = table.campaign.but(vessels={"ship": Vessel(id="ship", capacity=20)})
    put_on_map(table, Person(id="crowd", name="Dockers", count=6), Spot(span="field"))
    assert play_fights(starting_table(table), 1, range(2)).winners == {"heroes": 2}


def test_the_likeliest_to_die_is_most_at_risk():
    tally = FightTally(dropped=Counter(denya=9, wandu=7), died=Counter(denya=2, wandu=6))
    assert party_by_risk(skirmish(), tally) == ["wandu", "denya"]


def test_a_forecast_stops_within_a_margin_at_the_same_fight_with_any_number_of_workers(workers):
    table = starting_table(skirmish())
    *_, spread = workers.play(table, 7, 1_000, within=0.2)
    assert spread.margin <= 0.2 and spread.runs <= 60
    assert spread == list(Workers(0).play(table, 7, 1_000, within=0.2))[-1]


def by_headcount(play):
    """Stands in for a forecast: each foe costs the heroes 10 points."""
    lost = min(100, 10 * sum(creature.side == "foes" for creature in play.present()))
    return FightTally(Counter(heroes=100 - lost, foes=lost))


@pytest.mark.parametrize(
    ("target", "change"),
    [(0.7, "Leave it as it is"), (0.2, "Add 5 Kulu"), (0.8, "Remove 1 Kulu"), (1, "Remove 2 Kulu")],
)
def test_balance_changes_the_rank_and_file_and_keeps_the_leader(target, change):
    foes = {"a": ("kulu", "lane", {"name": "Kulu"}), "b": ("kulu", "lane", {"name": "Kulu 2"})}
    table = starting_table(set_table(chom=("chom", "yard"), leader=("dragon-rider", "lane"), **foes))
    proposal = balance(table, target, by_headcount)
    assert proposal.change.label(table) == change
    assert proposal.tally == by_headcount(proposal.change.applied(table))


def test_balance_weighs_the_very_table_that_applying_its_proposal_makes():
    play = set_table(chom=("chom", "yard"), kulu=("kulu", "lane", {"name": "Kulu"}))
    # One of the same kind elsewhere in the campaign has the next number.
    play.put(play.creature("kulu").but(id="kulu-2", name="Kulu 2"))
    document, weighed = Document.in_memory(play.campaign), []
    proposal = balance(document.play(), 0.7, lambda table: weighed.append(table.campaign) or by_headcount(table))
    document.do(proposal.change)
    assert proposal.change.more and starting_table(document.play()).campaign in weighed


def test_a_staged_foe_is_reinforced_in_secret_and_in_one_step():
    document = Document.in_memory(set_table(chom=("chom", "yard"), kulu=("kulu", "lane", {"unseen": True})).campaign)
    before = document.campaign
    document.do(Rebalance(more=("kulu", "kulu")))
    assert sum(place.unseen for place in document.play().scene.placements.values()) == 3
    assert [entry.event.private for entry in document.log()] == [True, True]
    document.undo()
    assert document.campaign == before


@pytest.fixture
def forecast(tmp_path, capsys):
    def run(play, *flags):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.skysea"
        Document.create(path, play.campaign).close()
        return main(["forecast", str(path), "--jobs", "1", *flags]), *capsys.readouterr()

    return run


def test_the_command_counts_every_fight(forecast):
    status, out, _ = forecast(skirmish(), "--runs", "6", "--seed", "7", "--json")
    result, tally = json.loads(out), play_fights(starting_table(skirmish()), 7, range(6))
    assert status == 0 and result["runs"] == result["heroes_win"] + result["foes_win"] + result["undecided"] == 6
    assert result["heroes_win"] == tally.winners["heroes"]
    assert {hero["name"]: hero["dropped"] for hero in result["heroes"]}["Wandu"] == tally.dropped["wandu"]
    out = forecast(skirmish(), "--runs", "3", "--balance", "deadly")[1]
    assert "95% interval" in out and "Nearest to deadly" in out and "autopilot plays both sides" in out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--runs", "0"], "--runs must be from 1"),
        (["--jobs", "-1"], "--jobs must be"),
        (["--scene", "x y"], "no scene"),
    ],
)
def test_unusable_options_exit_2(forecast, flags, message):
    status, out, err = forecast(skirmish(), *flags)
    assert (status, out) == (2, "") and message in err


def test_a_scene_with_no_fight_says_so(forecast):
    status, _, err = forecast(set_table(chom=("chom", "yard")))
    assert status == 2 and "no foe is on their feet" in err


def test_the_commands_of_the_manual_run(tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[2] / "docs" / "odds.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    for line in re.findall(r"^\$ vtt (.+)$", page, re.MULTILINE):
        assert main(shlex.split(line) + ["--runs", "2", "--jobs", "1"] * line.startswith("forecast")) == 0
    assert "Heroes win" in capsys.readouterr().out


def test_the_command_stops_within_a_margin(forecast):
    code, out, _ = forecast(skirmish(), "--within", "20", "--seed", "7", "--json")
    found = json.loads(out)
    share, (low, high) = found["heroes_win"] / found["runs"], found["interval"]
    assert code == 0 and found["runs"] <= 60 and max(share - low, high - share) <= 0.2
    assert "--within must be from" in forecast(skirmish(), "--within", "0")[2]
