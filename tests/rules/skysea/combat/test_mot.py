import pytest

from tests.support.skysea import Table, foe, hero
from vtt.errors import Refused
from vtt.rules.skysea.character.edits import EditSheet
from vtt.rules.skysea.combat.after_fight import AfterFight
from vtt.rules.skysea.combat.last_rolls import can_survive
from vtt.rules.skysea.combat.mot import AnswerBargain, LayToRest, OfferBargain, standing
from vtt.rules.skysea.combat.rounds import EndFight
from vtt.rules.skysea.combat.strike_first import StrikeFirst


def dying(**more):
    table = Table(chom=hero("chom"), wandu=hero("wandu"), kulu=foe())
    table.do(StrikeFirst(how="heroes"))
    table.do(EditSheet(who="wandu", values={"life": 0, "brace": 4, **more}))
    table.do(EditSheet(who="kulu", values={"life": 0}))
    return table


def test_with_no_foe_left_the_fight_ends_and_the_dying_roll_to_the_end():
    table = dying(spirit=0)
    assert table.play.ruleset.round(table.play).advance.id == "end-fight" and not can_survive(table.play, "wandu")
    table.do(AfterFight(end=EndFight(), rolling=("wandu",)), 4, 1, 6, 2, 1)
    assert not table.fight and standing(table.play.creature("wandu")) == "undecided"


def test_spirit_is_spent_on_survive_or_the_gm_spares_them():
    table = dying(will=2, spirit=2)
    table.do(AfterFight(end=EndFight(), rolling=("wandu",)), 4)
    assert (table.sheet("wandu").soul, table.sheet("wandu").spirit) == ("stable", 1)
    table.document.undo()
    table.do(AfterFight(end=EndFight(), spared=("wandu",)))
    assert (table.sheet("wandu").soul, table.sheet("wandu").spirit) == ("stable", 2)


def test_a_bargain_is_offered_taken_and_remembered_at_the_next_death():
    table = dying(soul="gone")
    with pytest.raises(Refused, match="nothing"):
        table.do(AnswerBargain(who="wandu"))
    table.do(OfferBargain(who="wandu", terms="A soul for a soul"))
    table.do(table.action("wandu", "take-bargain").command)
    assert (table.sheet("wandu").life, table.sheet("wandu").soul) == (4, None)
    table.do(EditSheet(who="wandu", values={"life": 0, "soul": "gone"}))
    assert standing(table.play.creature("wandu")) == "undecided"
    (badge,) = (each for each in table.play.ruleset.summary(table.play, "wandu").badges if each.id == "chosen")
    assert badge.tip == "Day 1: A soul for a soul"


def test_a_hero_lost_to_the_skysea_comes_back_beside_the_party():
    table = Table(chom=hero("chom"), wandu=hero("wandu"))
    play = table.play
    sky = next(span.id for span in play.scene.spans.values() if span.sky)
    play.put(play.place("wandu").but(span=sky, stance="plunging"))
    play.put(play.creature("wandu").but(sheet=table.sheet("wandu").but(life=0, soul="gone")))
    table = Table(play)
    table.do(OfferBargain(who="wandu"))
    table.do(AnswerBargain(who="wandu"))
    assert (table.play.place("wandu").span, table.play.place("wandu").stance) == (play.place("chom").span, "standing")


def test_the_living_are_not_laid_to_rest():
    with pytest.raises(Refused, match="Chom is not gone"):
        dying().do(LayToRest(who="chom"))
