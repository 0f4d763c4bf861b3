"""Each effect, in both games."""

import pytest

from tests.support.clocks.ford import GAMES, Ford
from vtt.campaign.effect_list import effect_kinds, filled_in, likely_entry, presets
from vtt.engine import drive
from vtt.engine.clocks.words import fault_of
from vtt.engine.commands.clocks import SetOff
from vtt.engine.commands.creatures import Place
from vtt.engine.conditions.effect import ConditionEffect
from vtt.engine.effects import Cause, apply_effects
from vtt.engine.effects.creatures import (
    ArriveEffect,
    FallEffect,
    MoveEffect,
    NumberEffect,
    RevealCreaturesEffect,
)
from vtt.engine.effects.table import NoteEffect
from vtt.engine.requests import unasked
from vtt.mapping.edits.ground_effects import BreakOffEffect, CollapseEffect, RevealPlaceEffect, ShiftEffect
from vtt.model import Spot, with_rows
from vtt.seats import SHARED_SCREEN, Seat
from vtt.seats.view import summary_of


@pytest.fixture(params=GAMES)
def ford(request):
    return Ford(request.param)


def happen(ford, *effects):
    ford.arm(*effects, round=99)
    ford.do(SetOff(key=("scenes", "ford", "triggers", "t")))


def heard(ford):
    return [each.event.text for each in Seat(ford.document, SHARED_SCREEN).log(99)]


@pytest.mark.parametrize(
    ("whom", "hurt"),
    [
        ({"whom": "party"}, {"ash", "birch"}),
        ({"whom": "foes"}, {"crow", "dock"}),
        ({"whom": "span", "span": "hill"}, {"crow", "dock"}),
        ({"whom": "named", "creatures": ("ash", "crow", "gone")}, {"ash", "crow"}),
    ],
)
def test_a_loss_and_a_gain_reach_those_whom_they_are_for(ford, whom, hurt):
    had = {who: ford.life(who) for who in ford.play.scene.placements}
    loss = filled_in(ford.play, NumberEffect(**whom))
    happen(ford, loss)
    assert {who for who in had if ford.life(who) == had[who] - 1} == hurt
    happen(ford, loss.but(amount=9))
    assert {who: ford.life(who) for who in had} == had
    assert "Dock" not in repr(Seat(ford.document, SHARED_SCREEN).log(99))


def test_a_condition_a_move_and_a_fall(ford):
    happen(ford, ConditionEffect(name="Soaked"), MoveEffect(whom="named", creatures=("ash",), to="hill"))
    assert any("Soaked" in badge.label for badge in summary_of(ford.play, "birch").badges)
    assert ford.play.place("ash").span == "hill" and "Ash is moved to Hill" in heard(ford)
    ford.do(Place(who="crow", to=Spot(span="hill", height=1)))
    happen(ford, FallEffect(whom="named", creatures=("crow",)))
    assert ford.play.place("crow").height == 0


@pytest.mark.parametrize(("face", "loss"), [(1, 2), (20, 0)])
def test_a_challenge_has_stakes_and_takes_no_turn(ford, face, loss):
    ford.next_round()
    had, turn, ford.face = ford.life("ash"), ford.play.ruleset.round(ford.play).waiting, face
    harm = filled_in(ford.play, NumberEffect(whom="cause", amount=-2))
    happen(ford, ford.play.ruleset.effects.challenge(whom="span", span="bank", text="Hold on", failure=(harm,)))
    assert ford.life("ash") == had - loss and "Challenge: Hold on" in heard(ford)
    assert ford.play.ruleset.round(ford.play).waiting == turn


def test_reinforcements_join_the_fight_and_the_unseen_are_not_told_of(ford):
    ford.next_round()
    before = heard(ford)
    happen(ford, ArriveEffect(entry=likely_entry(ford.play), span="ford", unseen=True))
    new = [who for who, place in ford.play.scene.placements.items() if place.span == "ford"]
    assert len(new) == 2 and heard(ford) == before
    happen(ford, ArriveEffect(creatures=("elm",)), RevealCreaturesEffect(whom="span", span="ford"))
    assert "Elm arrives in Bank" in heard(ford) and not any(map(ford.play.staged, new))
    if ford.play.ruleset.id == "ardor":
        assert {"elm", *new} <= set(ford.play.ruleset.round(ford.play).order)


def test_a_note_is_shared_only_when_it_is_for_the_players(ford):
    happen(ford, NoteEffect(note="omen"))
    assert not ford.play.campaign.notes["omen"].shared and heard(ford) == []
    happen(ford, NoteEffect(note="omen", to_players=True))
    assert ford.play.campaign.notes["omen"].shared and heard(ford) == ["Note: An omen"]


def test_the_ground_effects():
    play = Ford().play
    play.put(play.scene.but(spans=with_rows(play.scene.spans, play.scene.spans["ford"].but(secret=True))))
    ford = {"spans": ("ford",)}
    drive(apply_effects(play, [RevealPlaceEffect(**ford), ShiftEffect(**ford, by=2)], Cause()), unasked)
    assert (play.scene.spans["ford"].secret, play.scene.spans["ford"].level) == (False, 2)
    drive(apply_effects(play, [BreakOffEffect(spans=("hill",)), CollapseEffect(**ford)], Cause()), unasked)
    assert play.scene.spans["hill"].body != "isle"
    assert sorted(span.name for span in play.scene.ground_spans()) == ["Bank", "Hill"]


def test_an_effect_on_what_is_gone_is_skipped_with_a_word_to_the_gm(ford):
    gone = {"whom": "span", "span": "x", "spans": ("x",), "to": "x", "note": "x", "clock": "x", "entry": "x"}
    gone["island"] = "x"
    for kind in effect_kinds(ford.play):
        play = ford.play
        drive(apply_effects(play, [filled_in(play, kind(), **gone)], Cause()), unasked)
        assert play.campaign is ford.document.campaign
        assert [(event.text[:8], event.private) for event in play.events] == [("Skipped:", True)]


def test_every_preset_is_ready_to_arm(ford):
    made = presets(ford.play, "ford", "crow")
    assert made and [fault_of(ford.play, trigger) for trigger in made.values()] == [None] * len(made)
