"""The town at a glance, in words: what stands, what can be built, and whose lore is missing."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from vtt.engine import Play
from vtt.engine.effects.base import as_effects, effects_in_words
from vtt.engine.people.census import heads, lore_in_words, town_island, where_in_words
from vtt.engine.people.town import Workforce, at_work, days_to_go, settlers
from vtt.model import Person, TownBuilding
from vtt.model.people import Benefit
from vtt.words import capitalised, counted, listed

BuildingStage = Literal["ready", "begun", "lacking", "built"]
_ORDER: tuple[BuildingStage, ...] = ("ready", "begun", "lacking", "built")
BENEFITS: dict[Benefit, str] = {
    "convalescence": "A place to convalesce, sooner by {days}",
    "speed": "The party's vessels go {leagues} a day faster",
    "haste": "Building is sooner done by {days}",
    "steady": "The island stops sinking",
    "travel": "The island travels, at {leagues} a day",
}


class BuildingCard(NamedTuple):
    building: TownBuilding
    stage: BuildingStage
    status: str
    gives: str
    needs: str
    """All that it takes, and then what of that is lacking."""
    lacks: tuple[str, ...]


class TownBoard(NamedTuple):
    title: str
    facts: str
    lore: tuple[tuple[str, str], ...]
    """Each lore in the town, and who has it."""
    cards: tuple[BuildingCard, ...]
    next_done: int
    """Days until the next building stands; 0 when nobody is at work."""


def gives_in_words(play: Play, building: TownBuilding) -> str:
    parts = [
        BENEFITS[name].format(days=counted(amount, "day"), leagues=counted(amount, "league"))
        for name, amount in building.gives.items()
        if amount
    ]
    if services := [each.words(play) for each in as_effects(building.service)]:
        parts.append(f"Every {counted(building.every, 'day')}: {listed(services, 'or')}")
    if building.raid:
        parts.append(f"In a raid, {effects_in_words(play, building.raid)}")
    return ". ".join(parts) or building.text.rstrip(".")


def _some_of(names: list[str], most: int) -> str:
    return ", ".join(names[:most]) + f" and {len(names) - most} more" * (len(names) > most)


def _lacks(play: Play, building: TownBuilding, force: Workforce, elsewhere: dict[str, list[Person]]) -> Iterator[str]:
    campaign, lacks = play.campaign, force.lacks(building)
    for lore, name in zip(lacks.lore, lore_in_words(play, lacks.lore), strict=True):
        who = min(elsewhere.get(lore, ()), key=lambda each: (each.fate == "lost", not each.saved), default=None)
        where = "hostile" if who and who.fate == "settled" else who and where_in_words(campaign, who)
        yield f"{name}: {f'{who.name}, {where}' if who else 'nobody known'}"
    rest = [f"the {campaign.buildings[each].name.lower()}" for each in lacks.after]
    if rest := rest + [counted(lacks.hands, "more hand")] * bool(lacks.hands):
        yield capitalised(listed(rest))


def town_board(play: Play) -> TownBoard:
    campaign, force = play.campaign, Workforce(play)
    elsewhere: dict[str, list[Person]] = {}
    for person in campaign.people.values():
        for lore in person.lore:
            elsewhere.setdefault(lore, []).append(person)
    working = {each.id: days_to_go(campaign, each) for each in at_work(campaign)}

    def card(building: TownBuilding) -> BuildingCard:
        days, lacks = counted(days_to_go(campaign, building), "day"), tuple[str, ...]()
        needs = " · ".join([*lore_in_words(play, building.lore), counted(building.hands, "hand"), days])
        stage: BuildingStage
        if building.built:
            busy = building.service and building.ready_on > campaign.day
            stage, status, needs = "built", f"Built · busy until day {building.ready_on}" if busy else "Built", ""
        elif building.state == "begun":
            stage, status = "begun", f"{days} to go" if building.id in working else "Halted: too few hands"
        else:
            lacks = tuple(_lacks(play, building, force, elsewhere))
            stage, status = ("lacking", "Not yet") if lacks else ("ready", "Can be built")
        return BuildingCard(building, stage, status, gives_in_words(play, building), needs, lacks)

    cards = sorted(map(card, campaign.buildings.values()), key=lambda it: (_ORDER.index(it.stage), it.building.days))
    island, name = town_island(campaign), campaign.town.name if campaign.town else ""
    facts = [f"On {island.title}" + ", beneath the clouds" * island.sunk] if island else []
    facts += [counted(heads(settlers(campaign)), "person", "people"), f"{force.free} of {force.hands} hands free"]
    known = sorted(zip(lore_in_words(play, force.lore), (_some_of(who, 3) for who in force.lore.values()), strict=True))
    return TownBoard(name, " · ".join(facts), tuple(known), tuple(cards), min(working.values(), default=0))
