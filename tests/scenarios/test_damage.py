"""A damaged scenario file is played, or refused with its name and the cause. SKYSEA_LONG=1 tries many more."""

import json
import tomllib
from pathlib import Path
from random import Random

import pytest

from tests.support.mutation import clean, effort, json_mutants, toml_mutants, value_mutants
from vtt.scenarios import play_file

pytestmark = pytest.mark.slow

CASES = Path(__file__).parents[1] / "cases"


def play_cleanly(path, mutant):
    path.write_bytes(mutant.data)
    with clean(mutant, naming=path.name):
        json.dumps([each.report() for each in play_file(path, seed=0)], allow_nan=False)


@pytest.mark.parametrize("name", ["basics", "terrain", "abilities", "odds", "ardor"])
def test_a_wrong_value_anywhere(tmp_path, name):
    data = tomllib.loads((CASES / f"{name}.toml").read_text(encoding="utf-8"))
    for seed in range(effort(8, 300)):
        one = {**data, "scenario": [Random(seed).choice(data["scenario"])]}
        for mutant in value_mutants(one, 6, seed):
            play_cleanly(tmp_path / "mutant.json", mutant)


def test_damaged_bytes(tmp_path):
    text = (CASES / "odds.toml").read_text(encoding="utf-8")
    for mutant in toml_mutants(text.encode(), effort(25, 1500)):
        play_cleanly(tmp_path / "mutant.toml", mutant)
    for mutant in json_mutants(json.dumps(tomllib.loads(text)).encode(), effort(25, 1500), seed=1):
        play_cleanly(tmp_path / "mutant.json", mutant)
