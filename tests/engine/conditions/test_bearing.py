"""Conditions that work, in both games."""

from random import Random

import pytest

from tests.support.clocks.ford import GAMES, Ford
from vtt.analysis.fight import SimulatedFight
from vtt.analysis.odds import exact_odds
from vtt.cli.show import summary
from vtt.document import Document
from vtt.engine.commands.conditions import EndCondition, GiveCondition, PassConditionRound
from vtt.engine.commands.groups import AffectGroup
from vtt.engine.conditions.effect import ConditionEffect
from vtt.engine.conditions.known import known_conditions
from vtt.engine.effects.creatures import MoveEffect
from vtt.model.condition import ActiveCondition
from vtt.rules.ardor.actions.base import SkillTest
from vtt.rules.ardor.combat.rounds import EndConflict, PassTurn, TakeBreather
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.character.edits import EditSheet
from vtt.rules.skysea.combat.recovery import Recover
from vtt.rules.skysea.combat.rounds import EndFight
from vtt.rules.skysea.combat.strike_first import StrikeFirst
from vtt.seats import SHARED_SCREEN, Seat
from vtt.storage.formats.hero_file import hero_bytes, read_hero

both = pytest.mark.parametrize("game", GAMES)


def give(ford, key, who="ash", **changes):
    ford.do(GiveCondition(creatures=(who,), condition=known_conditions(ford.play)[key].but(**changes)))


def left(ford, who="ash"):
    return {each.name: each.length for each in ford.play.creature(who).active_conditions}


def take_turn(ford, game):
    ford.do(TakeAction(who="ash", action="stand-fast") if game == "skysea" else PassTurn(who="ash"))


@both
def test_it_burns_after_each_turn_and_ends(game):
    ford = Ford(game)
    ford.next_round()
    life = ford.life("ash")
    give(ford, "burning")
    take_turn(ford, game)
    assert (ford.life("ash"), left(ford)) == (life - 1, {"Burning": 1})
    ford.next_round()
    assert (ford.life("ash"), left(ford)) == (life - 1, {"Burning": 1})
    ford.next_round()
    assert (ford.life("ash"), left(ford)) == (life - 2, {})
    assert "Burning ends for Ash" in ford.log()


@both
def test_one_given_after_a_turn_lasts_through_the_next(game):
    ford = Ford(game)
    ford.next_round()
    take_turn(ford, game)
    give(ford, "dazed")
    ford.next_round()
    assert left(ford) == {"Dazed": 1}
    take_turn(ford, game)
    assert left(ford) == {}


@both
def test_rounds_wait_for_a_fight_and_end_with_it_and_a_rest_ends_the_weary(game):
    ford = Ford(game)
    for key in ("poisoned", "weary"):
        give(ford, key)
    give(ford, "inspired", length="removed")
    ford.do(PassConditionRound(creatures=("ash",), name="Poisoned"))
    ford.do(StrikeFirst(how="foes")) if game == "skysea" else ford.next_round()
    assert left(ford) == {"Poisoned": 2, "Weary": "rested", "Inspired": "removed"}
    ford.do(EndFight() if game == "skysea" else EndConflict())
    assert list(left(ford)) == ["Weary", "Inspired"]
    ford.do(Recover(kind="rest", who=("ash",)) if game == "skysea" else TakeBreather())
    assert list(left(ford)) == ["Inspired"]
    ford.do(EndCondition(creatures=("ash",), name="Inspired"))
    assert left(ford) == {}


@both
def test_the_modifier_is_in_the_odds_and_the_arithmetic(game):
    ford = Ford(game)
    roll = ford.play.ruleset.effects.challenge().bare_roll(ford.play, "ash")
    as_if = exact_odds(ford.play, roll.but(modifier=1)).results
    assert as_if != exact_odds(ford.play, roll).results
    give(ford, "inspired")
    assert exact_odds(ford.play, roll).results == as_if
    ford.do(roll)
    lines = [line.text.replace("+ ", "+") for each in ford.document.log() for line in each.event.lines]
    assert any("+1 Inspired" in line for line in lines)


@both
def test_the_gms_own_is_saved_given_by_an_effect_and_keeps_its_secrets(game, tmp_path):
    swept = ActiveCondition(name="Swept", length=3, each_turn=(MoveEffect(whom="cause", to="ford"),))
    with Document.create(tmp_path / "a.skysea", Ford(game).document.campaign, "ford") as document:
        document.do(GiveCondition(creatures=("dock",), condition=swept, remembered=True))
    with Document.open(tmp_path / "a.skysea") as document:
        ford, players = Ford(game, document), Seat(document, SHARED_SCREEN)
        ford.next_round()
        ford.next_round()
        assert left(ford, "dock") == {"Swept": 2} and ford.play.place("dock").span == "ford"
        assert "Swept" not in repr((players.play.campaign, players.log(99)))
        ford.do(AffectGroup(creatures=("crow",), effects=(ConditionEffect(whom="cause", condition="swept", length=1),)))
        assert [each.label for each in players.summary("crow").badges] == ["Swept (1 round)"]
        assert players.play.creature("crow").active_conditions[0].each_turn == ()


def test_in_skysea_the_forecast_plays_them_and_survive_is_spared():
    ford = Ford("skysea")
    burning = known_conditions(ford.play)["burning"]
    give(ford, "burning", length="removed", each_turn=(burning.each_turn[0].but(amount=-9),))
    assert SimulatedFight(ford.play, Random(1)).tally().dropped["ash"] == 1
    ford.do(EditSheet(who="birch", values={"life": 0}))
    survive = TakeAction(who="birch", action="survive")
    odds = exact_odds(ford.play, survive).results
    give(ford, "weary", "birch")
    assert exact_odds(ford.play, survive).results == odds


@both
def test_mending_the_step_that_gave_one_takes_it_away(game):
    ford = Ford(game)
    give(ford, "weary")
    step = ford.document.log()[-1].step
    give(ford, "dazed")
    ford.do(ford.document.mending(step))
    assert left(ford) == {"Dazed": 1}


def test_in_ardor_a_modifier_holds_through_the_extra_actions_of_its_last_turn():
    ford = Ford("ardor")
    ford.next_round()
    give(ford, "dazed", length=1)
    ford.do(SkillTest(who="ash"))
    assert left(ford) == {"Dazed": 1}
    ford.do(PassTurn(who="birch"))
    assert left(ford) == {}


@both
def test_it_is_in_the_summary_and_goes_along_in_a_hero_file(game, tmp_path):
    ford, path = Ford(game), tmp_path / "ash.hero"
    ford.next_round()
    give(ford, "burning")
    document = ford.document
    path.write_bytes(hero_bytes(document.ruleset, document.campaign, "ash", document.picture))
    (carried,) = read_hero(document.ruleset, document.campaign, path).creature.active_conditions
    assert carried == ford.play.creature("ash").active_conditions[0].but(counted=None)
    with Document.create(tmp_path / "ford.skysea", document.campaign) as saved:
        shown = [each for scene in summary(saved)["scenes"] for each in scene["creatures"] if each["id"] == "ash"]
    assert shown[0]["active_conditions"] == [{"name": "Burning", "length": 2, "modifier": 0}]
