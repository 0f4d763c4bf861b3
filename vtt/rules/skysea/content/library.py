"""Skysea's content behind the table's interface for packs and spreadsheets."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from vtt.engine.library import Library, art_including
from vtt.errors import did_you_mean
from vtt.model import Campaign, Entry, TaggedRecord
from vtt.rules.skysea.character.sheet import Sheet, stats_of
from vtt.rules.skysea.content.bestiary import TEMPERAMENTS, ReadyHero
from vtt.rules.skysea.content.buildings import BuildingPlan
from vtt.rules.skysea.content.catalog import core, library_id
from vtt.rules.skysea.content.foe_csv import COLUMNS, foe_from
from vtt.rules.skysea.content.schema import KINDS, Ability, Build, Content, Foe

TABLES: dict[str, type[Content]] = KINDS | {ReadyHero.kind: ReadyHero, BuildingPlan.kind: BuildingPlan}
MOST_CARRIED = 200


@cache
def _shipped(table: str) -> dict[str, Content]:
    return core(TABLES[table])


def _unknown(key: str, value: str | None, known: Iterable[str]) -> str | None:
    if not value or value in known:
        return None
    return f"{key}: {value[:60]!r} is not known{did_you_mean(value[:60], known)}"


class SkyseaLibrary(Library):
    tables = TABLES
    foe_columns = COLUMNS

    def shipped(self, table: str) -> Mapping[str, TaggedRecord]:
        return _shipped(table)

    def mentions(self, part: TaggedRecord) -> Sequence[str]:
        named = part.mentions() if isinstance(part, Content) else part.uses() if isinstance(part, Build) else []
        return [library_id(kind, name) for kind, name in named]

    def fault(self, content: TaggedRecord) -> str | None:
        if isinstance(content, Content) and not content.name.strip():
            return "name: it can't be empty"
        if isinstance(content, Build) and len(content.uses()) > MOST_CARRIED:
            return f"more than the limit of {MOST_CARRIED} arms, items, abilities and lore"
        if isinstance(content, Sheet) and content.secret:
            return "secret: this is the players' view of a sheet, with stand-ins for its numbers"
        if isinstance(content, Sheet) and content.wielder:
            return "wielder: this is a Mageblade's token; export its Sorcerer instead"
        if isinstance(content, Ability):
            behaviours = {ability.behaviour for ability in core(Ability).values() if ability.behaviour}
            return _unknown("behaviour", content.behaviour, behaviours)
        if isinstance(content, Foe | ReadyHero):
            if content.overrides.get("life") == 0:
                return "overrides.life: it should be at least 1"
            temperament = content.temperament if isinstance(content, Foe) else None
            return _unknown("art", content.art, art_including(content.art)) or _unknown(
                "temperament", temperament, TEMPERAMENTS
            )
        return None

    def packed(self, campaign: Campaign, sheet: TaggedRecord, who: str) -> TaggedRecord:
        """A flying Mageblade is back in its sheath, and the Guard of the wind or of Stand Fast is gone."""
        if not isinstance(sheet, Sheet):
            return sheet
        others = (each.sheet for each in campaign.creatures.values())
        flying = [arm for each in others if isinstance(each, Sheet) and each.wielder == who for arm in each.held]
        guard = min(sheet.guard, stats_of(campaign, sheet).most["guard"])
        return sheet.but(stowed=(*sheet.stowed, *flying), guard=guard)

    def foe(self, campaign: Campaign, cells: Mapping[str, str], taken: set[str]) -> tuple[Entry, list[str]]:
        foe, unknown = foe_from(campaign, cells, taken)
        return entry_of(foe), unknown


LIBRARY = SkyseaLibrary()


def entry_of(content: Content, pack: str = "") -> Entry:
    return Entry(id=library_id(type(content), content.id), content=content, pack=pack)
