import pytest

from tests.support.clocks.ford import GAMES, Ford
from tests.support.skysea import Table, foe, hero
from vtt.engine.commands.creatures import RemoveCreature
from vtt.engine.commands.groups import AffectGroup
from vtt.engine.conditions.effect import ConditionEffect
from vtt.engine.effects.creatures import NumberEffect
from vtt.errors import Refused
from vtt.rules.ardor.actions.attacks import Describe, Injure
from vtt.rules.skysea.character.advancement import AwardXP
from vtt.rules.skysea.character.edits import EditSheet
from vtt.rules.skysea.combat.recovery import Recover
from vtt.seats import SHARED_SCREEN, Seat

both_games = pytest.mark.parametrize("game", GAMES)


def last(table):
    return table.document.log()[-1].step


def change(table, amount, *creatures):
    number = next(iter(table.play.ruleset.effects.numbers))
    table.do(AffectGroup(creatures=creatures, effects=(NumberEffect(whom="cause", number=number, amount=amount),)))
    return last(table)


def mend(table, step):
    table.do(table.document.mending(step))


@both_games
def test_only_that_steps_loss_is_taken_back_and_only_once(game):
    ford = Ford(game)
    full = ford.life("ash")
    step = change(ford, -2, "ash")
    change(ford, -1, "ash")
    ford.put("ash", "hill")
    mend(ford, step)
    assert (ford.life("ash"), ford.play.place("ash").span) == (full - 1, "hill")
    with pytest.raises(Refused, match="mended already"):
        mend(ford, step)
    ford.document.undo()
    assert ford.life("ash") == full - 3
    mend(ford, step)
    assert ford.life("ash") == full - 1


@both_games
def test_a_loss_that_was_healed_is_not_given_back_against_a_later_one(game):
    ford = Ford(game)
    step = change(ford, -2, "ash")
    change(ford, 2, "ash")
    change(ford, -2, "ash")
    with pytest.raises(Refused, match="made good since"):
        mend(ford, step)


@both_games
def test_the_fallen_get_up_and_a_condition_goes(game):
    ford = Ford(game)
    start = ford.play.campaign.creatures
    felled = change(ford, -99, "ash", "crow")
    ford.do(AffectGroup(creatures=("birch",), effects=(ConditionEffect(whom="cause", name="Soaked"),)))
    mend(ford, last(ford))
    mend(ford, felled)
    assert ford.play.campaign.creatures == start


@both_games
def test_it_says_why_not(game):
    ford = Ford(game)
    ford.put("ash", "ford")
    reasons = {last(ford): "Nobody lost or gained", change(ford, -1, "ash"): "Ash has dropped to 0"}
    reasons[change(ford, 1, "ash")] = "has been spent or lost since"
    reasons[change(ford, -1, "crow")] = "Crow has been removed"
    change(ford, -99, "ash")
    ford.do(RemoveCreature(who="crow"))
    for step, reason in reasons.items():
        with pytest.raises(Refused, match=reason):
            mend(ford, step)


@both_games
def test_the_players_learn_no_secret_from_it_and_cant_ask(game):
    ford = Ford(game)
    step, screen = change(ford, -1, "dock", "crow"), Seat(ford.document, SHARED_SCREEN)
    with pytest.raises(Refused):
        screen.mending(step)
    mend(ford, step)
    told = screen.log(1)[-1].event
    assert told.text.startswith("The GM takes back") and not told.lines and "Dock" not in str(screen.log(99))


def test_an_attack_gives_back_its_cost_and_its_wound():
    table = Table(chom=hero("chom"), kulu=foe(life=9, max_life=9))
    before = table.sheet("kulu")
    table.act("chom", "melee", "kulu", 6)
    table.pass_all()
    assert table.sheet("kulu").life < before.life
    mend(table, last(table))
    assert table.sheet("kulu") == before


def test_a_rest_and_an_award_are_taken_back_unless_the_xp_is_spent():
    table = Table(chom=hero("chom", life=1, stamina=0))
    before = table.sheet("chom")
    table.do(Recover(kind="rest", who=("chom",), giving={"chom": 1}))
    rest = last(table)
    table.do(AwardXP(who=("chom",), scenes=3))
    award = last(table)
    table.do(EditSheet(who="chom", values={"xp": 1}))
    with pytest.raises(Refused, match="Chom's XP"):
        mend(table, award)
    table.document.undo()
    mend(table, rest)
    mend(table, award)
    assert table.sheet("chom") == before


def test_an_injury_is_taken_back_under_the_name_that_it_got_later():
    ford = Ford("ardor")
    ford.do(Injure(who="ash", rank=8))
    step = last(ford)
    ford.do(Describe(who="ash", injury="Injury", description="Broken rib"))
    assert ford.document.mending(step).mended[0].changes == ("no longer Broken rib d8",)
    mend(ford, step)
    assert not ford.play.creature("ash").sheet.injuries


def test_a_reopened_roll_is_mended_as_the_one_step_that_the_log_shows():
    table = Table(chom=hero("chom"), kulu=foe(life=20, max_life=20))
    before = table.play.campaign.creatures
    table.act("chom", "melee", "kulu", 6)
    table.pass_all()
    first, (request, offer) = table.sheet("kulu").life, table.document.late_offers()[0]
    table.document.random.seed(5)
    table.document.reopen(request, offer.options[-1].id)
    table.pass_all()
    assert first < 20 and table.sheet("chom").spirit < before["chom"].sheet.spirit
    mend(table, last(table))
    assert table.play.campaign.creatures == before
