import pytest

from tests.support.clocks.ford import GAMES, Ford
from vtt.engine.commands.groups import AffectGroup, Destination, HideGroup, MoveGroup, RemoveGroup
from vtt.engine.conditions.effect import ConditionEffect
from vtt.engine.effects.creatures import NumberEffect, RevealCreaturesEffect
from vtt.errors import Refused
from vtt.model import Spot
from vtt.seats import SHARED_SCREEN, Seat

pytestmark = pytest.mark.parametrize("game", GAMES)
PARTY, FOES = ("ash", "birch"), ("crow", "dock")


def change(ford, creatures, amount):
    number = next(iter(ford.play.ruleset.effects.numbers))
    return AffectGroup(creatures=creatures, effects=(NumberEffect(whom="cause", number=number, amount=amount),))


def move(creatures, span):
    return MoveGroup(moves=tuple(Destination(who=who, to=Spot(span=span)) for who in creatures))


def spans(ford, creatures):
    return [ford.play.place(who).span for who in creatures]


def players_log(ford):
    return str([each.event for each in Seat(ford.document, SHARED_SCREEN).log(99)])


def test_a_wound_to_several_is_one_step_that_tells_nothing_of_the_unseen(game):
    ford, some = Ford(game), ("ash", "crow", "dock")
    start, lives = ford.play.campaign, [ford.life(who) for who in some]
    ford.do(change(ford, some, -1))
    assert [ford.life(who) for who in some] == [life - 1 for life in lives]
    assert ford.document.undo_label.startswith("Ash, Crow and Dock: −1 ")
    assert "Crow" in players_log(ford) and "Dock" not in players_log(ford)
    ford.document.undo()
    assert ford.play.campaign == start


def test_healing_the_unhurt_is_no_step(game):
    ford = Ford(game)
    with pytest.raises(Refused, match="changes nothing"):
        ford.do(change(ford, PARTY, 1))


def test_a_group_is_given_a_condition_revealed_hidden_and_removed(game):
    ford = Ford(game)
    ford.do(AffectGroup(creatures=FOES, effects=(ConditionEffect(whom="cause", name="Soaked"),)))
    assert all("Soaked" in str(ford.play.creature(who)) for who in FOES)
    ford.do(AffectGroup(creatures=FOES, effects=(RevealCreaturesEffect(whom="cause"),)))
    assert not any(map(ford.play.staged, FOES))
    ford.document.undo()
    ford.do(HideGroup(creatures=("ash", *FOES)))
    assert [who for who in ford.play.scene.placements if ford.play.place(who).unseen] == list(FOES)
    ford.do(RemoveGroup(creatures=FOES))
    assert tuple(ford.play.scene.placements) == PARTY and "Dock" not in players_log(ford)


def test_outside_a_fight_a_group_goes_any_distance_for_nothing(game):
    ford = Ford(game)
    creatures = ford.play.campaign.creatures
    ford.do(move(PARTY, "hill"))
    assert spans(ford, PARTY) == ["hill", "hill"] and ford.play.campaign.creatures == creatures
    assert ford.document.undo_label == "Move the party"


def test_a_trigger_waits_until_the_last_has_moved(game):
    ford = Ford(game)
    number = next(iter(ford.play.ruleset.effects.numbers))
    ford.arm(NumberEffect(whom="span", span="ford", number=number), when="enters", span="ford")
    lives = [ford.life(who) for who in PARTY]
    ford.do(move(PARTY, "ford"))
    if ford.asked:
        ford.say(ford.document.request.options[0].offer)
    assert [ford.life(who) for who in PARTY] == [life - 1 for life in lives]


def test_in_a_fight_whoever_cant_get_there_stays_unless_the_gm_waives_it(game):
    ford = Ford(game)
    ford.next_round()
    ford.face = 20
    ford.do(move(("ash", "crow"), "bank"))
    assert spans(ford, ("ash", "crow")) == ["bank", "hill"] and ford.log()[-1] == "Crow stays behind"
    with pytest.raises(Refused):
        ford.do(move(("crow",), "bank"))
    ford.document.do(move(("crow",), "bank"), waive=True)
    assert spans(ford, FOES) == ["bank", "hill"]
