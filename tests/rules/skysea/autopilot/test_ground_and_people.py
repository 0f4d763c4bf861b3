"""Bridges, gates, doors, edges and people, on one small map: a toll bridge before a walled court."""

from random import Random

import pytest

from tests.support.set_tables import set_table
from vtt.analysis.fight import SimulatedFight
from vtt.analysis.forecast import starting_table
from vtt.document import Document
from vtt.engine import Play, drive
from vtt.engine.branches import at_random
from vtt.engine.commands.autopilot import PlayRound, PlayTurn, take_turn
from vtt.engine.people.census import headcount
from vtt.engine.people.fates import put_on_map
from vtt.mapping.edits.ground_effects import CollapseEffect
from vtt.model import Body, Clock, Link, Person, Spot, Vessel, with_rows
from vtt.rules.skysea.autopilot.scoring import Outline, Stances, ranked
from vtt.rules.skysea.character.sheet import sheet_of
from vtt.rules.skysea.combat.strike_first import StrikeFirst
from vtt.rules.skysea.content.catalog import adopt, keep, need
from vtt.rules.skysea.content.schema import Arm, Foe
from vtt.rules.skysea.space.falling import plunge

pytestmark = pytest.mark.slow

SPANS = {
    "camp": {},
    "shore": {},
    "bridge": {"bridge": True},
    "bank": {},
    "court": {},
    "hall": {"roofed": True},
    "garden": {},
    "clouds": {"sky": True},
}
LINKS = [
    ["camp", "shore"],
    ["shore", "bridge"],
    ["bridge", "bank"],
    ["bank", "court", "threshold"],
    ["court", "hall", "shut-door"],
    ["court", "garden"],
    ["garden", "clouds"],
]
ARMORED = {"armor": 9, "stamina": 0}


def toll(**creatures):
    play = set_table(SPANS, LINKS, **creatures)
    play.campaign = play.campaign.but(open_numbers=True)
    return play


def relink(play, a, b, **changes):
    play.put(play.scene.but(links=with_rows(play.scene.links, play.scene.link(a, b).but(**changes))))


def doom(play, span, rounds):
    clock = Clock(id="crack", segments=rounds, ticks="round", effects=(CollapseEffect(spans=(span,)),))
    play.put(play.scene.but(clocks={clock.id: clock}))


def crowd(play, span):
    put_on_map(play, Person(id="crowd", name="Dockers", count=6), Spot(span=span))


def plan(play, who):
    return play.ruleset.tactics.plan(play, who)


def planned(play, who):
    return [getattr(step, "action", step.tag) for step in plan(play, who).steps]


def after_turn(play, who):
    table = play.fork(narrate=True)
    drive(take_turn(table, who, plan(play, who)), at_random(Random(0)))
    return table


def fought(play, seed=0, watch=None):
    fight = SimulatedFight(starting_table(play), Random(seed), watch=watch)
    return fight.tally(), fight.play


def high_for(who):
    """Dice that come up highest for one creature and 1 for the rest; any offer is passed, but for a push."""

    def answer(ask):
        if hasattr(ask, "dice"):
            return tuple(die.sides if ask.by == who else 1 for die in ask.dice)
        return next((option.id for option in ask.options if option.offer == "over-the-edge"), ask.default)

    return answer


def played(play, who):
    document = Document.in_memory(play.campaign)
    document.do(StrikeFirst(how="heroes" if play.creature(who).in_party else "foes"))
    document.do(PlayTurn(who=who), answerer=high_for(who))
    return document.play()


def test_the_sturdiest_holds_a_bridge_and_the_slinger_stays_behind_him():
    play = toll(chom=("chom", "bridge"), wandu=("wandu", "shore"), one=("kulu", "court"), two=("kulu", "court"))
    seen = []
    fought(play, watch=lambda now: seen.append({who: now.place(who) for who in play.scene.placements}))
    held = [places for places in seen if places["chom"].threshold]
    assert len(held) > len(seen) / 2
    assert any(places["wandu"].behind == "chom" for places in held)
    assert not any(places[who].span in ("shore", "camp") for places in held for who in ("one", "two"))
    assert all(places["wandu"].span in ("shore", "bridge") for places in held)


def test_an_archer_shoots_from_behind_a_held_gate():
    guard = ("imperial-sentinel", "court", {"in_threshold": "bank"})
    play = toll(matreyu=("matreyu", "bank"), guard=guard, bow=("imperial-archer", "court"))
    assert after_turn(play, "bow").place("bow").span == "court" and planned(play, "bow")[-1] in ("ranged", "aim")


def test_a_gate_is_forced_with_a_shove_when_blows_are_wasted_on_its_holder():
    guard = ("kulu", "court", {"in_threshold": "bank", **ARMORED})
    play = toll(matreyu=("matreyu", "bank", {"held": ["dagger"], "strength": 3}), guard=guard, bow=("kulu", "garden"))
    assert "force the gate" in plan(play, "matreyu").reason
    assert played(play, "matreyu").place("guard").threshold is None


def test_an_armored_foe_at_the_islands_rim_is_shoved_into_the_sky():
    def table(span):
        return toll(matreyu=("matreyu", span, {"held": ["dagger"], "strength": 3}), foe=("imperial-sentinel", span))

    assert "over the edge" not in plan(table("camp"), "matreyu").reason
    assert played(table("garden"), "matreyu").place("foe").stance == "plunging"


def test_a_step_is_taken_to_haul_back_the_plunging():
    play = toll(chom=("chom", "court"), wandu=("wandu", "garden"), kulu=("kulu", "court"))
    plunge(play, "wandu", Spot(span="clouds"))
    assert planned(play, "chom") == ["reposition", "rescue"]
    place = played(play, "chom").place("wandu")
    assert (place.span, place.stance) == ("garden", "standing")


def test_both_sides_are_off_a_bridge_when_it_falls():
    play = toll(chom=("chom", "bridge"), kulu=("kulu", "bridge"))
    doom(play, "bridge", 2)
    assert all(after_turn(play, who).place(who).span != "bridge" for who in ("chom", "kulu"))


def test_the_long_way_is_taken_round_a_bridge_that_is_about_to_fall():
    play = toll(chom=("chom", "shore"), kulu=("kulu", "court"))
    ford = Link(id="camp~garden", a="camp", b="garden")
    play.put(play.scene.but(links=with_rows(play.scene.links, ford)))
    assert plan(play, "chom").steps[0].to.span == "bridge"
    doom(play, "bridge", 2)
    assert plan(play, "chom").steps[0].to.span == "camp"


@pytest.mark.parametrize("stock", ["kulu", "storm-shrike"])
def test_a_shut_door_is_opened_on_the_way_to_the_enemy(stock):
    play = toll(chom=("chom", "court"), foe=(stock, "hall"))
    assert plan(play, "foe").reason.startswith("Foe opens the door, then repositions to Court, then ")
    after = played(play, "foe")
    assert (after.place("foe").span, after.scene.link("court", "hall").door) == ("court", "open")


def test_a_door_is_opened_in_mid_run_and_left_alone_when_it_is_not_in_the_way():
    play = toll(chom=("chom", "camp"), kulu=("kulu", "court"))
    assert "map-door" not in planned(play, "kulu")
    relink(play, "bridge", "bank", door="shut")
    assert planned(play, "kulu") == ["reposition", "map-door", "run-climb"]


def test_a_secret_door_opens_for_foes_alone_and_the_players_are_not_told():
    play = toll(chom=("chom", "court"), kulu=("kulu", "hall"))
    relink(play, "court", "hall", secret=True)
    assert "map-door" not in planned(play, "chom")
    told = [event for event in after_turn(play, "kulu").events if "opens" in event.text]
    assert [event.private for event in told] == [True]


def test_the_forecast_leaves_doors_to_the_fighters():
    play = toll(chom=("chom", "bank"), kulu=("kulu", "hall"))
    assert starting_table(play).scene.link("court", "hall").door == "shut"
    tally, end = fought(play)
    assert "undecided" not in tally.winners and end.scene.link("court", "hall").door == "open"


def cut_off(**creatures):
    play = toll(chom=("chom", "camp"), **creatures)
    relink(play, "camp", "shore", kind="gap")
    relink(play, "bridge", "bank", kind="gap")
    return play


def test_sides_that_cannot_meet_are_undecided_at_once_and_the_gm_is_told():
    play = cut_off(kulu=("kulu", "bank"))
    tally, _ = fought(play)
    assert (tally.winners, tally.rounds) == ({"undecided": 1}, {1: 1})
    document = Document.in_memory(play.campaign)
    document.do(StrikeFirst(how="foes"))
    document.do(PlayRound())
    last = document.log()[-1].event
    assert (last.text, last.private) == ("Neither side can get at the other", True)


@pytest.mark.parametrize(("stock", "span"), [("storm-shrike", "bank"), ("imperial-archer", "bank"), ("kulu", "bridge")])
def test_wings_a_bow_or_a_rocks_throw_make_it_no_stand_off(stock, span):
    play = cut_off(foe=(stock, span))
    assert not play.ruleset.tactics.stand_off(play)


def test_one_foe_goes_for_unguarded_people_and_the_rest_for_the_party():
    play = toll(chom=("chom", "shore"), one=("kulu", "court"), two=("kulu", "court"))
    crowd(play, "garden")
    play = after_turn(play, "one")
    assert (play.place("one").span, plan(play, "two").steps[0].to.span) == ("garden", "bank")


def test_a_hero_alone_with_people_stays_by_them_while_a_foe_is_near():
    play = toll(chom=("chom", "garden"), kulu=("kulu", "court"))
    assert planned(play, "chom")[0] == "reposition"
    crowd(play, "garden")
    assert after_turn(play, "chom").place("chom").span == "garden"


def rescue(people_in):
    play = toll(chom=("chom", "court"), kulu=("kulu", "court", {"life": 1, "guard": 0}))
    scene, ship = play.scene, Body(id="ship", kind="skyreme", vessel="ship")
    spans = with_rows(scene.spans, scene.spans["shore"].but(body="ship"))
    play.put(scene.but(spans=spans, bodies={"ship": ship}, win_by="saving", win_count=6))
    play.campaign = play.campaign.but(vessels={"ship": Vessel(id="ship", capacity=20)})
    crowd(play, people_in)
    return play


def test_people_are_fetched_through_a_shut_door_before_their_floor_gives_way():
    play = rescue("hall")
    doom(play, "hall", 6)
    tally, end = fought(play)
    assert tally.winners == {"heroes": 1} and headcount(end.campaign, end.scene_id).saved == 6


def test_people_with_no_way_to_the_ship_are_not_counted_as_saved():
    play = rescue("court")
    relink(play, "bridge", "bank", kind="gap")
    assert fought(play)[0].winners == {"foes": 1}


def test_foes_at_hand_come_before_people_until_a_clock_presses():
    play = rescue("garden")
    assert planned(play, "chom")[0] != "reposition"
    doom(play, "garden", 3)
    assert planned(play, "chom") == ["reposition", "people.help", "run-climb"]


def test_a_leader_gathers_people_who_are_near_before_making_for_the_ship():
    play = rescue("court")
    play.put(play.scene.but(win_count=7))
    assert plan(play, "chom").steps[1].to.span == "bank"
    put_on_map(play, Person(id="gardener", name="Gardener"), Spot(span="garden"))
    assert plan(play, "chom").steps[1].to.span == "garden"


def test_people_are_led_off_a_span_that_is_about_to_go():
    play = toll(chom=("chom", "garden"), kulu=("kulu", "camp"))
    crowd(play, "garden")
    doom(play, "garden", 1)
    assert after_turn(play, "chom").place("crowd").span == "court"


def test_nobody_dives_after_a_beaten_foe():
    play = toll(chom=("chom", "camp"), one=("kulu", "garden"), two=("kulu", "garden", {"life": 0}))
    plunge(play, "two", Spot(span="clouds"))
    assert "rescue" not in planned(play, "one")


def test_scores_outlast_a_change_of_the_library_unless_they_depend_on_it():
    play = toll(chom=("chom", "bank"))
    me = sheet_of(play, "chom")

    def scores(campaign):
        return ranked(Play(play.ruleset, campaign, play.scene_id), me, Outline(), Stances(0, 0))

    def with_arm(name, **changes):
        return keep(play.campaign, need(play.campaign, Arm, name).but(**changes))

    usual = scores(play.campaign)
    assert scores(adopt(play.campaign, [*me.uses(), (Foe, "kulu")])) is usual
    assert scores(with_arm("sling", properties=())) is usual
    assert scores(with_arm(me.held[0], properties=("blunted",))) != usual
    assert scores(play.campaign.but(house_rules={"nobody-dies": True})) is not scores(play.campaign.but(library={}))


def test_a_very_high_guard_is_not_taken_for_one_that_a_blow_could_beat():
    play = toll(chom=("chom", "bank", {"guard": 14}), foe=("imperial-sentinel", "bank", {"strength": 4}))
    me, armor = sheet_of(play, "foe"), 0

    def chance_to_wound(guard):
        outline = Outline.of(sheet_of(play, "chom").but(guard=guard), armor)
        blows = (each for _, each in ranked(play, me.but(overrides={"attack": 10}), outline, Stances(0, 0)))
        return max(sum(chance for _, chance in each.dealt) for each in blows if each.act.action == "melee")

    assert chance_to_wound(8) > 0 == chance_to_wound(14)
