"""Vessels: how fast they go, and who needs a place aboard."""

from collections.abc import Collection
from typing import NamedTuple

from vtt.engine.realm.islands import berth_of
from vtt.model import Campaign, Vessel


class Passenger(NamedTuple):
    """Someone, or some crowd, that could go on a journey."""

    id: str
    name: str
    places: int = 1


def speed_of(campaign: Campaign, vessel: Vessel) -> int:
    """Leagues a day, with all that speeds it or slows it. Half way to a wreck, it goes at half speed."""
    speed = vessel.speed
    return max(1, speed // 2) if 2 * vessel.damage >= vessel.hull else speed


def is_lost(campaign: Campaign, vessel: Vessel) -> bool:
    """Whether it lies on an island that has gone under."""
    berth = berth_of(campaign, vessel)
    return berth is not None and berth.sunk


def passengers(campaign: Campaign, who: Collection[str]) -> list[Passenger]:
    """The places that these creatures need aboard."""
    return [Passenger(each, campaign.creatures[each].name) for each in who if each in campaign.creatures]
