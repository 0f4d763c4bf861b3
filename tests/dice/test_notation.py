import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.mutation import clean, effort, text_mutants
from vtt.dice import BadFormula, FormulaRoll, distribution, parse, roll
from vtt.errors import BadInput


def thrown(text, *faces):
    throw, left = FormulaRoll(parse(text)), list(faces)
    while throw.wanted:
        throw.give([left.pop(0) for _ in throw.wanted])
    assert not left
    return throw


@pytest.mark.parametrize(
    ("text", "faces", "total", "reading"),
    [
        ("d8", [5], 5, "d8"),
        ("2d4-2", [1, 4], 3, "2d4 minus 2"),
        ("1D20 + 5", [11], 16, "d20 plus 5"),
        ("d%", [100], 100, "d100"),
        ("4dF", [1, 1, 2, 3], -1, "4dF"),
        ("2d20kh", [4, 17], 17, "higher of 2d20"),
        ("3d20kl", [4, 17, 9], 4, "lowest of 3d20"),
        ("4d6kh3", [1, 6, 3, 3], 12, "4d6, keeping the highest 3"),
        ("4d6 DL1", [2, 6, 3, 3], 12, "4d6, dropping the lowest"),
        ("4d6dl1dh1", [2, 6, 3, 4], 7, "4d6, dropping the lowest, dropping the highest"),
        ("{d8,d6}kh1", [7, 3], 7, "higher of d8, d6"),
        ("{d8, d6}kh", [2, 3], 3, "higher of d8, d6"),
        ("{2d6,d8}kh", [3, 4, 6], 7, "higher of 2d6, d8"),
        ("3d6!", [6, 2, 6, 6, 1, 3], 24, "3d6, with another die for each 6"),
        ("2d6ro1", [1, 4, 1], 5, "2d6, rerolling 1 once"),
        ("d6rr<3", [1, 2, 5], 5, "d6, rerolling less than 3 every time"),
        ("{d8,d6,d6}>=4", [4, 3, 6], 2, "d8, d6, d6, counting each that shows 4 or more"),
        ("{2d6!}≥5", [6, 1, 5], 2, "2d6, with another die for each 6, counting each that shows 5 or more"),
        ("(d20+5)>=15", [10], 1, "(d20 plus 5), counting each that shows 15 or more"),
        ("2*(d4+1)", [3], 8, "2 times (d4 plus 1)"),
        ("1+2x3", [], 7, "1 plus (2 times 3)"),
        ("10-(d4-1)", [3], 8, "10 minus (d4 minus 1)"),
        ("d6/2", [5], 2, "d6 divided by 2 (rounded down)"),
        ("+ (1d6)", [4], 4, "d6"),
        ("-d4", [3], -3, "minus d4"),
        ("d20 + -1", [3], 2, "d20 plus -1"),
        ("/r d6", [2], 2, "d6"),
        ("/ROLL 2d6", [2, 2], 4, "2d6"),
        ("d20 − 1", [7], 6, "d20 minus 1"),
        ("d20–1", [7], 6, "d20 minus 1"),
        ("\ufeff２ｄ６＋１\u00a0\r\n", [1, 2], 4, "2d6 plus 1"),
        ("[[d6]]", [2], 2, "d6"),
    ],
)
def test_a_formula_is_rolled_as_it_reads(text, faces, total, reading):
    assert (thrown(text, *faces).total, parse(text).reading) == (total, reading)


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ("d20+5 # to hit, +2 if d6", "to hit, +2 if d6"),
        ("d20+5 // stealth", "stealth"),
        ("1D20+5 damage", "damage"),
        ("d20+5 kick Kulu 2", "kick Kulu 2"),
        ("d20+5, dex save!", "dex save!"),
        ("d20[Aim]+5 (left hand)", "Aim left hand"),
        ("d20+5 攻撃", "攻撃"),
        ("d20+5 🎲", "🎲"),
    ],
)
def test_a_comment_leaves_the_roll_alone(text, comment):
    assert (parse(text).reading, parse(text).comment) == ("d20 plus 5", comment)


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("", 0, "type a formula"),
        ("2d", 1, "needs its sides"),
        ("d0", 0, "one side"),
        ("d20+", 4, "should follow"),
        ("d20 + str", 5, "should follow"),
        ("d20 5", 4, "missing"),
        ("2d6 d8", 4, "missing"),
        ("2d6 1d8", 4, "missing"),
        ("4d6 d1", 4, "missing"),
        ("2d6 fire + 1d4", 9, "part of the roll"),
        ("2d6 plus 3", 4, "part of the roll"),
        ("2d6 and d8", 8, "part of the roll"),
        ("d20 adv", 4, "2d20kh"),
        ("2d6fire", 3, "can't read"),
        ("d6²", 2, "can't read"),
        ("1.5d6", 1, "whole numbers"),
        ("(d6", 0, "never closed"),
        ("d6)", 2, "closes nothing"),
        ("2d6kh3", 3, "keep 3 of 2"),
        ("2d6dl2", 3, "drop 2 of 2"),
        ("4d6kh3!", 6, "the order"),
        ("3d6!>=5", 4, "{3d6!}>=5"),
        ("d20+d4>=15", 6, "brackets"),
        ("2d6r1", 3, "ro to reroll"),
        ("d1!", 2, "never stop"),
        ("d6rr<7", 2, "never stop"),
        ("d2rr1!", 5, "never stop"),
        ("d6/0", 2, "divide"),
        ("1001d6", 0, "1,000 dice"),
        ("600d6+401d4", 6, "1,000 dice"),
        ("9" * 5000 + "d6", 0, "1,000 dice"),
        ("d" + "9" * 5000, 0, "numbers go up to"),
        ("999999*" * 900 + "2", 0, "too large"),
        ("(" * 21 + "d6" + ")" * 21, 20, "20 nested"),
        ("1+" * 6000, 10_000, "characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_error_points_at_the_place(text, place, cause):
    with pytest.raises(BadFormula) as caught:
        parse(text)
    assert caught.value.place == place
    assert cause in caught.value.cause


@pytest.mark.slow
def test_the_limits_themselves_are_allowed():
    assert len(roll(parse("+".join(["d6"] * 1000)), Random(1)).fallen) == 1000
    assert parse("(1+" * 20 + "d6" + ")" * 20).reading.count("plus") == 20


def test_dice_that_did_not_count_are_marked():
    assert [die.kept for die in thrown("{2d6,d8}kh + d4ro1", 1, 2, 8, 1, 3).fallen] == [False, False, True, False, True]


PIECES = [*"0123469dDF%!khlro(){}[],+-*/<>=# x−é\0", "d6", "2d8", "kh", "ro1", ">=4", "/r "]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
@pytest.mark.slow
def test_any_text_is_rolled_within_its_odds_or_refused(text):
    try:
        formula = parse(text)
        odds = distribution(formula, most_work=20_000)
    except BadInput as error:
        assert 0 <= getattr(error, "place", 0) <= len(text)
    else:
        assert roll(formula, Random(0)).total in odds.chances


@pytest.mark.parametrize("good", ["/r {2d8!, 4d6ro1kh3}kh1 + (d% - 2) * 3 # why", "{d8,d6,4dF}>=4 − 1D20"])
def test_a_damaged_formula_is_rolled_or_refused_cleanly(good):
    for mutant in text_mutants(good.encode(), effort(150, 5000)):
        with clean(mutant):
            formula = parse(mutant.data.decode(errors="surrogateescape"))
            total = roll(formula, Random(0)).total
            odds = distribution(formula, most_work=20_000)
            assert total in odds.chances or odds.unresolved


def test_the_manual_gives_the_true_readings():
    page = (Path(__file__).parents[2] / "docs" / "dice.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(.+)` \| (.+) \|$", page, re.MULTILINE)
    assert len(rows) > 10
    assert [(text, parse(text).reading) for text, _ in rows] == rows


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        *((text, "4d6dl1") for text in ("4d6d1", "4D6D1", "4d6-L", "4d6 - l", "4d6-1L", "4d6pl1", "4W6-L", "!r 4d6d1")),
        ("4d6-H+2", "4d6dh1+2"),
        ("5d6-L2", "5d6dl2"),
        ("4d6ro1d1", "4d6ro1dl1"),
        *((text, "2d6+d4") for text in ("2W6+W4", "2w6 + W4", "2 W6 + 1 W4", "2T6+1T4", "2к6 + д4", "/r 2W6+W4 Feuer")),
        ("d20+5 T2 lock", "d20+5"),
        ("2d6 L", "2d6"),
        ("6 # for Tom", "6"),
    ],
)
def test_dice_as_other_rollers_write_them(theirs, ours):
    assert parse(theirs).term == parse(ours).term


@pytest.mark.parametrize("text", ["6#4d6d1", "/r 6 # 4W6-L # scores", "6#(4d6d1)"])
def test_a_count_before_a_hash_rolls_so_many_times(text):
    rolled = roll(formula := parse(text), Random(1))
    assert formula.reading == "4d6, dropping the lowest, 6 times"
    assert [(len(dice), value) for value, dice in rolled.each] == [
        (4, sum(sorted(die.value for die in dice)[1:])) for _, dice in rolled.each
    ]
    assert (len(rolled.each), rolled.total) == (6, sum(map(int, rolled.result.split(", "))))


@pytest.mark.parametrize("text", ["0#d6", "101#d6", "100#11d6", "3d6 d2", "2d6d8", "d6-L", "2k6", "2d6+1-L"])
def test_what_other_rollers_write_is_refused_where_it_is_too_much_or_unclear(text):
    with pytest.raises(BadFormula):
        parse(text)
