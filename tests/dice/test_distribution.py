from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from icepool import d6, d8, d20

from vtt.dice import FormulaRoll, distribution, parse
from vtt.errors import BadInput


def chances(text):
    return distribution(parse(text)).chances


def brute_force(text, most_dice=9):
    """Every way that the roller itself can go, up to a number of dice."""
    formula, found, waiting = parse(text), Counter(), [((), Fraction(1))]
    while waiting:
        given, chance = waiting.pop()
        throw = FormulaRoll(formula)
        for faces in given:
            throw.give(faces)
        if not throw.wanted:
            found[throw.total] += chance
        elif len(throw.fallen) <= most_dice:
            ways = list(product(*(range(1, dice.sides + 1) for dice in throw.wanted)))
            waiting += [((*given, faces), chance / len(ways)) for faces in ways]
    return found


@pytest.mark.parametrize(
    "text",
    [
        *("2d4-2", "4dF", "3d6kl2", "4d4dl1dh1", "2d6ro1", "3d4ro<3kh2", "{d8,d6,d6}>=4", "{2d4,d8,d4+2}kh2"),
        *("{d4,d6,d4}kl", "3d6kh2>4", "d4*d4-d6/2", "-(d4-3)/2", "{d4*3,d4*3}", "0d6+1", "(d8+2)=5"),
    ],
)
def test_the_odds_are_those_of_the_roller(text):
    assert chances(text) == brute_force(text)


@pytest.mark.parametrize("text", ["2d4!", "2d4!kh2", "2d4!dl1", "{2d4!}>=3", "d4ro1!", "d4rr1", "2d4!kl"])
def test_endless_dice_agree_with_the_roller_up_to_the_bound(text):
    odds, rolled = distribution(parse(text)), brute_force(text)
    assert odds.unresolved < 1e-9
    missing = 1 - sum(rolled.values())
    assert missing < 0.01
    for total, chance in odds.chances.items():
        assert -odds.unresolved <= chance - rolled[total] <= missing


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("4d6kh3", d6.highest(4, 3)),
        ("2d20kh+5", d20.highest(2) + 5),
        ("{d8,d6}kh1", icepool.highest(d8, d6)),
        ("30d6", 30 @ d6),
        ("12d8kl5", d8.lowest(12, 5)),
        ("10d6>=5", 10 @ (d6 >= 5)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_odds_agree_with_icepool(text, die):
    assert chances(text) == {total: Fraction(ways, die.denominator()) for total, ways in die.items()}


def test_a_thousand_dice_can_be_worked_out():
    assert chances("1000d6")[1001] == Fraction(1000, 6**1000)


@pytest.mark.parametrize("text", ["1000d1000", "1000d20kh500", "d1000000", "d9999*d9999"])
def test_too_much_work_is_refused(text):
    with pytest.raises(BadInput, match="too many outcomes"):
        distribution(parse(text), most_work=500_000)
