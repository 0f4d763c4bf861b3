"""The town's buildings as entries of a pack, and the lore and names of people."""

from typing import ClassVar

from vtt.model import Campaign, Creature, TownBuilding
from vtt.model.people import BuildingTerms
from vtt.rules.skysea.character.sheet import Sheet
from vtt.rules.skysea.content.catalog import every
from vtt.rules.skysea.content.schema import Content, Lore, Origin


class BuildingPlan(Content, BuildingTerms):
    tag: ClassVar[str] = "skysea.building"
    kind: ClassVar[str] = "buildings"

    def mentions(self) -> list[tuple[type[Content], str]]:
        return [*((Lore, each) for each in self.lore), *((BuildingPlan, each) for each in self.after)]


def building_plans(campaign: Campaign) -> list[TownBuilding]:
    return [TownBuilding.planned(plan) for plan in every(campaign, BuildingPlan).values()]


def lore_names(campaign: Campaign) -> dict[str, str]:
    return {key: lore.name for key, lore in every(campaign, Lore).items()}


def lore_of(creature: Creature) -> tuple[str, ...]:
    return creature.sheet.lore if isinstance(creature.sheet, Sheet) else ()


def people_names(campaign: Campaign) -> list[str]:
    return sorted({name for origin in every(campaign, Origin).values() for name in origin.names})
