"""Every scenario in tests/cases, with no die left to chance in a step that expects anything."""

from functools import cache
from pathlib import Path

import pytest

from vtt.scenarios import play_scenario, read, stage

CASES = sorted(Path(__file__).parents[1].glob("cases/**/*.toml"))
read_once = cache(read)


def every_scenario():
    for path in CASES:
        for number, scenario in enumerate(read_once(path).scenario):
            yield pytest.param(path, number, id=f"{path.stem}: {scenario.name}")


@pytest.mark.parametrize(("path", "number"), list(every_scenario()))
def test_case(path, number):
    file = read_once(path)
    scenario = file.scenario[number]
    strict = [{**step, "expect": {"unscripted": [], **step.get("expect", {})}} for step in scenario.step]
    played = play_scenario(stage(file, scenario), scenario.but(step=tuple(strict)), seed=0)
    assert played.failures == []
    assert any(step.get("expect") for step in scenario.step), "the scenario expects nothing"
