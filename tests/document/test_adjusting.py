"""Adding to a roll that is open, or over."""

from random import Random

import pytest

from tests.support.clocks.ford import GAMES, Ford
from vtt.analysis.reaction_value import prospect
from vtt.document import Document
from vtt.engine import Adjustment
from vtt.engine.commands.creatures import Edit
from vtt.engine.commands.groups import AffectGroup
from vtt.engine.commands.improvise import Improvise, usual_stakes
from vtt.errors import Refused
from vtt.mapping.edits.ground_effects import CollapseEffect
from vtt.rules.ardor.actions.base import SkillTest
from vtt.rules.ardor.rolls.pool import usual
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.character.edits import EditSheet
from vtt.rules.skysea.combat.strike_first import StrikeFirst
from vtt.seats import SHARED_SCREEN, Seat


def challenge(ford):
    blank = ford.play.ruleset.effects.challenge()
    return Improvise(challenge=blank.but(**usual_stakes(ford.play, blank)["Hurt"]))


def rolls(ford):
    return [each.event for each in ford.document.log() if each.event.dice]


def lines(event):
    return [line.text for line in event.lines]


@pytest.mark.parametrize("game", GAMES)
def test_one_roll_of_a_group_is_reopened_with_the_same_dice_after_a_restart(game, tmp_path):
    with Document.create(tmp_path / "a.skysea", Ford(game).document.campaign, "ford") as document:
        ford = Ford(game, document)
        ash, birch = ford.life("ash"), ford.life("birch")
        ford.do(challenge(ford))
        document.adjust("ash#1", Adjustment(5))
    with Document.open(tmp_path / "a.skysea") as document:
        ford = Ford(game, document)
        assert (ford.life("ash"), ford.life("birch")) == (ash, birch - 1)
        document.random.randint = lambda low, high: high
        document.adjust("birch#1", Adjustment(0, 12))
        first, second = rolls(ford)
        assert [die.face for die in (*first.dice, *second.dice)] == [1, 1, 12]
        assert "The GM gives +5" in lines(first) and "The GM gives an extra d12" in lines(second)
        assert (ford.life("ash"), ford.life("birch")) == (ash, birch)
        document.undo()
        assert (ford.life("ash"), ford.life("birch")) == (ash, birch - 1)


@pytest.mark.parametrize("game", GAMES)
def test_while_real_dice_are_asked_for(game):
    ford = Ford(game)
    document = ford.document
    ford.do(Edit(key=(), values={"gm_real_dice": True}, title="Real dice"))
    document.do(challenge(ford))
    document.adjust("ash#1", Adjustment(1, 8))
    document.undo()
    assert document.open_rolls()[0].adjustment == Adjustment()
    document.adjust("ash#1", Adjustment(1, 8))
    for face in (1, 5, 1):
        document.answer((face,))
    assert [each.outcome for each in rolls(ford)] == ["success", "failure"] and not document.pending


def test_a_reaction_before_it_is_taken():
    ford = Ford("ardor")
    ford.face = 4
    ford.do(SkillTest(who="ash", pool=usual(ford.play, "ash", "sneak"), other="crow"))
    assert [roll.id for roll in ford.document.open_rolls()] == ["ash#1", "crow#1"]
    ford.document.adjust("crow#1", Adjustment(2))
    ford.document.answer(ford.document.request.options[0].id, answerer=ford._dice)
    assert rolls(ford)[0].outcome == "failure" and "Target 6, reached by 0 of 1" in lines(rolls(ford)[0])


@pytest.mark.parametrize("command", [StrikeFirst(), TakeAction(who="ash", action="survive")])
def test_strike_first_and_survive(command):
    ford = Ford()
    if isinstance(command, TakeAction):
        ford.do(EditSheet(who="ash", values={"life": 0}))
    ford.do(command)
    assert rolls(ford)[0].outcome != "success"
    ford.document.adjust("ash#1", Adjustment(9))
    assert rolls(ford)[0].outcome == "success"


def test_an_ideal_that_was_invoked_stays():
    ford = Ford()
    ford.do(challenge(ford))
    request, offers = ford.document.late_offers()[0]
    ford.document.random = Random(1)
    ford.document.reopen(request, offers.options[0].id)
    dice = [(die.name, die.face) for die in rolls(ford)[0].dice]
    ford.document.adjust("ash#1", Adjustment(-1))
    assert [(die.name, die.face) for die in rolls(ford)[0].dice] == dice and dice[1][0] == "ideal"


def test_it_is_the_gms_alone():
    ford = Ford()
    ford.do(TakeAction(who="ash", action="stand-fast"))
    players = Seat(ford.document, SHARED_SCREEN)
    assert players.open_rolls() == [] and players.step_label("undo")
    with pytest.raises(Refused):
        players.adjust("ash#1", Adjustment(2))
    Seat(ford.document).adjust("ash#1", Adjustment(2))
    assert players.step_label("undo") is None


def test_catching_hold_before_it_is_tried_with_the_odds_following():
    ford = Ford()
    document = ford.document
    ford.put("ash", "ford")
    ford.do(AffectGroup(creatures=("ash",), effects=(CollapseEffect(spans=("ford",)),)))

    hold = document.request.options[0].id

    def chance():
        calculation = prospect(document.ruleset, *document.unfinished, hold)
        with pytest.raises(StopIteration) as end:
            while True:
                next(calculation)
        return end.value.value.success

    assert chance() < 0.5
    document.adjust("ash#1", Adjustment(5))
    assert chance() == pytest.approx(1)
    document.answer(hold, answerer=ford._dice)
    assert rolls(ford)[0].outcome == "success" and ford.play.place("ash").stance == "standing"
