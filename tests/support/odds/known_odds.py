"""The scenarios of tests/cases/odds.toml, and the same dice written out for icepool."""

from fractions import Fraction
from pathlib import Path

from icepool import d6, d8, highest

from vtt.scenarios import read, stage
from vtt.scenarios.schema import ScenarioStep


def _graded(roll, low, high):
    return roll.map(lambda result: "success" if result > high else "partial" if result > low else "failure")


def _wound(roll, guard):
    return roll.map(lambda result: max(0, result - guard))


def plain():
    return _graded(d6, 2, 5), _wound(d6, 5)


def from_high_ground():
    shot = highest(d6, d8) - 2
    return _graded(shot, 0, 3), _wound(shot, 3)


def thrust():
    blow = d8.reroll([1, 2], depth=1)
    return _graded(blow, 2, 5), _wound(blow, 5)


def outflank():
    maneuver = _graded(d8, 1, 3)
    return maneuver, maneuver.map({"success": _wound(d6 + 3, 5), "partial": _wound(d6 - 2, 5), "failure": 0})


def chances(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


def cases():
    """For each: its name, the table, the command, the target, and icepool's outcome and loss of Life."""
    file = read(Path(__file__).parents[2] / "cases" / "odds.toml")
    for scenario, model in zip(file.scenario, (plain, from_high_ground, thrust, outflank), strict=False):
        play, step = stage(file, scenario), ScenarioStep.model_validate(scenario.step[0])
        yield scenario.name, play, play.ruleset.scenario_rules.command(play, step.action), step.target, model
