import pytest

from tests.support.skysea import Table, foe, hero
from vtt.errors import Refused
from vtt.rules.skysea.character.advancement import AwardXP
from vtt.rules.skysea.combat.after_fight import AfterFight, scenes_played
from vtt.rules.skysea.combat.recovery import Recover, life_for_stamina, stamina_to_heal
from vtt.rules.skysea.combat.rounds import EndFight
from vtt.rules.skysea.combat.strike_first import StrikeFirst


@pytest.mark.parametrize(
    ("life", "stamina", "buys", "given"),
    [(6, 2, [], 0), (5, 2, [1], 0), (4, 2, [2], 1), (3, 2, [2, 1], 1), (2, 2, [2, 2], 1), (2, 3, [2, 2], 2),
     (1, 1, [2], 1), (3, 1, [2], 0), (1, 0, [], 0)],
)  # fmt: skip
def test_a_rest_suggests_only_what_is_worth_giving(life, stamina, buys, given):
    play = Table(ana={"side": "heroes", "origin": "mazr", "max_life": 6, "life": life, "max_stamina": stamina}).play
    assert (life_for_stamina(play, "ana"), stamina_to_heal(play, "ana")) == (buys, given)


def test_the_end_the_rest_and_the_xp_are_one_step():
    table, both = Table(chom=hero("chom", life=1), wandu=hero("wandu"), kulu=foe()), ("chom", "wandu")
    table.do(StrikeFirst(how="heroes"))
    before, rest = table.play.campaign, Recover(kind="rest", who=both, giving={"chom": 1})
    with pytest.raises(Refused, match="A fight is under way"):
        table.do(AfterFight(recover=rest))
    award = AwardXP(who=both, scenes=scenes_played(table.play), best="wandu", setback="chom", bonus=1)
    table.do(AfterFight(end=EndFight(), recover=rest, award=award))
    chom = table.sheet("chom")
    assert not table.fight and chom.life > 1 and (chom.stamina_spent, chom.xp, chom.scenes) == (1, 3, 0)
    assert "Chom: 0 + 1 scene + 1 bonus + 1 setback = 3 XP" in table.log()[-2] and "Evening 1 ends" in table.log()[-1]
    assert table.document.undo_label == "End the fight, rest, award XP and end the evening"
    table.document.undo()
    assert table.play.campaign == before
