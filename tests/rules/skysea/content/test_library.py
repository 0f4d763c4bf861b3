"""What ships, and what the manual says of it."""

import re
from pathlib import Path
from typing import get_args
from xml.etree import ElementTree

import pytest

from tests.support.heroes import EMPTY, manual
from vtt.bundled import RESOURCES
from vtt.rules.skysea.content import ability_schema, ability_text
from vtt.rules.skysea.content.bestiary import TEMPERAMENTS, ReadyHero
from vtt.rules.skysea.content.catalog import core
from vtt.rules.skysea.content.foe_csv import COLUMNS
from vtt.rules.skysea.content.library import TABLES
from vtt.rules.skysea.content.schema import Ability, Challenge, Charges, Consequence, Foe, Group, Property

ROOT = Path(__file__).parents[4]
PACKS, HEROES = manual("packs"), manual("heroes")
FOLLOW_UPS = get_args(get_args(ability_schema.AbilityEffect.model_fields["then"].annotation)[0])


def test_each_foe_is_marked_as_ours_and_has_its_own_token_and_way_of_fighting():
    foes = core(Foe).values()
    assert len(foes) >= 16 and all(foe.ours and foe.text for foe in foes)
    assert len({(foe.held, foe.abilities, foe.items, foe.calling) for foe in foes}) == len(foes)
    drawn = [*foes, *core(ReadyHero).values()]
    drawings = {(RESOURCES / "tokens" / f"{each.art}.svg").read_bytes() for each in drawn}
    assert len(drawings) == len(drawn)
    assert all(ElementTree.fromstring(drawing).tag.endswith("svg") for drawing in drawings)


def test_the_manual_counts_what_ships():
    learnable = [each for each in core(Ability).values() if each.ours and each.requires]
    assert not any(each.behaviour for each in learnable)
    assert f"The other {len(learnable)} are ours" in HEROES
    assert f"the {len(core(Foe))} foes and {len(core(Challenge))} challenges are ours" in HEROES


def test_each_of_our_abilities_has_a_scenario():
    cases = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "tests/cases").glob("skysea-*.toml"))
    assert [name for name, each in core(Ability).items() if each.ours and f'name = "{name}:' not in cases] == []


def test_every_part_is_documented_and_can_be_read_out():
    records = (*TABLES.values(), ability_schema.AbilityEffect, ability_schema.Boon, Charges, Consequence)
    words = {key for record in records for key in record.model_fields} | {*TABLES, *TEMPERAMENTS, *FOLLOW_UPS}
    for kind in (
        ability_schema.Trigger,
        ability_schema.RollName,
        ability_schema.Circumstance,
        ability_schema.Gift,
        Property,
        Group,
    ):
        words |= set(get_args(kind))
    written = set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`\n]+)`", PACKS))))
    assert words - written == set()
    said = ability_text.TRIGGERS, ability_text.CIRCUMSTANCES, ability_text.GIFTS, ability_text.FOLLOW_UPS
    kinds = *map(get_args, (ability_schema.Trigger, ability_schema.Circumstance, ability_schema.Gift)), FOLLOW_UPS
    assert [set(table) for table in said] == [set(kind) for kind in kinds]
    assert all(column in HEROES for column in COLUMNS)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("rally", "As the turn's action, for 2 Spirit. Then each ally in range gains Guard equal to Will."),
        ("hardy", "Always. The owner has +1 maximum Life."),
        (
            "flurry",
            "After attacking, on Melee, if it was a block, for 1 Awareness. Then the target faces a free attack at −1.",
        ),
    ],
)
def test_parts_in_words(name, said):
    assert " ".join(ability_text.reading(EMPTY, core(Ability)[name])) == said
