"""An ambusher stays unseen until it strikes, in both games."""

import pytest

from tests.support.clocks.ford import Ford
from vtt.engine.commands.groups import HideGroup
from vtt.model import Spot
from vtt.rules.ardor.actions.moves import Dash
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.actions.close_in import CloseIn
from vtt.rules.skysea.combat.strike_first import StrikeFirst


def test_the_start_of_a_fight_leaves_ambushers_unseen():
    ford = Ford()
    ford.document.do(HideGroup(creatures=("crow",)))
    ford.do(ford.play.ruleset.round(ford.play).advance.command)
    assert ford.play.in_ambush("crow") and ford.play.in_ambush("dock")


def test_a_run_leaves_an_ambusher_unseen():
    ford = Ford()
    ford.face = 12
    ford.do(TakeAction(who="dock", action="run-climb", to=Spot(span="ford"), threat=0, difficulty=1))
    assert ford.play.place("dock").span == "ford" and ford.play.staged("dock")


def test_so_does_a_dash():
    ford = Ford("ardor")
    ford.face = 12
    ford.do(Dash(who="dock", to=Spot(span="ford")))
    assert ford.play.place("dock").span == "ford" and ford.play.staged("dock")


@pytest.mark.parametrize("first", ["heroes", "foes"])
def test_an_ambusher_moves_and_attacks_in_one_step_with_its_extra_die(first):
    ford = Ford()
    ford.put("ash", "ford")
    ford.do(StrikeFirst(how=first))
    ford.do(CloseIn(who="dock", target="ash", to=Spot(span="ford")))
    attack = next(each.event for each in ford.document.log() if each.event.text.startswith("Dock attacks Ash"))
    assert len(attack.dice) == 2
