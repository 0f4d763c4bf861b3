"""Creatures that are ready to play: foes, and heroes made in advance."""

from typing import ClassVar

from vtt.errors import BadInput, did_you_mean
from vtt.model import Campaign, Creature, Text
from vtt.rules.skysea.catalog import every, find
from vtt.rules.skysea.entries import Build, Content, Foe
from vtt.rules.skysea.sheet import Sheet, muster, refreshed

TEMPERAMENTS = ("brute", "skirmisher", "archer", "guardian", "coward")


class ReadyHero(Content, Build):
    tag: ClassVar[str] = "skysea.ready-hero"
    kind: ClassVar[str] = "heroes"
    art: str = ""
    animal: Text = ""

    def needs(self) -> list[tuple[type[Content], str]]:
        return self.uses()


def creature_of(campaign: Campaign, entry: Foe | ReadyHero) -> Creature:
    """A fresh creature. The campaign must have, or ship, what the entry needs."""
    if isinstance(entry, Foe):
        return muster(campaign, entry).but(side="neutral" if "bystander" in entry.tags else "foes")
    sheet = Sheet(animal=entry.animal, **{name: getattr(entry, name) for name in Build.model_fields})
    return Creature(
        id=entry.id, name=entry.name, side="heroes", sheet=refreshed(campaign, sheet), art=entry.art, notes=entry.text
    )


def from_stock(campaign: Campaign, name: str) -> Creature:
    """The foe or the ready hero with this id."""
    entry = find(campaign, Foe, name) or find(campaign, ReadyHero, name)
    if entry is None:
        known = [*every(campaign, Foe), *every(campaign, ReadyHero)]
        raise BadInput(f"there is no foe or ready hero {name!r}{did_you_mean(name, known)}")
    return creature_of(campaign, entry)
