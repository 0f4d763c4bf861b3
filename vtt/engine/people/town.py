"""The town's hands and lore, what it can build, what its buildings give, and work as the days pass."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from vtt.engine.effects.base import Cause, apply_effects
from vtt.engine.events import Event, plain
from vtt.engine.people.census import heads, regard_of, town_island, town_scene
from vtt.engine.play import Play
from vtt.model import Campaign, Person, TownBuilding, with_rows, without
from vtt.model.people import Benefit


class TownNeeds(NamedTuple):
    """What a building lacks."""

    lore: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    hands: int = 0


def settlers(campaign: Campaign) -> list[Person]:
    return [person for person in campaign.people.values() if person.fate == "settled"]


def _willing(campaign: Campaign) -> list[Person]:
    return [person for person in settlers(campaign) if regard_of(campaign, person) != "hostile"]


class Workforce:
    """What the town has to build with. The hostile lend nothing, and the heroes their lore."""

    def __init__(self, play: Play) -> None:
        self._campaign = campaign = play.campaign
        willing = _willing(campaign)
        self.hands = heads(willing)
        self.free = self.hands - sum(each.hands for each in at_work(campaign))
        self.lore: dict[str, list[str]] = {}
        """The names of those who have each lore."""
        heroes = [(it.name, play.ruleset.lore_of(it)) for it in campaign.creatures.values() if it.side == "heroes"]
        for name, lore in (*((person.name, person.lore) for person in willing), *heroes):
            for each in lore:
                self.lore.setdefault(each, []).append(name)

    def lacks(self, building: TownBuilding) -> TownNeeds:
        others = self._campaign.buildings
        return TownNeeds(
            tuple(each for each in building.lore if each not in self.lore),
            tuple(each for each in building.after if each in others and not others[each].built),
            max(0, building.hands - self.free),
        )


def at_work(campaign: Campaign) -> Iterator[TownBuilding]:
    """The buildings that are begun and have their hands. If those are too few, the nearest to done go on."""
    begun = [each for each in campaign.buildings.values() if each.state == "begun"]
    hands = heads(_willing(campaign)) if begun and stands(campaign) else -1
    for building in sorted(begun, key=lambda each: each.days - each.worked):
        if building.hands <= hands:
            hands -= building.hands
            yield building


def stands(campaign: Campaign) -> bool:
    """Whether there is a town above the clouds."""
    island = town_island(campaign)
    return island is not None and not island.sunk


def benefits(campaign: Campaign) -> Counter[Benefit]:
    total: Counter[Benefit] = Counter()
    for building in campaign.buildings.values() if stands(campaign) else ():
        if building.built:
            total.update(building.gives)
    return total


def days_to_go(campaign: Campaign, building: TownBuilding) -> int:
    return max(1, building.days - benefits(campaign)["haste"] - building.worked)


def put_building(play: Play, building: TownBuilding) -> None:
    play.campaign = play.campaign.but(buildings=with_rows(play.campaign.buildings, building))


def site_id(building: TownBuilding, number: int = 0) -> str:
    """The id of one of a building's pieces. The first is its building site until it stands."""
    return f"town-{building.id}-{number}"


def work(play: Play, days: int) -> None:
    campaign = play.campaign
    for building in at_work(campaign):
        if days >= days_to_go(campaign, building):
            finish(play, building)
        else:
            put_building(play, building.but(worked=building.worked + days))


def finish(play: Play, building: TownBuilding) -> None:
    """The building stands, wherever the GM has moved its site to."""
    put_building(play, building.but(state="built", worked=0, site=()))
    if scene := town_scene(play.campaign):
        pieces, site = list(building.site), scene.features.get(site_id(building))
        if site and pieces:
            pieces[0] = pieces[0].but(span=site.span, at=site.at, angle=site.angle)
        sound = [each for each in pieces if each.span in scene.spans and not scene.spans[each.span].sky]
        play.put(scene.but(features=with_rows(without(scene.features, site_id(building)), *sound)))
    lines = (plain(building.text),) if building.text else ()
    play.log(Event(text=f"Built: {building.name}", lines=lines, kind="round"))
    if building.gives.get("steady") and (island := town_island(play.campaign)) and island.sinking > 0:
        play.campaign = play.campaign.but(islands=with_rows(play.campaign.islands, island.but(sinking=0)))
        play.log(Event(text=f"{island.title} sinks no more", kind="round"))


async def meet_raid(play: Play) -> None:
    """If a fight has started on the town's map since `play.watched`, its buildings do their part."""
    town, rules = play.campaign.town, play.ruleset.effects
    if not (town and town.scene == play.scene_id and play.scene_id in play.watched.scenes and stands(play.campaign)):
        return
    if rules.round_number(play) and not rules.round_number(Play(play.ruleset, play.watched, play.scene_id)):
        before = play.campaign
        for building in before.buildings.values():
            if building.built:
                await apply_effects(play, building.raid, Cause(building.name))
        await play.ruleset.settle(play, before)
