"""Rounds, and what real fights do to them."""

import pytest

from tests.support.skysea import Table, foe, hero
from vtt.engine import drive
from vtt.engine.commands.creatures import AddCreature, Place, RemoveCreature
from vtt.engine.footing import LostFooting
from vtt.errors import Refused
from vtt.model import Spot
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.character.edits import EditSheet, LayArm
from vtt.rules.skysea.combat.rounds import EndFight, EndRound
from vtt.rules.skysea.combat.state import state_of
from vtt.rules.skysea.combat.strike_first import StrikeFirst
from vtt.rules.skysea.space.falling import Fall


def fight(how="heroes", **more):
    table = Table(**{"chom": hero("chom"), "wandu": hero("wandu"), "kulu": foe(), "brute": foe(held=[]), **more})
    table.do(StrikeFirst(how=how))
    return table


def round_of(table):
    return table.play.ruleset.round(table.play)


def test_first_strikers_then_foes_then_heroes_each_in_any_order():
    table = Table(chom=hero("chom"), wandu=hero("wandu"), kulu=foe(), ally=foe("villager", side="allies"))
    table.do(StrikeFirst(how="challenge"), 1, 1, 8)
    assert (round_of(table).title, round_of(table).waiting) == ("First strike", ("wandu",))
    assert table.action("chom", "forego").refusal.reason == "Chom didn't strike first."
    table.act("wandu", "forego")
    assert (round_of(table).title, round_of(table).waiting) == ("Round 1 · Foes", ("kulu",))
    assert table.action("wandu", "forego").refusal.reason == "It is the foes' round."
    table.act("kulu", "forego")
    assert (round_of(table).title, round_of(table).waiting) == ("Round 2 · Heroes", ("ally", "chom", "wandu"))
    table.act("wandu", "forego")
    assert table.action("wandu", "forego").refusal.reason == "Wandu has acted this round."


def test_a_turn_that_has_moved_stays_open_while_others_act():
    table = fight()
    table.act("chom", "reposition", to=Spot(span="lane"))
    table.act("wandu", "forego")
    with pytest.raises(Refused, match="repositioned already"):
        table.act("chom", "reposition", to=Spot(span="far"))
    table.act("chom", "forego")
    assert (table.sheet("chom").guard, table.fight.side) == (7, "foes")


def test_the_gm_waives_a_check_and_the_log_says_so():
    table = fight()
    table.do(TakeAction(who="kulu", action="melee", target="chom"), 4, waive=True)
    assert table.log()[-2] == ["The GM waives a check", "It is the heroes' round."]
    assert (table.sheet("chom").guard, table.fight.waiting) == (5, ("chom", "wandu"))


def test_ending_a_round_makes_the_rest_forego_and_the_dying_roll():
    table = fight(wandu=hero("wandu", life=0), chom=hero("chom", guard=3))
    table.do(EndRound(), 1)
    assert (table.sheet("chom").guard, table.sheet("wandu").soul, table.fight.side) == (4, "detached", "foes")


def test_bystanders_act_when_the_gm_says_and_markers_never():
    table = fight(villager=foe("villager", side="neutral"), flag={"marker": True})
    assert table.fight.waiting == ("chom", "wandu")
    table.act("villager", "reposition", to=Spot(span="lane"))
    with pytest.raises(Refused, match="only a marker"):
        table.act("chom", "melee", "flag")
    table.do(table.play.ruleset.move(table.play, "flag", Spot(span="far")).command)
    assert (table.play.place("villager").span, table.play.place("flag").span) == ("lane", "far")


def test_a_latecomer_and_a_turncoat_join_their_sides_next_round():
    table = fight()
    table.do(AddCreature(creature=table.play.creature("chom"), at=Spot(span="yard")))
    table.edit("brute", side="allies")
    table.edit("wandu", side="foes")
    assert table.fight.waiting == ("chom",)
    assert table.action("chom-2", "forego").refusal.reason == "Chom 2 acts in a later round."
    table.act("chom", "forego")
    assert table.fight.waiting == ("kulu", "wandu")
    table.do(EndRound())
    assert table.fight.waiting == ("brute", "chom", "chom-2")


def test_surrender_and_flight_end_holds_and_then_the_fight():
    table = fight("foes")
    table.act("brute", "grab", "wandu", 6)
    table.answer()
    table.answer("brute.hold", 1)
    table.edit("brute", status="surrendered")
    assert table.conditions("wandu") == [] and round_of(table).advance.id == "end-round"
    table.edit("kulu", status="fled")
    assert (round_of(table).subtitle, round_of(table).advance.id) == ("No foes are left", "end-fight")
    table.do(EditSheet(who="chom", values={"guard": 1}))
    table.do(EndFight())
    assert (table.fight, table.sheet("chom").guard, table.sheet("chom").scenes) == (None, 7, 1)


def test_deleting_the_last_to_act_in_mid_turn_moves_the_round_on_and_undo_brings_it_back():
    table = fight(chom=hero("chom", life=2))
    table.act("wandu", "forego")
    table.act("chom", "reposition", to=Spot(span="lane"))
    before = table.document.campaign
    table.do(RemoveCreature(who="chom", for_good=True))
    assert (table.fight.side, table.fight.waiting) == ("foes", ("brute", "kulu"))
    table.document.undo()
    assert table.document.campaign == before


@pytest.mark.parametrize("gone", ["brute", "chom"])
def test_deleting_either_side_of_a_hold_ends_it(gone):
    table = fight("foes")
    table.act("brute", "grab", "chom", 3)
    table.answer("brute.hold", 6)
    assert table.conditions("chom") == ["held"]
    table.do(RemoveCreature(who=gone, for_good=True))
    assert table.conditions(({"brute", "chom"} - {gone}).pop()) == []


def test_deleting_the_target_while_it_is_asked_takes_the_attack_back():
    table = fight("foes")
    table.act("kulu", "melee", "wandu", 6)
    assert table.asked() == ["wandu.leaf-on-the-wind"]
    table.do(RemoveCreature(who="wandu", for_good=True))
    assert "wandu" not in table.document.campaign.creatures
    assert (table.document.request, table.fight.waiting) == (None, ("brute", "kulu"))


def test_deleting_an_onlooker_while_it_is_asked_lets_the_attack_go_on():
    table = fight("foes", matreyu=hero("matreyu"))
    table.do(EditSheet(who="chom", values={"guard": 3}))
    table.act("kulu", "melee", "chom")
    assert table.asked() == ["matreyu.one-step-ahead"]
    table.do(RemoveCreature(who="matreyu", for_good=True))
    table.pass_all()
    assert table.log()[-1][0].startswith("Kulu attacks Chom") and table.fight.acted == ("kulu",)


def test_editing_life_drops_and_revives():
    table = fight()
    table.do(EditSheet(who="chom", values={"life": 0}))
    assert (table.conditions("chom"), table.sheet("chom").guard) == (["dying"], 0)
    table.do(EditSheet(who="chom", values={"life": 2}))
    assert table.conditions("chom") == []


def test_the_gm_confirms_a_plunge_after_the_fallers_side_has_had_a_round():
    table = fight("foes")
    table.do(Fall(who="chom", to=Spot(span="void")))
    table.answer()
    table.do(EndRound())
    assert (table.document.request, table.fight.waiting) == (None, ("wandu",))
    assert table.action("wandu", "rescue:chom").refusal is None
    table.act("wandu", "forego")
    assert table.asked() == ["gm.lost", "gm.one-more-round"]
    table.answer("gm.lost")
    assert (table.conditions("chom"), table.fight.side) == (["gone"], "foes")


def test_the_mageblade_acts_right_after_its_sorcerer_and_goes_home_when_the_fight_ends():
    sorcerer = {"side": "heroes", "calling": "sorcerer", "items": ["mageblade"], "stowed": ["dagger"]}
    table = fight(tey=sorcerer)
    table.act("tey", "mageblade")
    assert table.action("tey-mageblade", "melee").refusal.reason == "The blade acts right after Tey."
    table.act("tey", "forego")
    assert table.fight.waiting == ("tey-mageblade", "chom", "wandu")
    table.do(table.action("tey", "blade-strike", "kulu").command, 6)
    assert (table.sheet("kulu").life, table.fight.waiting) == (4, ("chom", "wandu"))
    table.do(EndFight())
    assert "tey-mageblade" not in table.document.campaign.creatures and table.sheet("tey").stowed == ("dagger",)


def test_an_ambush_comes_into_view_as_the_fight_starts_if_the_gm_says_so():
    table = Table(chom=hero("chom"), kulu=foe(unseen=True))
    table.do(round_of(table).advance.command.but(reveal=True), 4)
    assert not table.play.place("kulu").unseen and round_of(table).advance.id == "end-round"


def test_an_implement_rolls_its_charges_when_it_is_gained_and_keeps_them_on_the_ground():
    table = fight(wandu=hero("wandu", held=["dagger"]))
    table.do(LayArm(arm="kotharian-spear", span="yard"))
    table.do(table.action("wandu", "equip:kotharian-spear+dagger").command, 3)
    assert table.sheet("wandu").charges == {"kotharian-spear": 3}
    table.act("wandu", "equip", held=("dagger",))
    assert [badge.label for badge in table.play.ruleset.span_badges(table.play)["yard"]] == ["Kotharian Spear"]
    table.act("chom", "equip", held=("kotharian-spear",))
    assert (table.sheet("wandu").charges, table.sheet("chom").charges) == ({}, {"kotharian-spear": 3})


def test_moving_someone_out_of_reach_ends_a_hold():
    table = fight("foes")
    table.act("brute", "grab", "chom", 3)
    table.answer("brute.hold", 6)
    table.do(Place(who="chom", to=Spot(span="far")))
    assert table.conditions("chom") == table.conditions("brute") == []


def test_deleting_a_creature_from_another_scene_leaves_this_ones_round_sound():
    table = fight("foes")
    table.act("brute", "grab", "chom", 3)
    table.answer("brute.hold", 6)
    play = table.play
    play.put(play.scene.but(id="camp", rules=None, placements={}))
    elsewhere = Table(play)
    elsewhere.document.show_scene("camp")
    for who in ("brute", "kulu"):
        elsewhere.do(RemoveCreature(who=who, for_good=True))
    elsewhere.document.show_scene(play.scene_id)
    assert (elsewhere.conditions("chom"), elsewhere.fight.waiting, elsewhere.fight.acted) == ([], (), ())


@pytest.mark.parametrize(("answer", "life"), [("gm.fall", 2), ("pass", 4)])
def test_taking_away_what_someone_stands_on_offers_the_gm_the_fall(answer, life):
    play = fight(chom=hero("chom", height=2)).play
    falls = [LostFooting("chom", Spot(span="yard"), 2)]
    drive(play.ruleset.lose_footing(play, falls), lambda asked: "pass" if asked.late else answer)
    assert (play.place("chom").height, Table(play).sheet("chom").life) == (0, life)


def test_the_party_takes_back_its_own_arms_when_the_fight_ends():
    table = fight(
        matreyu=hero("matreyu"),
        satiah=hero("satiah", held=[], stowed=["dagger"], items=["mageblade"], calling="sorcerer"),
    )
    table.do(LayArm(arm="staff", span="yard"))
    table.act("matreyu", "throw", "kulu", using="shortsword")
    table.act("chom", "equip", held=("mace",))
    table.act("wandu", "equip", held=())
    table.do(EditSheet(who="wandu", values={"life": 0}))
    table.act("satiah", "mageblade")
    table.act("satiah", "dismiss", text="mageblade")
    table.do(EndFight(gather=False))
    assert len(state_of(table.play).ground) == 6
    table.document.undo()
    table.do(EndFight())
    assert table.sheet("matreyu").held == ("shortsword", "light-shield")
    assert (table.sheet("chom").held, table.sheet("chom").stowed) == (("mace",), ("spear", "heavy-shield"))
    assert (table.sheet("satiah").held, table.sheet("satiah").stowed) == ((), ("dagger",))
    assert [thing.arm for thing in state_of(table.play).ground] == ["staff", "sling"]


def test_talk_leads_the_actions_toward_a_bystander_until_a_fight_starts():
    table = Table(chom=hero("chom"), kulu=foe(), priest=foe("villager", side="neutral", regard="wary"))

    def first(target):
        return [action.id for action in table.play.ruleset.actions(table.play, "chom", target)[:2]]

    assert first("priest") == ["persuade", "deceive"]
    assert "deceive" not in first("kulu")
    table.do(StrikeFirst(how="heroes"))
    assert "persuade" not in first("priest")
