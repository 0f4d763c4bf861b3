import json

from vtt.cli import main


def roll(capsys, *words):
    status = main(["roll", *words])
    return status, *capsys.readouterr()


def test_a_seed_repeats_the_roll(capsys):
    first, again = (json.loads(roll(capsys, "10d20", "+", "5", "--seed", "3", "--json")[1]) for _ in range(2))
    assert first == again
    assert first["total"] == sum(die["value"] for die in first["dice"]) + 5


def test_odds_are_fractions_by_total(capsys):
    odds = json.loads(roll(capsys, "2d2-2", "--odds", "--json")[1])["odds"]
    assert odds == {"0": "1/4", "1": "1/2", "2": "1/4"}


def test_a_formula_may_start_with_a_minus(capsys):
    assert json.loads(roll(capsys, "-1+d1", "--json")[1])["total"] == 0


def test_an_error_points_at_the_place(capsys):
    status, out, err = roll(capsys, "2d6 + ?")
    assert (status, out) == (2, "")
    assert err.endswith("2d6 + ?\n      ^\n")
