"""The odds, on a game that is neither of those that ship."""

from fractions import Fraction

import pytest

from tests.support import tiny
from vtt.analysis.odds import by_standing_orders, declining, exact_odds, odds_of
from vtt.engine import Die, Play, Roll, drive
from vtt.errors import Refused

JAB = tiny.Jab(by="ash", on="birch")


@pytest.fixture
def play():
    return Play(tiny.RULESET, tiny.campaign(), "inn")


def order(play, who, **orders):
    play.put(play.creature(who).but(orders=orders))


def test_reactions_follow_standing_orders(play):
    assert exact_odds(play, JAB, by_standing_orders(play)).life_loss("ash") == {0: 1}
    order(play, "birch", riposte="always")
    odds = exact_odds(play, JAB, by_standing_orders(play))
    assert odds.results["outcome"] == {"success": Fraction(1, 2), "failure": Fraction(1, 2)}
    assert odds.life_loss("ash") == {0: Fraction(3, 4), 1: Fraction(1, 4)}
    assert odds.unresolved == 0


def test_a_chain_with_no_end_is_cut_and_the_truth_lies_within_the_bound(play):
    order(play, "ash", riposte="always")
    order(play, "birch", riposte="always")
    odds = exact_odds(play, JAB, by_standing_orders(play), most_runs=300)
    assert 0 < odds.unresolved < Fraction(1, 10)
    for who, truth in (("birch", Fraction(2, 3)), ("ash", Fraction(1, 3))):
        assert odds.loses(who) < truth < odds.loses(who) + odds.unresolved


def test_a_barred_command_has_no_odds(play):
    with pytest.raises(Refused, match="Choose someone"):
        exact_odds(play, tiny.Jab(by="ash", on=None))


def test_branches_that_a_rule_reads_alike_are_run_once(play):
    runs = []

    async def streak(table):
        table.results["streak"] = 0
        while True:
            roll = Roll("ash", (Die("jab", 6), Die("jab", 6)), "", reads="highest")
            lucky = max(await roll) > 3
            roll.read_as(lucky)
            if not lucky:
                return table
            table.results["streak"] += 1

    def trial(answerer):
        runs.append(1)
        return drive(streak(play.fork()), answerer)

    odds = odds_of(play, trial, declining)
    assert odds.results["streak"][40] == Fraction(3, 4) ** 40 / 4
    assert odds.unresolved == Fraction(3, 4) ** 73 < Fraction(1, 10**9)
    assert len(runs) == 1 + 6 * 73
