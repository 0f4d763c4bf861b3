"""Creatures that are ready to play: foes, and heroes made in advance."""

import re
from collections.abc import Container
from itertools import count
from typing import ClassVar

from vtt.errors import BadInput, did_you_mean
from vtt.model import Campaign, Creature, Side, Text
from vtt.rules.skysea.character.sheet import Sheet, muster, refreshed
from vtt.rules.skysea.content.catalog import every, find
from vtt.rules.skysea.content.schema import Ability, Arm, Armor, Build, Content, Foe, Item, Lore
from vtt.words import unnumbered

TEMPERAMENTS = ("brute", "skirmisher", "archer", "guardian", "coward")


class ReadyHero(Content, Build):
    tag: ClassVar[str] = "skysea.ready-hero"
    kind: ClassVar[str] = "heroes"
    art: str = ""
    animal: Text = ""
    backstory: Text = ""

    def needs(self) -> list[tuple[type[Content], str]]:
        return self.uses()


def fresh_key(name: str, taken: Container[str]) -> str:
    """An id in the name's own script, so that entries of different campaigns share one only if they share a name."""
    stem = re.sub(r"[\W_]+", "-", name.casefold())[:60].strip("-") or "entry"
    return next(key for number in count(1) if (key := f"{stem}-{number}" if number > 1 else stem) not in taken)


def side_of(entry: Foe | ReadyHero) -> Side:
    return "heroes" if isinstance(entry, ReadyHero) else "neutral" if "bystander" in entry.tags else "foes"


def creature_of(campaign: Campaign, entry: Foe | ReadyHero) -> Creature:
    """A fresh creature. The campaign must have, or ship, what the entry needs."""
    if isinstance(entry, Foe):
        return muster(campaign, entry).but(side=side_of(entry))
    sheet = Sheet(animal=entry.animal, **{name: getattr(entry, name) for name in Build.model_fields})
    return Creature(
        id=entry.id, name=entry.name, side="heroes", sheet=refreshed(campaign, sheet), art=entry.art, notes=entry.text
    ).but(backstory=entry.backstory)


def from_stock(campaign: Campaign, name: str) -> Creature:
    """The foe or the ready hero with this id."""
    entry = find(campaign, Foe, name) or find(campaign, ReadyHero, name)
    if entry is None:
        known = [*every(campaign, Foe), *every(campaign, ReadyHero)]
        raise BadInput(f"there is no foe or ready hero {name!r}{did_you_mean(name, known)}")
    return creature_of(campaign, entry)


def foe_like(creature: Creature, sheet: Sheet) -> Foe:
    """An entry from which more of this creature can be mustered."""
    return Foe(
        id=creature.id,
        name=unnumbered(creature.name),
        text=creature.notes,
        art=creature.art,
        temperament=creature.temperament,
        **{name: getattr(sheet, name) for name in Build.model_fields},
    )


def with_gift(sheet: Sheet, entry: Content) -> dict[str, object]:
    """The values that give a sheet an arm, armor, an item, an ability or lore. Empty for what it has or can't have."""
    if isinstance(entry, Arm):
        place = "held" if "natural" in entry.properties else "stowed"
        return {place: (*getattr(sheet, place), entry.id)}
    if isinstance(entry, Armor):
        return {} if sheet.worn == entry.id else {"worn": entry.id}
    if isinstance(entry, Item | Ability | Lore) and entry.id not in getattr(sheet, entry.kind):
        return {entry.kind: (*getattr(sheet, entry.kind), entry.id)}
    return {}
