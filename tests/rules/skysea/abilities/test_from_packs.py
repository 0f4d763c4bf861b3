"""The parts from which a pack builds abilities, and the examples of docs/packs.md, in play."""

from contextlib import suppress
from random import Random
from typing import get_args

import pytest

from tests.support import random_play
from tests.support.heroes import EMPTY, document_with, examples, manual, write_pack
from tests.support.mutation import effort
from vtt.cli import main
from vtt.engine.commands.library import KeepEntries, with_entries
from vtt.errors import BadInput, Refused
from vtt.rules import ruleset_named
from vtt.rules.skysea.character.creation.choices import faults
from vtt.rules.skysea.character.creation.draft import HeroDraft
from vtt.rules.skysea.character.creation.random_hero import filled_in
from vtt.rules.skysea.character.edits import EditSheet
from vtt.rules.skysea.content import ability_schema, ability_text
from vtt.rules.skysea.content.library import LIBRARY, entry_of
from vtt.rules.skysea.terms import ACTION_DICE, DEFENSES, POOLS
from vtt.storage import packs
from vtt.storage.formats.foe_csv import foes_from_text
from vtt.storage.packs.entries import read_entry

PACKS, HEROES = manual("packs"), manual("heroes")


@pytest.fixture
def documented():
    """The manual's examples, installed as one pack."""
    for number, text in enumerate(examples(PACKS, "toml")):
        write_pack(text, f"pirates/{number}.toml")
    (pack,) = packs.installed("skysea")
    assert pack.faults == []
    return with_entries(EMPTY, pack.entries.values())


def test_the_manuals_origin_and_calling_make_a_legal_hero(documented):
    draft = filled_in(documented, HeroDraft(origin=("harpy",), calling=("corsair",)), Random(0))
    assert faults(documented, draft) == []


def test_the_manuals_spreadsheet_and_fault_are_true():
    (text,) = examples(HEROES, "csv")
    foes = foes_from_text(ruleset_named("skysea"), EMPTY, text).entries
    assert [(each.content.name, each.content.held) for each in foes] == [
        ("Harbor thug", ("club",)),
        ("Roof slinger", ("sling",)),
    ]
    write_pack(examples(PACKS, "toml")[0].replace("sicklesword", "sickelsword"))
    (fault,) = packs.installed("skysea")[0].brief_faults
    assert fault.replace("\\", "/") == examples(PACKS, "text")[0].strip()


TABLE = """
spans.yard = { high_ground = 1 }
creatures.pirate = { side = "foes", span = "yard", from = "sky-pirate" }
[creatures.hero]
side = "heroes"
span = "yard"
attributes = [2, 2, 2, 2]
abilities = ["high-diver", "all-in", "duck"]
"""


def passes(tmp_path, *steps, table=TABLE, more=""):
    path = tmp_path / "homebrew.toml"
    listed = "".join(f"[[scenario.step]]\n{step.replace('; ', chr(10))}\n" for step in steps)
    path.write_text(f'{table}[[scenario]]\nname = "homebrew"\n{more}\n{listed}')
    return main(["run", str(path)]) == 0


def test_abilities_from_a_pack_alone_play(documented, tmp_path):
    trick = 'by = "pirate"; do = "dirty-trick"; on = "hero"; rolls.pirate.maneuver = '
    assert passes(tmp_path, trick + "[5]; expect.hero.guard = 2; expect.pirate.stamina = 1")
    strike = 'by = "hero"; do = "melee"; on = "pirate"; '
    assert passes(tmp_path, trick + "[3]", strike + 'rolls.hero.attack = [5]; expect.outcome = "partial"')
    all_in = 'with = ["all-in"]; rolls.hero.attack = [3]; expect.pirate.life = 2; expect.hero.guard = 3'
    assert passes(tmp_path, strike + all_in)
    dive = 'by = "hero"; do = "jump-attack"; on = "pirate"; rolls.hero = { attack = [1], brace = [8] }'
    assert passes(tmp_path, dive + '; expect.outcome = "success"', more="set.hero.height = 1")
    shot = 'by = "pirate"; do = "ranged"; on = "hero"; rolls.pirate.attack = [6]; accept = ["hero.duck"]'
    assert passes(tmp_path, shot + '; expect.outcome = "failure"', more='set.pirate.held = ["sling"]')


@pytest.mark.parametrize(
    "endless",
    [
        'trigger = "after-attacked"\neffects = [{ then = "attack" }]',
        'trigger = "after-attack"\neffects = [{ then = "attack" }, { to = "foes", then = "attack" }]',
        'trigger = "dropped"\neffects = [{ to = "self", life = 1 }, { then = "attack", modifier = 99 }]',
        'on = ["shove", "melee"]\neffects = [{ then = "shove" }]',
    ],
)
def test_abilities_that_set_each_other_off_for_ever_are_refused_by_name(tmp_path, capsys, endless):
    names = [f"echo-{number}" for number in range(12)]
    write_pack("".join(f'[abilities.{name}]\nname = "{name.title()}"\n{endless}\n' for name in names))
    life = 1 if "dropped" in endless else 9999
    one = f'span = "yard", abilities = {names}, max_life = {life}, max_guard = 0 }}\n'
    table = f'spans.yard = {{}}\ncreatures.a = {{ side = "heroes", {one}creatures.b = {{ side = "foes", {one}'
    step = f'by = "a"; do = "melee"; on = "b"; expect.refused = true; expect.b.life = {life}'
    assert passes(tmp_path, step, table=table)
    assert "set each other off without end: Echo-0" in capsys.readouterr().out


PARTS_TABLE = """
links = [["yard", "lane"]]
spans = { yard = { high_ground = 1, threshold = true }, lane = { cover = true } }
[creatures]
a = { side = "heroes", span = "yard", attributes = [2, 2, 2, 2], abilities = ["part"] }
b = { side = "foes", span = "yard", attributes = [2, 2, 2, 2] }
c = { side = "heroes", span = "lane", attributes = [2, 2, 2, 2] }
"""
GRAB = 'by = "{0}"; do = "grab"; on = "{1}"; rolls.{0} = {{ attack = [8], brace = [8] }}; accept = ["{0}.hold"]'
USE = 'by = "a"; do = "part"; on = "b"; '


@pytest.mark.parametrize(
    ("when", "usually", "change", "before"),
    [
        ("on-high", False, "set.a.height = 1", ()),
        ("below", False, "set.b.height = 1", ()),
        ("flying", False, "set.a = { height = 1, flying = true }", ()),
        ("in-threshold", False, "set.a.in_threshold = true", ()),
        ("in-cover", False, 'set.a.span = "lane"', ()),
        ("moved", False, "", ['by = "a"; do = "reposition"; to = "lane"']),
        ("ally-near", False, 'set.c.span = "yard"', ()),
        ("alone", True, 'set.c.span = "yard"', ()),
        ("hidden", False, 'set.a.span = "lane"', ['by = "a"; do = "hide"; rolls.a.maneuver = [8]']),
        ("wind", False, 'set.a.calling = "messenger"', ['by = "a"; do = "call-wind"']),
        ("wounded", False, "set.a.life = 3", ()),
        ("unhurt", True, "set.a.life = 3", ()),
        ("holding", False, "", [GRAB.format("a", "b")]),
        ("held", False, "", [GRAB.format("b", "a")]),
        ("hands-free", True, 'set.a.held = ["dagger"]', ()),
        ("shield", False, 'set.a.held = ["light-shield"]', ()),
        ("no-heavy-armor", True, 'set.a.worn = "heavy-cuirass"', ()),
        ("target-held", False, 'set.c.span = "yard"', [GRAB.format("c", "b")]),
        ("target-wounded", False, "set.b.life = 3", ()),
        ("target-unguarded", False, "set.b.guard = 0", ()),
        ("target-flying", False, "set.b = { height = 1, flying = true }", ()),
        (
            "target-spellbound",
            False,
            'set.c.calling = "arbiter"',
            ['by = "c"; do = "gaze"; on = "b"; rolls.c.compel = [8]'],
        ),
    ],
)
def test_each_circumstance_opens_or_bars_an_ability(tmp_path, when, usually, change, before):
    write_pack(
        f'[abilities.part]\nname = "P"\ntrigger = "action"\nrange = 2\nwhen = ["{when}"]\neffects = [{{ spirit = -1 }}]'
    )
    works, barred = USE + "expect.b.spirit = 3", USE + "expect.refused = true"
    assert passes(tmp_path, works if usually else barred, table=PARTS_TABLE)
    assert passes(tmp_path, *before, barred if usually else works, table=PARTS_TABLE, more=change)


STRIKE = 'by = "{0}"; do = "melee"; on = "{1}"; rolls.{0}.attack = [{2}]; '


@pytest.mark.parametrize(
    ("written", "change", "steps"),
    [
        (
            'trigger = "action"; effects = [{ then = "ground" }]',
            "set.b.height = 1",
            [USE + "expect.b = { height = 0, life = 3 }"],
        ),
        (
            'trigger = "action"; target = "self"; range = 2; effects = [{ to = "foes", then = "expose" }]',
            'set.b.span = "lane"',
            [
                'by = "b"; do = "hide"; rolls.b.maneuver = [8]; expect.b.has = ["hidden"]',
                'by = "a"; do = "part"; expect.b.lacks = ["hidden"]',
            ],
        ),
        (
            'trigger = "action"; target = "ally"; effects = [{ then = "release" }]',
            'set.c.span = "yard"',
            [GRAB.format("b", "c"), 'by = "a"; do = "part"; on = "c"; expect.c.lacks = ["held"]'],
        ),
        (
            'trigger = "action"; roll = "compel"; success = [{ awareness = "-will", life = "-roll" }]',
            "set.b.max_life = 9",
            [USE + "rolls.a.compel = [6]; expect.b = { awareness = 2, life = 3 }"],
        ),
        (
            'trigger = "action"; target = "self"; effects = [{ to = "self", boon = { name = "Hard", armor = 2 } }]',
            'set.b.held = ["dagger"]',
            ['by = "a"; do = "part"', STRIKE.format("b", "a", 7) + "expect.a.life = 3"],
        ),
        ("extra_die = 12", "", [STRIKE.format("a", "b", 1) + 'rolls.a.bonus = [12]; expect.outcome = "success"']),
        ('arms = ["dagger"]; modifier = 2', "", [STRIKE.format("a", "b", 3) + 'expect.outcome = "partial"']),
        (
            'arms = ["dagger"]; modifier = 2',
            'set.a.held = ["dagger"]',
            [STRIKE.format("a", "b", 3) + "expect.b.life = 3"],
        ),
        (
            'when = ["standing-fast"]; trigger = "attacked"; modifier = -9',
            "",
            [
                'by = "a"; do = "stand-fast"; rolls.a.brace = [1]',
                STRIKE.format("b", "a", 8) + 'expect.outcome = "failure"',
            ],
        ),
        ("healing = 1", "set.a.life = 1", ['by = "a"; do = "rest"; amount = 1; expect.a.life = 4']),
        ('gifts = ["bite"]', 'set.a.held = ["staff"]', [GRAB.format("a", "b") + '; expect.b.has = ["held"]']),
        ('gifts = ["flight"]', "", ['by = "a"; do = "reposition"; to = "up"; expect.a.height = 1']),
        (
            'behaviour = "mighty-blow"',
            'set.a.held = ["dagger"]',
            [STRIKE.format("a", "b", 5) + 'with = ["part"]; rolls.a.brace = [1]; expect.b.life = 2'],
        ),
    ],
    ids=lambda value: value[-40:] if isinstance(value, str) else "",
)
def test_parts_that_nothing_shipped_uses(tmp_path, written, change, steps):
    write_pack('[abilities.part]\nname = "Part"\n' + written.replace("; ", "\n"))
    assert passes(tmp_path, *steps, table=PARTS_TABLE, more=change)


def any_ability(name, random):
    """Parts thrown together, until the check of a pack accepts them."""
    pick = random.choice

    def some(table, share):
        return {key: value for key, value in table.items() if random.random() < share}

    def amount():
        return pick((-99, -2, -1, 1, 2, 99, "will", "-strength", "roll", "-roll"))

    def effects():
        boon = {
            "name": "{0} {x}",
            **some({"rolls": amount(), "attacks_against": amount(), "armor": amount(), "rooted": True}, 0.5),
        }
        aims = {"to": pick(("target", "self", "allies", "foes")), "then": pick(list(ability_text.FOLLOW_UPS))}
        return [some({pick(POOLS): amount(), "boon": boon, "modifier": amount(), **aims}, 0.5)]

    while True:
        written = {
            "on": [pick(get_args(ability_schema.RollName)[:10])],
            "when": [pick(get_args(ability_schema.Circumstance))],
            "gifts": [pick(get_args(ability_schema.Gift))],
            "bonus": {pick((*POOLS, "armor")): amount()},
            "cost": {pick(DEFENSES): pick((0, 1))},
            "target": pick(("foe", "ally", "self", "foes")),
            "range": 3,
            "roll": pick(ACTION_DICE),
            "strikes": [pick(("ranged", "psychic", "no-attack", "close"))],
            "extra_die": pick((20, "compel")),
            "modifier": amount(),
            **{key: effects() for key in ("effects", "success", "partial", "failure")},
        }
        written = {"name": "{1} }{", "trigger": pick((*ability_text.TRIGGERS, "action")), **some(written, 0.35)}
        with suppress(BadInput):
            return read_entry(LIBRARY, "abilities", name, written)


@pytest.mark.parametrize("seed", range(effort(8, 600)))
@pytest.mark.slow
def test_any_ability_that_a_pack_may_hold_can_be_played(seed):
    random, document = Random(seed), document_with("chom", "wandu", "kulu", "storm-shrike")
    for who in list(document.campaign.creatures):
        abilities = [any_ability(f"{who}-{number}", random) for number in range(3)]
        assert all(ability_text.reading(EMPTY, ability) for ability in abilities)
        values = {"abilities": [ability.id for ability in abilities], "max_life": 30}
        document.do(KeepEntries(entries=tuple(map(entry_of, abilities)), then=EditSheet(who=who, values=values)))
    for _ in range(40):
        try:
            if document.request:
                document.answer(random_play.reply(document.request, random))
            elif command := random_play.action(document.play(), random):
                document.do(command)
        except Refused as refusal:
            assert "set each other off" in str(refusal)
    assert len(document.log()) > 10
