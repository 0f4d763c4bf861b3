"""What the players may know of the realm."""

import zlib
from random import Random

from vtt.engine.realm.islands import party_scenes
from vtt.model import Campaign, Island, Knowledge, RealmPoint, Vessel
from vtt.model.realm import FARTHEST
from vtt.words import is_file_name

RUMOUR_LEAGUES = 10
"""A rumoured island lies within so many leagues, east and south, of where the players have it."""


def knowledge_of(campaign: Campaign) -> dict[str, Knowledge]:
    """How well each island is known. One with a hero on it is known, whatever the GM has marked it."""
    underfoot = {scene.island for scene in party_scenes(campaign)}
    return {key: "known" if key in underfoot else island.knowledge for key, island in campaign.islands.items()}


def rumoured_place(island: Island) -> RealmPoint:
    """Its square of the realm, and a point in that which doesn't depend on where in the square it lies."""
    random = Random(zlib.crc32(island.id.encode()))
    east, south = (
        min(FARTHEST, (leagues // RUMOUR_LEAGUES + random.uniform(0.2, 0.8)) * RUMOUR_LEAGUES) for leagues in island.at
    )
    return round(east, 1), round(south, 1)


def _rumour(island: Island) -> Island:
    """A rumour tells how long an island has, and not how high it is."""
    left = island.altitude // island.sinking if island.sinking > 0 else None
    altitude = -1 if island.sunk else Island.model_fields["altitude"].default if left is None else left
    return Island(id=island.id, name=island.name, reason=island.reason, knowledge="rumoured").but(
        at=rumoured_place(island), altitude=altitude, sinking=int(left is not None)
    )


def _named_for_players(campaign: Campaign, island: Island) -> Island:
    """A new island takes its scene's name, which may be that of a file."""
    files = (scene.file_name for scene in campaign.scenes.values())
    return island.but(name="") if any(is_file_name(island.name, name) for name in files) else island


def known_islands(campaign: Campaign) -> dict[str, Island]:
    islands = (_named_for_players(campaign, island) for island in campaign.islands.values())
    return {
        key: _rumour(island) if knowledge == "rumoured" else island.but(knowledge=knowledge, danger="")
        for (key, knowledge), island in zip(knowledge_of(campaign).items(), islands, strict=True)
        if knowledge != "secret"
    }


def known_vessels(campaign: Campaign, islands: dict[str, Island]) -> dict[str, Vessel]:
    """The party's own, unless the GM has put one where the players can't know of it."""
    return {
        key: vessel
        for key, vessel in campaign.vessels.items()
        if vessel.in_party and (vessel.island in islands or vessel.island not in campaign.islands)
    }
