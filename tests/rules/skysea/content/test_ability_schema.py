"""Abilities that come from a pack alone."""

import tomllib

import pytest

from tests.support.skysea import Table, foe, hero, staged
from vtt.errors import Refused
from vtt.rules.skysea.character.sheet import write
from vtt.rules.skysea.content.catalog import keep
from vtt.rules.skysea.content.schema import Ability

PACK = """
[abilities.sand]
name = "Sand in the Eyes"
trigger = "action"
cost = { awareness = 1 }
roll = "maneuver"
extra_die = 4
modifier = "will"
success = [{ guard = -2, boon = { name = "Blinded", rolls = -2, on = ["attack"] } }]
failure = [{ to = "self", guard = -1 }]

[abilities.spite]
name = "Spite"
trigger = "after-attacked"
effects = [{ then = "attack", modifier = -20 }]

[abilities.again]
name = "Again"
trigger = "after-attack"
effects = [{ then = "attack", modifier = -20 }]
"""


def table_with(**abilities):
    play = staged(wandu=hero("wandu", orders={"leaf-on-the-wind": "never"}), kulu=foe(guard=0))
    for name, entry in tomllib.loads(PACK)["abilities"].items():
        play.campaign = keep(play.campaign, Ability(id=name, **entry), "mine")
    for who, names in abilities.items():
        write(play, who, abilities=names)
    return Table(play)


def test_an_action_from_a_pack_is_in_the_bar_and_plays():
    table = table_with(wandu=("sand",))
    sand = table.action("wandu", "ability:sand")
    assert sand.label == "Sand in the Eyes → Kulu"
    assert sand.detail == "higher of d8, d4 · +1 Sand in the Eyes · costs 1 Awareness"
    table.do(sand.command, 1, 2)
    assert (table.sheet("wandu").awareness, table.conditions("kulu")) == (4, ["boon:Blinded"])
    assert table.action("kulu", "melee").detail == "d6 · −2 Blinded"
    table.act("wandu", "forego")
    assert table.conditions("kulu") == []


def test_a_follow_up_does_not_trigger_itself():
    table = table_with(wandu=("again",))
    table.act("wandu", "melee", "kulu", 1)
    assert sum(entry[0].startswith("Wandu attacks") for entry in table.log()) == 2


def test_abilities_that_trigger_each_other_for_ever_are_refused_and_change_nothing():
    table = table_with(wandu=("spite",), kulu=("spite",))
    before = table.document.campaign
    with pytest.raises(Refused, match="set each other off without end: Spite"):
        table.act("wandu", "melee", "kulu", 1)
    assert table.document.campaign == before
