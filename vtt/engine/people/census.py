"""Who is where, what they think of the heroes, and the count of the saved and the lost."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from vtt.engine.play import Play
from vtt.model import Campaign, Island, Person, Scene, Vessel
from vtt.model.people import Regard
from vtt.words import capitalised


class Headcount(NamedTuple):
    saved: int = 0
    in_danger: int = 0
    lost: int = 0


def heads(people: Iterable[Person]) -> int:
    return sum(person.count for person in people)


def headcount(campaign: Campaign, scene: str) -> Headcount:
    here = [person for person in campaign.people.values() if person.scene == scene]
    saved, lost = heads(each for each in here if each.saved), heads(each for each in here if each.fate == "lost")
    return Headcount(saved, heads(here) - saved - lost, lost)


def person_of(play: Play, who: str) -> Person | None:
    """The person whose token a creature in the scene is. A hero is never one."""
    person = play.campaign.people.get(who)
    return person if person and who in play.scene.placements and play.creature(who).side != "heroes" else None


def people_here(play: Play) -> Iterator[Person]:
    """Those with a token in the scene, each as they are when their turn comes."""
    return filter(None, (person_of(play, who) for who in play.scene.placements if who in play.campaign.people))


def regard_of(campaign: Campaign, person: Person) -> Regard:
    community = campaign.communities.get(person.community)
    return person.regard or (community.regard if community else "wary")


def town_scene(campaign: Campaign) -> Scene | None:
    return campaign.scenes.get(campaign.town.scene) if campaign.town else None


def town_island(campaign: Campaign) -> Island | None:
    scene = town_scene(campaign)
    return campaign.islands.get(scene.island if scene else campaign.town.island) if campaign.town else None


def is_home(campaign: Campaign, island: str) -> bool:
    """Whether that is the town's island, and still above the clouds."""
    home = town_island(campaign)
    return home is not None and home.id == island and not home.sunk


def island_under(campaign: Campaign, person: Person) -> str:
    """The id of the island that someone is on."""
    if person.fate == "with-party":
        vessel = campaign.vessels.get(person.vessel)
        return (vessel and vessel.island) or person.island
    if person.fate == "settled" and (home := town_island(campaign)):
        return home.id
    scene = campaign.scenes.get(person.scene)
    return scene.island if scene and scene.island else person.island


def aboard(campaign: Campaign, vessel: str) -> list[Person]:
    return [each for each in campaign.people.values() if each.vessel == vessel and each.fate == "with-party"]


def free_places(play: Play, vessel: Vessel) -> int:
    """The party's own places are kept for it."""
    campaign = play.campaign
    party = sum(
        each.side == "heroes" or (each.in_party and who in play.scene.placements and who not in campaign.people)
        for who, each in campaign.creatures.items()
    )
    return max(0, vessel.capacity - party - heads(aboard(campaign, vessel.id)))


def where_in_words(campaign: Campaign, person: Person) -> str:
    if person.fate == "settled":
        return f"settled in {campaign.town.name}" if campaign.town and campaign.town.name else "settled"
    if person.fate == "with-party":
        vessel = campaign.vessels.get(person.vessel)
        return f"aboard {vessel.title}" if vessel else "with the party"
    island = campaign.islands.get(island_under(campaign, person))
    return ("lost" if person.fate == "lost" else "in danger") + (f" on {island.title}" if island else "")


def lore_in_words(play: Play, lore: Iterable[str]) -> list[str]:
    names = play.ruleset.lore_names(play.campaign)
    return [names.get(each) or capitalised(each) for each in lore]
