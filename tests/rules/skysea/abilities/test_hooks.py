"""Abilities reach the shared rules only through hooks."""

import re
from pathlib import Path

import pytest

from vtt.rules import skysea
from vtt.rules.skysea.content.catalog import core
from vtt.rules.skysea.content.schema import Ability

CODED = [ability for ability in core(Ability).values() if ability.behaviour]
NAMES = {each.name for each in CODED} | {each.name.upper().replace(" ", "_") for each in CODED}
NAMES |= {"Untether", "Fate's Grasp", "spellbound", "commanded", "mageblade", "wielder"}
IDS = {word for each in CODED for word in (each.id, each.behaviour)}
MODULES = {path.stem for path in Path(skysea.abilities.__path__[0]).iterdir()} - {"hooks"}
MENTION = re.compile(rf"""\b(?:{"|".join(NAMES)})\b|["'](?:{"|".join(IDS)})["']|abilities\.(?:{"|".join(MODULES)})\b""")


def mentions(folder):
    paths = sorted(Path(skysea.__path__[0], folder).rglob("*.py"))
    assert paths
    return [(path.name, word) for path in paths for word in MENTION.findall(path.read_text("utf-8"))]


@pytest.mark.parametrize("folder", ["rolls", "combat", "space", "actions"])
def test_the_shared_rules_name_no_ability(folder):
    assert mentions(folder) == []


def test_the_search_finds_the_abilities_where_they_are():
    assert {("arbiter.py", "Gaze"), ("arbiter.py", '"gaze"'), ("talismans.py", "wielder")} <= set(mentions("abilities"))
