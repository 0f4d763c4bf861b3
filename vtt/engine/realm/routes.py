"""How fast vessels go, and how many days lie between islands."""

import math

from vtt.engine.people.town import benefits
from vtt.engine.realm.islands import berth_of, is_under_way, party_scenes
from vtt.engine.realm.numbers import realm_numbers
from vtt.model import Campaign, Island, Scene, Vessel


def speed_of(campaign: Campaign, vessel: Vessel | None) -> int:
    """Leagues a day, with all that speeds a vessel or slows it. With none, the party begs a passage."""
    if vessel is None:
        return realm_numbers().passage_speed
    speed = vessel.speed + benefits(campaign)["speed"] * vessel.in_party
    return max(1, speed // 2) if 2 * vessel.damage >= vessel.hull else speed


def leagues_between(start: Island, end: Island) -> int:
    return round(math.dist(start.at, end.at))


def days_between(start: Island, end: Island, speed: int) -> int:
    """Another island is a day away at least."""
    return 0 if start.id == end.id else max(1, math.ceil(leagues_between(start, end) / speed))


def boarded_in(campaign: Campaign, start: Island, scene: Scene) -> Vessel | None:
    """For a scene aboard a vessel that lies at the start, that vessel. Reaching such a scene takes no days."""
    drawn = [campaign.vessels[body.vessel] for body in scene.bodies.values() if body.vessel in campaign.vessels]
    near = [vessel for vessel in drawn if berth_of(campaign, vessel) == start]
    return max(near, key=lambda vessel: vessel.capacity) if near and is_under_way(scene) else None


def is_lost(campaign: Campaign, vessel: Vessel) -> bool:
    """Whether it lies on an island that has gone under, with no hero there to take it up again."""
    berth = berth_of(campaign, vessel)
    return bool(berth and berth.sunk and all(scene.island != berth.id for scene in party_scenes(campaign)))


def usual_vessel(campaign: Campaign, start: Island | None) -> Vessel | None:
    """The roomiest of the party's vessels that can set out from an island."""
    ready = [
        vessel
        for vessel in campaign.vessels.values()
        if vessel.in_party and not vessel.wrecked and berth_of(campaign, vessel) == start
    ]
    return max(ready, key=lambda vessel: (vessel.capacity, speed_of(campaign, vessel)), default=None)
