"""What the players may know of people and the town."""

from collections.abc import Collection
from typing import Any

from vtt.model import Campaign, Person, Scene


def known_people(
    campaign: Campaign, scene: Scene, creatures: Collection[str], islands: Collection[str]
) -> dict[str, Any]:
    """The players' values for the campaign's fields, given the scene, creatures and islands that they know."""

    def shown(person: Person) -> Person:
        secrets = {
            "notes": person.notes,
            "island": person.island and person.island not in islands,
            "scene": person.scene and person.scene != scene.id,
            "leader": person.leader and person.leader not in creatures,
        }
        blanks = {name: "" for name, secret in secrets.items() if secret}
        return person.but(**blanks) if blanks else person

    people = {
        key: shown(person)
        for key, person in campaign.people.items()
        if person.known or person.saved or key in scene.placements
    }
    met = {person.community for person in people.values()}
    return {"people": people, "communities": {key: each for key, each in campaign.communities.items() if key in met}}
