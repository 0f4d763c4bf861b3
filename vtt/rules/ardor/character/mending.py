"""A sheet without the losses and gains of one old step."""

from collections.abc import Sequence
from itertools import pairwise
from typing import cast

from vtt.engine import Play
from vtt.engine.commands.mending import NumberThen, amount_back, refuse_later_drop
from vtt.errors import Refused
from vtt.model import Creature
from vtt.rules.ardor.character.sheet import MOST_POINTS, SECTIONS, ArdorSheet, Trait, named, swapped


def _today(whose: str, trait: Trait, since: Sequence[tuple[Trait, ...]]) -> Trait | None:
    """A trait as it is now, by whatever name it has been described since; None if it has ended."""
    for old, new in pairwise(since):
        found = named(new, trait.name)
        if found is None and len(old) == len(new) and trait in old and not named(old, new[old.index(trait)].name):
            found = new[old.index(trait)]
        if found is None:
            return None
        if found.rank != trait.rank:
            raise Refused(f"{whose} {trait.name} has gone from d{trait.rank} to d{found.rank} since.")
        trait = found
    return trait


def _traits_back(whose: str, versions: Sequence[tuple[Trait, ...]]) -> tuple[tuple[Trait, ...], list[str]]:
    before, after, now = versions[0], versions[1], versions[-1]
    changes = []
    if [each.rank for each in before] == [each.rank for each in after]:
        # Nothing came, went or changed its rank; at most an injury was described.
        return now, []
    for trait in after:
        old = named(before, trait.name)
        if (old is None or old.rank != trait.rank) and (current := _today(whose, trait, versions[1:])):
            now = swapped(now, current.name, old and current.but(rank=old.rank))
            changes.append(f"{current.title} → d{old.rank}" if old else f"no longer {current.title}")
    for trait in before:
        if not named(after, trait.name) and not named(now, trait.name):
            now = (*now, trait)
            changes.append(f"{trait.title} again")
    return now, changes


def mended(play: Play, versions: Sequence[Creature]) -> tuple[Creature, list[str]]:
    creature, sheets = versions[-1], [cast(ArdorSheet, each.sheet) for each in versions]
    name, now = creature.name, sheets[-1]
    if sheets[0].vigor > sheets[1].vigor:
        refuse_later_drop(name, "Vigor", [sheet.vigor for sheet in sheets])
    vigor = now.vigor + amount_back(f"{name}'s Vigor", [NumberThen(sheet.vigor, sheet.max_vigor) for sheet in sheets])
    ardor = now.ardor + amount_back(f"{name}'s Ardor", [NumberThen(sheet.ardor) for sheet in sheets])
    new = now.but(vigor=min(MOST_POINTS, vigor), ardor=min(MOST_POINTS, ardor))
    pairs = {"Vigor": (now.vigor, new.vigor), "Ardor": (now.ardor, new.ardor)}
    changes = [f"{title} {old} → {value}" for title, (old, value) in pairs.items() if old != value]
    for section in SECTIONS:
        traits, more = _traits_back(f"{name}'s", [sheet.section(section) for sheet in sheets])
        new, changes = new.but(**{section: traits}), changes + more
    return creature.but(sheet=new), changes
