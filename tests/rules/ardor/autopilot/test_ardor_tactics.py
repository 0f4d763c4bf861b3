"""Characters that play themselves, and the rules that they lean on."""

from random import Random

import pytest

from tests.support.keep import HEROES, fall, keep, rewrite, sheet
from vtt.analysis.balance import Rebalance
from vtt.analysis.fight import play_fights
from vtt.analysis.forecast import starting_table
from vtt.engine import PASS
from vtt.engine.commands.autopilot import PlayRound, PlayTurn
from vtt.engine.commands.creatures import Edit, Place
from vtt.engine.commands.doors import SetDoor
from vtt.engine.requests import unasked
from vtt.errors import Refused
from vtt.model import Spot, with_rows
from vtt.rules.ardor.actions.attacks import PoolAttack
from vtt.rules.ardor.actions.compels import CheckAmmunition
from vtt.rules.ardor.actions.moves import Dash
from vtt.rules.ardor.character.edits import SetSheet
from vtt.rules.ardor.character.sheet import Aspect, Injury, Supply
from vtt.rules.ardor.combat.rounds import BeginConflict, TakeBreather
from vtt.rules.ardor.combat.state import conflict_of
from vtt.rules.ardor.display.action_list import attacks, beginning, ending
from vtt.rules.ardor.rolls.chances import Threat, mean_successes
from vtt.rules.ardor.rolls.odds import reckon
from vtt.rules.ardor.rolls.pool import Choices
from vtt.seats import SHARED_SCREEN, Seat
from vtt.seats.gm_seat import GMSeat


def conflict(*order, kind="combat", heroes_in="tower"):
    document = keep(heroes_in)
    document.do(BeginConflict(kind=kind, order=order))
    return document


def plan(document, who):
    return document.ruleset.tactics.plan(document.play(), who)


def test_a_foe_lets_a_blow_go_by_when_its_d4_would_lower_the_target():
    document = conflict("osric", "sellsword")
    rewrite(document, "osric", skills={}, tools=())
    rewrite(document, "sellsword", skills={}, tools=())
    blow = PoolAttack(who="osric", other="sellsword", pool=Choices(skill="brawl"))
    assert reckon(document.play(), blow) == ((0.75, 0.25, 0, 0), "")
    fall(document, 3)
    document.do(blow)
    assert conflict_of(document.play()).reacted == ()
    assert sheet(document, "sellsword").vigor == sheet(document, "sellsword").max_vigor


def test_a_hero_is_still_asked_and_is_warned_of_small_dice():
    document = conflict("captain", "osric")
    rewrite(document, "osric", skills={}, tools=())
    document.do(attacks(document.play(), "captain", "osric")[0])
    assert "lower the target" in document.request.options[0].tip
    fall(document, 3, 3)
    document.answer(PASS)
    assert any(each.event.reading == "No die reaches 4: a failure" for each in document.log())


def test_the_quick_chances_agree_with_the_rule():
    document = conflict("osric", "captain")
    rewrite(document, "captain", skills={"fend": 10}, tools=())
    chances, reaction = reckon(document.play(), attacks(document.play(), "osric", "captain")[0])
    assert reaction
    assert mean_successes(Threat((10, 8)), (10,)) == pytest.approx(sum(n * share for n, share in enumerate(chances)))


def test_the_beaten_stay_beaten_unless_the_gm_says_otherwise():
    document = conflict("osric", "wren", "captain", "sellsword")
    for who in ("osric", "captain", "sellsword"):
        rewrite(document, who, vigor=0)
    end = ending(document.play())
    document.do(end.but(revived=(*end.revived, "captain")))
    document.do(TakeBreather())
    assert [sheet(document, who).out for who in ("osric", "captain", "sellsword")] == [False, False, True]
    assert "sellsword" not in beginning(document.play(), "combat").order


def test_spent_ammunition_stops_a_shot_until_it_is_restocked():
    document = keep("tower")
    rewrite(document, "wren", ammunition=(Supply(name="Arrows", rank=4),))
    shot = PoolAttack(who="wren", other="captain", pool=Choices(skill="aim", tool="Yew bow"))
    fall(document, 3)
    document.do(CheckAmmunition(who="wren", name="Arrows"))
    with pytest.raises(Refused, match="No Arrows left for the Yew bow"):
        document.do(shot)
    assert all(step.pool.tool != "Yew bow" for step in plan(document, "wren").steps)
    document.do(SetSheet(who="wren", sheet=sheet(document, "wren").restocked(Supply(name="Arrows"))))
    assert shot.barred(document.play()) is None


def test_a_supply_feeds_only_the_weapons_that_it_names():
    document = keep("tower")
    knives, arrows = Supply(name="Knives", tools=("Knife",)), Supply(name="Arrows", tools=("Yew bow",))
    rewrite(document, "wren", ammunition=(arrows,), spent=(knives,))
    pools = (("aim", "Yew bow"), ("aim", "Knife"), ("strike", "Knife"))
    shots = (PoolAttack(who="wren", other="captain", pool=Choices(skill=skill, tool=tool)) for skill, tool in pools)
    assert [bool(shot.barred(document.play())) for shot in shots] == [False, True, False]


def test_a_swordsman_closes_in_and_an_archer_shoots_and_checks_her_arrows():
    document = conflict("osric", "wren", "captain", heroes_in="ward")
    closing = plan(document, "osric")
    assert [type(step) for step in closing.steps] == [Dash, PoolAttack] and "pays 1 Ardor" in closing.reason
    assert [type(step) for step in plan(document, "wren").steps][:2] == [PoolAttack, CheckAmmunition]


def test_a_shut_door_on_the_way_is_opened():
    play = conflict("osric", "captain", heroes_in="ward").play().fork(narrate=True)
    run = play.ruleset.tactics.plan(play, "osric").steps[0]
    door = play.scene.link(play.place("osric").span, run.to.span).but(door="shut")
    play.put(play.scene.but(links=with_rows(play.scene.links, door)))
    assert play.ruleset.tactics.plan(play, "osric").steps[:2] == (SetDoor(link=door.id, who="osric"), run)


def test_the_foes_round_stops_at_a_heros_place_in_the_list():
    document = conflict("captain", "osric", "sellsword")
    document.random = Random(1)
    rewrite(document, "osric", vigor=9, max_vigor=9)
    document.do(PlayRound())
    while document.request:
        document.answer(PASS)
    assert conflict_of(document.play()).done == ("captain",)


def spending_foe():
    document = conflict("captain", "osric")
    document.random = Random(1)
    rewrite(document, "osric", vigor=30, max_vigor=30)
    rewrite(document, "captain", ardor=2)
    return document


def finish(document):
    while document.request:
        document.answer(PASS)
    return sheet(document, "captain").ardor


@pytest.mark.parametrize("pays", [True, False])
def test_the_foes_round_shows_a_cost_before_it_is_paid(pays):
    document = spending_foe()
    document.do(PlayRound())
    (option,) = document.request.options
    assert (option.cost, sheet(document, "captain").ardor) == (plan(spending_foe(), "captain").cost, 2)
    assert Seat(document, SHARED_SCREEN).prompt is None
    document.answer(option.id if pays else PASS)
    assert (finish(document) < 2) == pays
    assert conflict_of(document.play()).done == ("captain",)


@pytest.mark.parametrize("order", ["always", "never"])
def test_a_standing_order_answers_for_the_cost(order):
    document = spending_foe()
    document.do(Edit(key=("creatures", "captain"), values={"orders": {"spend": order}}, title="Orders"))
    document.do(PlayRound())
    assert document.request is None or document.request.about != "spend"
    assert (finish(document) < 2) == (order == "always")


def test_a_foe_whose_ardor_is_taken_while_the_gm_is_asked_plans_again():
    document = spending_foe()
    document.do(PlayRound())
    rewrite(document, "captain", ardor=0)
    assert document.request is None or document.request.about != "spend"
    assert finish(document) == 0 and conflict_of(document.play()).done == ("captain",)


def test_foes_that_play_themselves_spend_unasked():
    document = spending_foe()
    document.do(PlayRound())
    seat = GMSeat(document)
    seat.play_foes(seat)
    assert finish(document) < 2


def test_a_parley_is_fought_with_words():
    document = conflict("tamsin", "castellan", kind="parley", heroes_in="hall")
    play = document.play()
    assert plan(document, "tamsin").steps[0].harm(play) == "mind"
    assert (play.ruleset.odds.hit_word(play, "tamsin"), play.ruleset.card_name(play, "Attack")) == ("to sway", "Argue")
    document.random = Random(1)
    document.do(PlayTurn(who="tamsin"))
    assert conflict_of(document.play()).done == ("tamsin",)


def test_an_extra_actions_cost_leads_its_card():
    document = conflict("osric", "sellsword")
    fall(document, 3, 1)
    document.do(attacks(document.play(), "osric", "sellsword")[0].but(may_react=False))
    card = next(
        each for each in document.ruleset.actions(document.play(), "osric", "sellsword") if each.card == "Attack"
    )
    assert card.label == "Strike · 1 Ardor → Sellsword" and card.detail.startswith("1 Ardor: an extra action")


def test_ardor_that_is_left_over_buys_an_aspect_that_helps_and_no_other():
    document = conflict("osric", "captain")
    first, second = plan(document, "osric").steps
    assert [ref.name for ref in first.pool.invoke] == ["Old soldier"] and not second.pool.invoke
    rewrite(document, "osric", aspects=(Aspect(name="Old soldier", rank=8),))
    assert not plan(document, "osric").steps[0].pool.invoke
    rewrite(document, "captain", injuries=(Injury(name="Broken ribs", rank=8, harm="body"),))
    assert "paying 1 Ardor to invoke Broken ribs" in plan(document, "osric").reason


@pytest.mark.parametrize(("free", "cost", "left"), [(False, "2 Ardor", 1), (True, "", 3)])
def test_a_turn_spends_what_its_plan_says(free, cost, left):
    document = conflict("osric", "captain")
    rewrite(document, "captain", vigor=9, max_vigor=9)
    tactics = document.ruleset.tactics
    assert (tactics.free_plan if free else tactics.plan)(document.play(), "osric").cost == cost
    document.do(PlayTurn(who="osric", free=free), answerer=unasked)
    assert sheet(document, "osric").ardor == left


@pytest.mark.parametrize(("injury", "endured"), [("Broken arm", True), ("Broken toe", False), ("Run through", True)])
def test_an_injury_is_endured_where_it_hinders(injury, endured):
    document = conflict("osric", "captain")
    rewrite(document, "osric", ardor=0, injuries=(Injury(name=injury, rank=8, harm="body"),))
    document.do(PlayTurn(who="osric"), answerer=unasked)
    assert sheet(document, "osric").ardor == endured


def test_the_healer_tends_a_friend_while_the_swordsman_fights_on():
    document = conflict("edda", "osric", "captain")
    rewrite(document, "wren", injuries=(Injury(name="Black eye", rank=8, harm="body"),))
    assert [(step.patient, step.injury) for step in plan(document, "edda").steps] == [("wren", "Black eye")]
    assert isinstance(plan(document, "osric").steps[0], PoolAttack)


def test_a_talker_with_no_weapon_sets_a_foe_up_for_a_friend():
    document = conflict("tamsin", "osric", "captain")
    rewrite(document, "tamsin", skills={"deceive": 8}, tools=())
    assert [(step.aspect.holder, step.aspect.name) for step in plan(document, "tamsin").steps] == [
        ("captain", "Confused")
    ]
    rewrite(document, "osric", vigor=0)
    assert isinstance(plan(document, "tamsin").steps[0], PoolAttack)


def test_more_foes_make_the_forecast_worse():
    document = conflict(*HEROES, "captain", "sellsword", "crossbow")
    before = play_fights(starting_table(document.play()), 1, range(12))
    document.do(Rebalance(more=("captain",) * 4))
    after = play_fights(starting_table(document.play()), 1, range(12))
    assert before.share() > after.share() and not before.winners["undecided"]


def test_a_subterfuge_is_forecast_by_its_stages():
    document = keep()
    document.do(Place(who="osric", to=Spot(span="road")))
    document.do(beginning(document.play(), "subterfuge"))
    tally = play_fights(starting_table(document.play()), 1, range(12))
    assert 0 < tally.share() < 1 and not (tally.dropped or tally.winners["undecided"])
