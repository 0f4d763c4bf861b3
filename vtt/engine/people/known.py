"""What the players may know of people."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from vtt.engine.people.census import town_island
from vtt.model import Campaign, Person, Scene


class _Sight(NamedTuple):
    """All that decides what the players know of each person."""

    scene: str
    tokens: frozenset[str]
    islands: frozenset[str]


_last: list[tuple[Mapping[str, Person], _Sight, dict[str, Person], set[str]]] = []
"""Few steps change people, and there may be thousands of them."""


@lru_cache(maxsize=8192)
def _blanked(person: Person, names: tuple[str, ...]) -> Person:
    """The same record each time, since views go by identity."""
    return person.but(**dict.fromkeys(names, ""))


def _shown(person: Person, sight: _Sight) -> Person:
    secrets = {
        "notes": person.notes,
        "island": person.island and person.island not in sight.islands,
        "scene": person.scene and person.scene != sight.scene,
        "leader": person.leader and person.leader not in sight.tokens,
    }
    names = tuple(name for name, secret in secrets.items() if secret)
    return _blanked(person, names) if names else person


def known_people(campaign: Campaign, scene: Scene, islands: Collection[str]) -> dict[str, Any]:
    """The players' `people`, `communities` and `town`, given the scene and the islands as they know them."""
    sight = _Sight(scene.id, frozenset(scene.placements), frozenset(islands))
    found = next((each for each in _last if each[0] is campaign.people and each[1] == sight), None)
    if found is None:
        people = {
            key: _shown(person, sight)
            for key, person in campaign.people.items()
            if person.known or person.saved or key in sight.tokens
        }
        found = (campaign.people, sight, people, {person.community for person in people.values()})
        _last[:] = [found, *_last[:2]]
    home = town_island(campaign)
    return {
        "people": found[2],
        "communities": {key: each for key, each in campaign.communities.items() if key in found[3]},
        "town": campaign.town and campaign.town.but(island=home.id if home and home.id in islands else ""),
    }
