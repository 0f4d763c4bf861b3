"""A Skysea character sheet in words."""

from collections.abc import Iterator, Mapping

from vtt.engine import Play
from vtt.engine.display.sheet import Block, Score, SheetInWords, SheetItem, SheetTrack
from vtt.rules.skysea.character.regard import MEANINGS, regard_for, regard_in_words
from vtt.rules.skysea.character.sheet import Stats, kind_in_words, sheet_of, stats
from vtt.rules.skysea.combat.log import names
from vtt.rules.skysea.content import schema
from vtt.rules.skysea.content.catalog import find, name_of
from vtt.rules.skysea.content.summaries import ABOUT, DRIVES, facts
from vtt.rules.skysea.terms import ACTION_DICE, ATTRIBUTES, OPPOSED_BY, POOLS, REGARDS, Regard
from vtt.words import counted

_LAPIS = "#23527c"
_IDEALS = (
    "Invoke one for 1 Spirit, before or after a roll: add a die of the size that the GM awards. The higher counts."
)
_LORE = "Recall it in a challenge for 1 Awareness: add a die of the size that the GM awards. The higher counts."
_REGARD = "How others are inclined to treat a hero. It decides whether they can be persuaded."
_ROLLING = tuple(
    SheetItem(die.title(), f"against {attribute.title()} and {defense.title()}", ABOUT[die])
    for die, (attribute, defense) in OPPOSED_BY.items()
)


def sheet(play: Play, who: str) -> SheetInWords:
    own, known = sheet_of(play, who), stats(play, who)
    attributes = tuple(Score(name.title(), str(getattr(own, name)), rule=ABOUT[name]) for name in ATTRIBUTES)
    dice = tuple(Score(die.title(), f"d{known.dice[die]}", die=known.dice[die], rule=ABOUT[die]) for die in ACTION_DICE)
    tracks = tuple(SheetTrack(pool.title(), own.pool(pool), known.most[pool], pool, ABOUT[pool]) for pool in POOLS)
    earned = (Score("XP", str(own.xp), rule=ABOUT["xp"]),) if play.creature(who).in_party else ()
    charges = {} if "charges" in own.secret else own.charges
    of_items = {name for item in known.items for name in item.techniques}
    abilities = [SheetItem(one.name, text=one.text) for one in known.abilities if one.id not in of_items]
    if own.flies:
        abilities.append(SheetItem("Flies", rule="Rises by repositioning, and dives for free."))
    ideals = {ideal.title(): DRIVES[ideal] for ideal in own.ideals}
    learnt = {name: find(play.campaign, schema.Lore, name) for name in own.lore}
    lore = {name_of(play.campaign, schema.Lore, name): each.text if each else "" for name, each in learnt.items()}
    people = kind_in_words(known.origin, known.calling)
    return SheetInWords(
        subtitle=" · ".join(filter(None, (people, own.animal))),
        left=(
            Block("Attributes", attributes),
            Block("Action dice", dice),
            Block("Life and defenses", (*tracks, Score("Armor", str(known.armor), rule=ABOUT["armor"]), *earned)),
            Block("Ideals", _in_a_line(ideals), blank_lines=not own.ideals, rule=_IDEALS),
            Block("Lore", _in_a_line(lore), blank_lines=1, rule=_LORE),
            Block("Regard", _regard(play, who), in_foe_list=False, rule=_REGARD),
        ),
        right=(
            Block("Arms and armor", tuple(_arms(known, charges)), blank_lines=1),
            Block("Abilities", tuple(abilities), blank_lines=1),
            Block("Magic items", tuple(_magic(known, charges)), blank_lines=1),
            Block("Rolling", _ROLLING, in_foe_list=False),
        ),
        accent=_LAPIS,
    )


def _regard(play: Play, who: str) -> tuple[SheetItem, ...]:
    """A stranger's regard for the party; or, for one of the party, that of the strangers in the scene."""
    if not play.creature(who).in_party:
        return (SheetItem(regard_in_words(play, who), rule=MEANINGS[sheet_of(play, who).regard]),)
    others: dict[Regard, list[str]] = {}
    for each in play.present():
        if each.sheet and not each.in_party and not play.staged(each.id):
            others.setdefault(regard_for(play, each.id, who), []).append(each.id)
    held = (each for each in reversed(REGARDS) if each in others)
    return tuple(SheetItem(f"{each.title()} to {play.name(who)}", text=names(play, others[each])) for each in held)


def _in_a_line(texts: Mapping[str, str]) -> tuple[SheetItem, ...]:
    rule = "\n".join(f"{name}: {text}" for name, text in texts.items() if text)
    return (SheetItem(", ".join(texts), rule=rule),) if texts else ()


def _gear(gear: schema.Gear, where: str, rules: dict[str, schema.Ability], charges: dict[str, int]) -> SheetItem:
    left = charges.get(gear.id)
    detail = ", ".join(filter(None, (where, "" if left is None else counted(left, "charge"))))
    techniques = [rules[name] for name in gear.techniques if name in rules]
    lines = [one.text if one.name == gear.name else f"{one.name}: {one.text}" for one in techniques]
    return SheetItem(gear.name, detail, "\n".join(filter(None, (facts(gear), *(lines or [gear.text])))))


def _arms(known: Stats, charges: dict[str, int]) -> Iterator[SheetItem]:
    yield from (_gear(arm, "in hand", known.techniques, charges) for arm in known.held)
    yield from (_gear(arm, "stowed", known.techniques, charges) for arm in known.stowed)
    if known.worn:
        yield SheetItem(known.worn.name, "worn", facts(known.worn), rule=ABOUT["armor"])


def _magic(known: Stats, charges: dict[str, int]) -> Iterator[SheetItem]:
    rules = {ability.id: ability for ability in known.abilities}
    return (_gear(item, "", rules, charges) for item in known.items)
