"""How often the table is stopped, with every reaction set to ask."""

import pytest

from tests.support.skysea import PARTY, Table, foe, hero
from vtt.model import Spot
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.actions.group import GroupChallenge
from vtt.rules.skysea.character.advancement import AwardXP
from vtt.rules.skysea.character.edits import EditSheet
from vtt.rules.skysea.character.sheet import stats
from vtt.rules.skysea.combat.strike_first import StrikeFirst

pytestmark = pytest.mark.slow

PACK = [f"kulu-{number}" for number in range(1, 7)]


def six_on_six(**more):
    party = {name: hero(name, life=9, max_life=9) for name in PARTY}
    table = Table(**party, **{who: foe(**more) for who in PACK})
    assert len({table.sheet(who).calling for who in PARTY}) == 6
    table.do(StrikeFirst(how="foes"))
    return table


def calling(table, name):
    return next(who for who in PARTY if table.sheet(who).calling == name)


def stops(table):
    """Pass on everything, and list what each stop was about."""
    found = []
    while request := table.document.request:
        found.append((request.about, table.asked()))
        table.answer()
    return found


@pytest.mark.parametrize("face", range(1, 7))
def test_six_like_foes_stop_the_table_once_before_their_rolls_and_then_only_where_it_matters(face):
    table = six_on_six()
    table.otherwise, steps = face, len(list(table.document.steps()))
    before = {who: table.sheet(who) for who in PARTY}
    table.do(table.action(PACK[0], "together").command)
    first, *later = stops(table)

    assert first == ("before-roll", ["matreyu.one-step-ahead"])
    arbiter = calling(table, "arbiter")
    missed = [who for who, sheet in before.items() if face <= min(sheet.agility, sheet.guard)]
    expected = [("after-attack", [f"{who}.counterattack"]) for who in missed]
    expected += [("open-roll", ["wandu.leaf-on-the-wind"])] * ("wandu" not in missed)
    will, guard, agility = (getattr(before[arbiter], name) for name in ("will", "guard", "agility"))
    wounds = face - guard > stats(table.play, arbiter).armor
    changes = wounds or face - will <= guard < face or face - will <= agility < face <= guard
    expected += [("open-roll", [f"{arbiter}.gaze"])] * changes
    assert sorted(later) == sorted(expected)
    assert len(list(table.document.steps())) == steps + 1
    assert (table.fight.side, set(table.fight.waiting)) == ("heroes", set(PARTY))


def test_one_step_ahead_is_declared_for_several_attacks_in_that_one_window():
    table = six_on_six()
    awareness = table.sheet("matreyu").awareness
    table.do(table.action(PACK[0], "together", "wandu").command)
    table.answer("matreyu.one-step-ahead:all")
    assert "before-roll" not in [about for about, _ in stops(table)]
    assert table.sheet("matreyu").awareness == 0
    assert sum("Stumbles" in line for entry in table.log() for line in entry) == awareness


def test_like_foes_close_in_and_those_too_far_keep_their_turn():
    table = Table(chom=hero("chom"), near=foe(), next=foe(span="lane"), far=foe(span="far"), shrimp=foe("girtablin"))
    table.do(StrikeFirst(how="foes"))
    table.otherwise = 3
    table.do(table.action("near", "together", "chom").command)
    assert table.play.place("next").span == "yard"
    assert (table.fight.acted, table.fight.waiting) == (("near", "next"), ("far", "shrimp"))


def test_an_attacker_whose_target_has_dropped_takes_the_next():
    table = Table(a=hero("chom", life=1, guard=0), b=hero("chom"), one=foe(), two=foe(), three=foe())
    table.otherwise = 6
    table.do(table.action("one", "together").command)
    assert [entry[0] for entry in table.log()] == ["One attacks A: hit", "Three attacks B: block", "Two attacks B: hit"]


def test_invoke_stays_on_the_last_roll_and_reopens_it_with_the_same_dice():
    table = Table(chom=hero("chom"), wandu=hero("wandu"), kulu=foe())
    table.act("wandu", "melee", "kulu", 2)
    assert table.document.request is None and table.sheet("kulu").life == 6
    ((name, request),) = table.document.late_offers()
    assert {option.by for option in request.options} == {"chom", "wandu"}
    table.document.reopen(name, "chom.invoke:20")
    dice = table.document.log()[-1].event.dice
    assert [(die.name, die.sides) for die in dice] == [("attack", 6), ("ideal", 20)] and dice[0].face == 2
    assert table.sheet("chom").spirit == 1


def test_guard_or_awareness_is_never_asked_and_is_remembered():
    table = Table(wandu=hero("wandu"), kulu=foe())
    table.act("wandu", "reposition", to=Spot(span="lane"))
    assert (table.sheet("wandu").guard, table.document.request) == (2, None)
    ((name, request),) = table.document.late_offers()
    table.document.reopen(name, request.options[0].id)
    table.act("wandu", "reposition", to=Spot(span="far"), anew=True)
    assert (table.sheet("wandu").guard, table.sheet("wandu").awareness) == (3, 3)


def test_strike_first_is_one_step_with_one_window_for_all_the_partials():
    table = Table(chom=hero("chom"), matreyu=hero("matreyu"), wandu=hero("wandu"), etana=hero("etana"), kulu=foe())
    table.do(StrikeFirst(), 1, 2, 2, 3)
    assert table.asked() == ["chom.advance", "etana.advance", "matreyu.advance"]
    table.answer("matreyu.advance:awareness")
    table.answer()
    assert (table.fight.side, table.fight.waiting) == ("first", ("matreyu", "wandu"))
    table.document.undo()
    assert table.fight is None


def test_a_group_challenge_applies_its_losses_and_counts_toward_xp():
    table = Table(chom=hero("chom"), matreyu=hero("matreyu", items=["finding-faience"]), wandu=hero("wandu"))
    table.do(GroupChallenge(who=("chom", "matreyu", "wandu"), challenge="balloon-crash"), 4, 2, 8)
    assert (table.sheet("chom").stamina, table.sheet("matreyu").life, table.sheet("wandu").life) == (3, 3, 4)
    award = next(each.command for each in table.play.ruleset.table_actions(table.play) if each.id == "award-xp")
    assert award == AwardXP(who=("chom", "matreyu", "wandu"), scenes=1)
    table.do(award.but(bonus=2, best="wandu"))
    assert [table.sheet(who).xp for who in award.who] == [3, 3, 4]
    assert table.sheet("matreyu").charges == {"finding-faience": 11}


def test_the_party_rests_in_one_step_and_gives_only_the_stamina_that_its_wounds_need():
    table = Table(chom=hero("chom", life=1, spirit=0), wandu=hero("wandu"), matreyu=hero("matreyu", life=0))
    rest = next(each for each in table.play.ruleset.table_actions(table.play) if each.id == "rest")
    table.do(rest.command)
    assert (table.sheet("chom").life, table.sheet("chom").spirit, table.sheet("chom").stamina_spent) == (4, 2, 1)
    assert (table.sheet("wandu").stamina_spent, table.sheet("matreyu").soul) == (0, "dying")


@pytest.mark.parametrize(("guard", "asked"), [(4, True), (5, False)])
def test_one_step_ahead_is_asked_only_if_the_best_roll_would_take_life(guard, asked):
    """A kulu attacks with a d6, and Wandu has Armor 1."""
    table = Table(matreyu=hero("matreyu"), wandu=hero("wandu"), kulu=foe())
    table.do(EditSheet(who="wandu", values={"guard": guard}))
    table.do(StrikeFirst(how="foes"))
    table.otherwise = 3
    table.do(TakeAction(who="kulu", action="melee", target="wandu"))
    assert ("before-roll" in [about for about, _ in stops(table)]) == asked
