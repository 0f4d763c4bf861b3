"""When clocks tick and triggers fire, and what the GM's answer does."""

import json
from random import Random

import pytest

from tests.support.clocks.ford import GAMES, Ford, tables
from vtt.analysis.fight import SimulatedFight
from vtt.analysis.forecast import starting_table
from vtt.campaign.calendar import PassDays
from vtt.campaign.scenes import AddScene, DuplicateScene
from vtt.cli.show import summary
from vtt.document import Document
from vtt.engine.branches import at_random, trial_of
from vtt.engine.clocks.words import creature_marks, fault_of, with_span_marks
from vtt.engine.commands.autopilot import PlayRound
from vtt.engine.commands.clocks import ArmScheduled, DeleteScheduled, SetClock, SetOff, TickClock
from vtt.engine.commands.creatures import Edit, Place
from vtt.engine.conditions.effect import ConditionEffect
from vtt.engine.effects.creatures import ArriveEffect, NumberEffect
from vtt.engine.effects.table import NoteEffect, TickEffect
from vtt.errors import BadInput, Refused
from vtt.mapping.edits.ground_effects import CollapseEffect
from vtt.model import Spot
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.combat.rounds import EndRound
from vtt.seats import SHARED_SCREEN, Seat
from vtt.storage.formats.scene_file import read_scene, scene_bytes
from vtt.storage.samples import empty, read_sample

TRIGGER, TIDE = ("scenes", "ford", "triggers", "t"), ("scenes", "ford", "clocks", "tide")


@pytest.fixture(params=GAMES)
def ford(request):
    return Ford(request.param)


def harm(ford, whom="party", amount=-1, **more):
    return NumberEffect(whom=whom, amount=amount, number=next(iter(ford.play.ruleset.effects.numbers)), **more)


def test_a_round_trigger_fires_once_and_one_undo_takes_all_back(ford):
    ford.arm(harm(ford), round=2)
    ford.next_round()
    life = ford.life("ash")
    assert not ford.asked
    ford.next_round()
    assert ford.asked.startswith("Round 2 → the party: −1 ")
    before = ford.document.unfinished[0]
    ford.say("now")
    assert ford.life("ash") == life - 1
    ford.document.undo()
    assert ford.document.campaign == before and not ford.document.pending
    ford.document.redo()
    ford.next_round()
    assert not ford.asked and ford.life("ash") == life - 1


def test_later_asks_again_next_round_and_never_disarms(ford):
    life = ford.life("ash")
    ford.arm(harm(ford, "cause"), when="enters", span="ford")
    ford.put("crow", "ford")
    assert not ford.asked
    ford.put("ash", "ford")
    ford.say("later")
    ford.put("ash", "bank")
    assert not ford.asked and ford.life("ash") == life
    ford.next_round()
    assert ford.asked.startswith("Ash entered Ford")
    ford.say("never")
    ford.put("ash", "ford")
    assert not ford.asked and ford.life("ash") == life
    ford.do(ArmScheduled(key=TRIGGER))
    ford.put("birch", "ford")
    ford.say("later")
    had = ford.life("birch")
    ford.do(SetOff(key=TRIGGER))
    assert (ford.life("ash"), ford.life("birch")) == (life, had - 1)


def test_walking_through_a_span_enters_it(ford):
    ford.face = 20
    ford.arm(harm(ford, "cause"), when="enters", span="ford")
    ford.do(ford.play.ruleset.move(ford.play, "ash", Spot(span="hill")).command)
    assert ford.play.place("ash").span == "hill" and ford.asked


def test_one_trigger_sets_off_another(ford):
    entry = next(iter(ford.play.ruleset.effects.stock(ford.play)))
    ford.arm(ArriveEffect(entry=entry, span="hill"), when="drops", creature="crow")
    ford.wind(harm(ford, "named", -99, creatures=("crow",)), segments=1)
    ford.do(TickClock(key=TIDE))
    ford.say("now")
    assert ford.asked.startswith("Crow drops")
    ford.say("now")
    assert len(ford.play.scene.placements) == 6


def test_a_round_ticks_a_clock_as_it_ends(ford):
    ford.wind(harm(ford), segments=2, ticks="round")
    filled = []
    for _ in range(3):
        ford.next_round()
        filled.append(ford.play.scene.clocks["tide"].filled)
    assert filled == [0, 1, 2] and ford.asked.startswith("“Tide” fills")


def test_the_autopilots_round_ticks_a_clock_once():
    ford = Ford()
    ford.wind(ticks="round")
    ford.next_round()
    ford.do(EndRound())
    ford.do(PlayRound())
    while ford.document.request:
        ford.document.answer(ford.document.request.default)
    assert ford.play.ruleset.effects.round_number(ford.play) == 2 and ford.play.scene.clocks["tide"].filled == 1


def test_days_tick_every_scene_and_effects_wait_in_their_own(ford):
    ford.wind(segments=3, ticks="day", in_campaign=True, name="Raid")
    ford.wind(harm(ford), segments=2, ticks="day")
    ford.arm(harm(ford), when="clock", clock="raid")
    ford.document.show_scene("camp")
    ford.do(PassDays(days=7))
    assert not ford.asked and "The effects of Raid wait in The ford" in ford.log()
    ford.document.show_scene("ford")
    assert ford.play.scene.clocks["tide"].state == ford.play.scene.triggers["t"].state == "waiting"
    assert [(c["name"], c["segments"], c["filled"], c["ticks"]) for c in summary(ford.document)["clocks"]] == [
        ("Tide", 2, 2, "day"),
        ("Raid", 3, 3, "day"),
    ]


def test_a_repeating_clock_fires_for_each_time_that_it_fills(ford):
    ford.wind()
    ford.wind(TickEffect(clock="tide"), name="Week", segments=7, ticks="day", repeats=True)
    ford.do(PassDays(days=16))
    ford.say("now")
    ford.say("now")
    clocks = ford.play.scene.clocks
    assert not ford.asked and (clocks["tide"].filled, clocks["week"].filled) == (2, 2)


def test_a_clock_that_ticks_itself_comes_to_a_stop():
    ford = Ford()
    ford.wind(segments=1, repeats=True)
    clock = ford.play.scene.clocks["tide"].but(effects=(TickEffect(clock="tide"),))
    ford.do(SetClock(clock=clock, old=TIDE))
    ford.document.do(TickClock(key=TIDE), answerer=lambda request: request.default)
    assert not ford.document.pending and ford.play.scene.clocks["tide"].state == "waiting"


def test_edits_while_the_gm_is_asked(ford):
    ford.arm(harm(ford), when="enters", span="ford", repeats=True)
    life = ford.life("ash")
    ford.put("ash", "ford")
    ford.do(Edit(key=("creatures", "crow"), values={"name": "Rook"}, title="Rename"))
    ford.say("now")
    assert not ford.asked and ford.life("ash") == life - 1
    ford.put("birch", "ford")
    ford.do(DeleteScheduled(key=TRIGGER))
    assert not ford.document.pending and ford.life("ash") == life - 1


def test_players_know_only_the_faces_of_public_clocks(ford):
    screen = Seat(ford.document, SHARED_SCREEN)
    ford.wind(ConditionEffect(name="Soaked"))
    start = screen.play.campaign, screen.revision, screen.log(99)
    ford.wind(harm(ford), name="Doom", secret=True, segments=2)
    ford.wind(name="Plot", secret=True, in_campaign=True)
    ford.arm(harm(ford, "span", span="ford"), when="drops", creature="crow", name="Vengeance")
    for _ in range(2):
        ford.do(TickClock(key=("scenes", "ford", "clocks", "doom")))
    assert ford.asked and screen.prompt is None
    ford.say("later")
    assert (screen.play.campaign, screen.revision, screen.log(99)) == start
    assert "Soaked" not in screen.play.campaign.model_dump_json() and list(screen.play.scene.clocks) == ["tide"]
    assert creature_marks(ford.play, "crow") and list(with_span_marks(ford.play, {})) == ["ford"]
    ford.do(SetOff(key=("scenes", "ford", "clocks", "doom")))
    assert screen.log(99) and "Doom" not in repr(screen.log(99))


def test_players_cannot_undo_what_they_set_off():
    ford = Ford()
    screen = Seat(ford.document, SHARED_SCREEN)
    ford.arm(harm(ford), when="enters", span="ford")
    screen.do(TakeAction(who="ash", action="reposition", to=Spot(span="ford")))
    with pytest.raises(Refused):
        screen.answer(0, "gm.never")
    ford.say("now")
    assert screen.step_label("undo") is None


def test_the_forecast_plays_triggers_and_the_odds_do_not():
    ford = Ford()
    ford.arm(harm(ford, amount=-99), when="enters", span="ford", side="anyone")
    tried = trial_of(ford.play, Place(who="ash", to=Spot(span="ford")))(at_random(Random(0)))
    assert tried.ruleset.life(tried, "ash") == ford.life("ash")
    ford.arm(CollapseEffect(spans=("ford",)), harm(ford, amount=-99), round=1)
    fight = SimulatedFight(ford.play, Random(0))
    assert fight.tally().dropped == {"ash": 1, "birch": 1}
    assert "Ford" not in [span.name for span in fight.play.scene.ground_spans()]


def test_unseen_reinforcements_fight_in_the_forecast():
    ford = Ford()
    ford.arm(ArriveEffect(creatures=("elm",), span="bank", unseen=True), round=1)
    fight = SimulatedFight(starting_table(ford.play), Random(0))
    fight.tally()
    assert not fight.play.place("elm").unseen


def test_a_room_is_explored_before_its_trigger_fires(ford):
    ford.do(Edit(key=("scenes", "ford", "spans", "ford"), values={"explored": False}, title="Hide"))
    ford.arm(ArriveEffect(creatures=("elm",), span="ford"), when="enters", span="ford")
    ford.put("ash", "ford")
    ford.say("now")
    assert Seat(ford.document, SHARED_SCREEN).log(1)[0].event.text == "Elm arrives in Ford"


def test_they_are_saved_even_in_mid_prompt(ford, tmp_path):
    ford.arm(
        ford.play.ruleset.effects.challenge(whom="cause", failure=(harm(ford, "cause"),)), when="enters", span="ford"
    )
    ford.wind(in_campaign=True)
    with Document.create(tmp_path / "a.skysea", ford.document.campaign, "ford") as document:
        Ford(document=document).put("ash", "ford")
    with Document.open(tmp_path / "a.skysea") as document:
        Ford(document=document).say("now")
        assert Ford(document=document).life("ash") == ford.life("ash") - 1 and "tide" in document.campaign.clocks


def test_a_copied_scene_has_triggers_on_its_own_creatures_and_notes(ford):
    test = ford.play.ruleset.effects.challenge(failure=(harm(ford, "named", creatures=("crow", "ash")),))
    ford.arm(test, NoteEffect(note="omen"), ArriveEffect(creatures=("elm",)), when="drops", creature="crow")
    data = json.loads(scene_bytes(ford.play, lambda _: None))
    ford.do(DuplicateScene(scene="ford"))
    copy = ford.document.campaign.scenes["the-ford-2"].triggers["t"]
    assert copy.creature == "crow-2" and copy.effects[0].failure[0].creatures == ("crow-2", "ash")
    assert list(ford.document.campaign.notes) == ["omen"]
    other = Document.in_memory(empty(ford.play.ruleset.id, "Other"))
    other.do(AddScene(bundle=read_scene(data, other.ruleset).bundle))
    there = other.play("the-ford")
    assert fault_of(there, there.scene.triggers["t"]) is None


def test_a_sample_declares_them_and_is_checked():
    data = tables("skysea")
    data["clocks"] = {"raid": {"name": "Raid", "ticks": "day"}}
    fall = {"part": "effect.collapse", "spans": ["ford"]}
    data["scenes"]["ford"]["triggers"] = {"t": {"when": "clock", "clock": "raid", "effects": [fall]}}
    assert read_sample("skysea", data).scenes["ford"].triggers["t"].effects == (CollapseEffect(spans=("ford",)),)
    fall["spans"] = ["fjord"]
    with pytest.raises(BadInput, match=r"scenes\.ford\.triggers\.t: Collapse"):
        read_sample("skysea", data)
    fall.clear()
    fall["part"] = "skysea.scene"
    with pytest.raises(BadInput, match="not an effect"):
        read_sample("skysea", data)
