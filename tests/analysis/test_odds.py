"""Skysea's exact odds against three witnesses: icepool, brute force, and the frequencies of seeded play."""

import math
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from icepool import Die, d6, d8

from tests.support.mutation import effort
from tests.support.odds import arena, known_odds
from vtt.analysis.fight import SimulatedFight
from vtt.analysis.odds import by_standing_orders, declining, exact_odds, losses
from vtt.engine import Roll, drive, perform
from vtt.engine.branches import at_random
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.display.action_list import offers

pytestmark = pytest.mark.slow

CASES = list(known_odds.cases())


@pytest.mark.parametrize(("play", "command", "target", "model"), [pytest.param(*c[1:], id=c[0]) for c in CASES])
def test_the_odds_agree_with_icepool(play, command, target, model):
    outcome, loss = model()
    odds = exact_odds(play, command)
    assert odds.results["outcome"] == known_odds.chances(outcome)
    assert odds.life_loss(target) == known_odds.chances(loss)


def duel():
    """Wandu (d6, Agility 3, Guard 3, Armor 1) attacks a raider (d8, Agility 2, Guard 5), and both always counter."""
    play = CASES[0][1].fork()
    play.put(play.creature("wandu").but(orders={"counterattack": "always"}))
    return play, TakeAction(who="wandu", action="melee", target="raider")


def test_a_chain_of_counterattacks_agrees_with_icepool():
    def wandu_strikes(hers, his):
        miss = raider_strikes(hers, his - 1) if his else Die([(0, 0)])
        return d6.map(lambda roll: (0, roll - his) if roll > his else (0, 0) if roll > 2 else miss)

    def raider_strikes(hers, his):
        miss = wandu_strikes(hers - 1, his) if hers else Die([(0, 0)])
        return d8.map(lambda roll: (min(4, roll - hers - 1), 0) if roll > hers else miss)

    play, attack = duel()
    odds, both = exact_odds(play, attack, by_standing_orders(play)), wandu_strikes(3, 5)
    assert odds.unresolved == 0
    assert odds.life_loss("wandu") == known_odds.chances(both.marginals[0])
    assert odds.life_loss("raider") == known_odds.chances(both.marginals[1])


def test_foes_counter_unless_ordered_not_to():
    _, play, attack, *_ = CASES[0]
    assert exact_odds(play, attack, by_standing_orders(play)).loses("wandu") == Fraction(1, 3) * Fraction(4, 8)
    play = play.fork()
    play.put(play.creature("raider").but(orders={"counterattack": "never"}))
    assert exact_odds(play, attack, by_standing_orders(play)).loses("wandu") == 0


def eagerly(request):
    return request.default if request.late else request.options[0].id


def brute_force(play, command, choose, most_runs):
    """Every face of every die, narrated as at the table, with nothing merged. None when there are too many."""

    class Unrolled(Exception):
        pass

    def answer(request):
        if not isinstance(request, Roll):
            return choose(request)
        if not left:
            raise Unrolled(request)
        return left.pop(0)

    found, waiting = Counter(), [((), Fraction(1))]
    for _ in range(most_runs):
        rolled, chance = waiting.pop()
        left, table = list(rolled), play.fork(narrate=True)
        try:
            drive(perform(table, command), answer)
        except Unrolled as stop:
            falls = list(product(*(range(1, die.sides + 1) for die in stop.args[0].dice)))
            waiting += [((*rolled, faces), chance / len(falls)) for faces in falls]
        else:
            for fact in (*table.results.items(), *losses(play, table)):
                found[fact] += chance
        if not waiting:
            return found
        if len(waiting) > most_runs:
            break
    return None


class Enough(Exception):
    pass


def moments(seed):
    """Tables from the middle of a fight of random heroes against the bestiary, played at random."""
    random, seen = Random(seed), []
    scene = arena.generate(arena.Recipe(seed=3, size=4))
    foes = [arena.from_stock(arena.EMPTY, name) for name in random.sample(sorted(arena.core(arena.Foe)), 2)]
    start = arena.table(scene, arena.party(random, 2), foes, arena.camps(scene, random)[:1] * 2)
    mind = arena.RandomPlay(random)

    def watch(play):
        seen.append(play.fork())
        if len(seen) > 10:
            raise Enough

    with suppress(Enough):
        SimulatedFight(start, random, mind, mind, watch).tally()
    return [(play, waiting[0]) for play in seen if (waiting := play.ruleset.tactics.waiting(play))]


def test_merged_branches_agree_with_brute_force_in_the_middle_of_fights():
    compared = set()
    for seed in range(effort(4, 60)):
        random = Random(seed)
        for play, who in moments(seed):
            aimed = [act for act in offers(play, who) if act.target and not act.barred(play)]
            for act in random.sample(aimed, min(1, len(aimed))):
                choose = random.choice((declining, eagerly))
                if (truth := brute_force(play, act, choose, effort(120, 1500))) is not None:
                    odds = exact_odds(play, act, choose)
                    tables = (*odds.results.items(), *odds.losses.items())
                    assert {(key, value): p for key, each in tables for value, p in each.items()} == truth, (seed, act)
                    compared.add((seed, act))
    assert len(compared) >= 12


def test_seeded_play_comes_out_as_often_as_the_odds_say():
    (play, attack), tries = duel(), 1_500
    attack, choose = attack.but(action="outflank"), by_standing_orders(play)
    odds, counts, dice = exact_odds(play, attack, choose), Counter(), at_random(Random(1), choose)
    for _ in range(tries):
        table = play.fork()
        drive(perform(table, attack), dice)
        counts.update([*table.results.items(), *losses(play, table)])
    expected = {(key, value): p for key, each in (odds.results | odds.losses).items() for value, p in each.items()}
    assert counts.keys() <= expected.keys() and len(expected) > 8
    for fact, chance in expected.items():
        assert abs(counts[fact] - tries * chance) <= 1 + 4 * math.sqrt(tries * chance * (1 - chance)), fact
