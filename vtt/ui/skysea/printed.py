"""A Skysea character sheet, for paper."""

from collections.abc import Iterable, Iterator

from vtt.engine import Play
from vtt.rules.skysea.character.sheet import Stats, kind_in_words, sheet_of, stats
from vtt.rules.skysea.content import schema
from vtt.rules.skysea.content.catalog import name_of
from vtt.rules.skysea.content.summaries import ABOUT, facts
from vtt.rules.skysea.terms import ACTION_DICE, ATTRIBUTES, OPPOSED_BY, POOLS
from vtt.ui.printing.sheet import Block, PrintedItem, PrintedSheet, PrintedTrack, Score
from vtt.words import counted

_LAPIS = "#23527c"
_ROLLING = tuple(
    PrintedItem(die.title(), f"against {attribute.title()} and {defense.title()}", ABOUT[die])
    for die, (attribute, defense) in OPPOSED_BY.items()
)


def sheet(play: Play, who: str) -> PrintedSheet:
    own, known = sheet_of(play, who), stats(play, who)
    attributes = tuple(Score(name.title(), str(getattr(own, name))) for name in ATTRIBUTES)
    dice = tuple(Score(die.title(), f"d{known.dice[die]}", die=known.dice[die]) for die in ACTION_DICE)
    tracks = tuple(PrintedTrack(pool.title(), own.pool(pool), known.most[pool], pool) for pool in POOLS)
    earned = (Score("XP", str(own.xp)),) if play.creature(who).in_party else ()
    charges = {} if "charges" in own.secret else own.charges
    of_items = {name for item in known.items for name in item.techniques}
    abilities = [PrintedItem(one.name, text=one.text) for one in known.abilities if one.id not in of_items]
    if own.flies:
        abilities.append(PrintedItem("Flies"))
    people = kind_in_words(known.origin, known.calling)
    return PrintedSheet(
        subtitle=" · ".join(filter(None, (people, own.animal))),
        left=(
            Block("Attributes", attributes),
            Block("Action dice", dice),
            Block("Life and defenses", (*tracks, Score("Armor", str(known.armor)), *earned)),
            Block("Ideals", _in_a_line(map(str.title, own.ideals)), blank_lines=not own.ideals),
            Block("Lore", _in_a_line(name_of(play.campaign, schema.Lore, name) for name in own.lore), blank_lines=1),
        ),
        right=(
            Block("Arms and armor", tuple(_arms(known, charges)), blank_lines=1),
            Block("Abilities", tuple(abilities), blank_lines=1),
            Block("Magic items", tuple(_magic(known, charges)), blank_lines=1),
            Block("Rolling", _ROLLING, in_foe_list=False),
        ),
        accent=_LAPIS,
    )


def _in_a_line(names: Iterable[str]) -> tuple[PrintedItem, ...]:
    line = ", ".join(names)
    return (PrintedItem(line),) if line else ()


def _gear(gear: schema.Gear, where: str, rules: dict[str, schema.Ability], charges: dict[str, int]) -> PrintedItem:
    left = charges.get(gear.id)
    detail = ", ".join(filter(None, (where, "" if left is None else counted(left, "charge"))))
    techniques = [rules[name] for name in gear.techniques if name in rules]
    lines = [one.text if one.name == gear.name else f"{one.name}: {one.text}" for one in techniques]
    return PrintedItem(gear.name, detail, "\n".join(filter(None, (facts(gear), *(lines or [gear.text])))))


def _arms(known: Stats, charges: dict[str, int]) -> Iterator[PrintedItem]:
    yield from (_gear(arm, "in hand", known.techniques, charges) for arm in known.held)
    yield from (_gear(arm, "stowed", known.techniques, charges) for arm in known.stowed)
    if known.worn:
        yield PrintedItem(known.worn.name, "worn", facts(known.worn))


def _magic(known: Stats, charges: dict[str, int]) -> Iterator[PrintedItem]:
    rules = {ability.id: ability for ability in known.abilities}
    return (_gear(item, "", rules, charges) for item in known.items)
