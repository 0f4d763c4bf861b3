"""Which scenes, creatures and vessels are on which island, and how long a sinking one has left."""

import math
from collections.abc import Iterable

from vtt.model import Campaign, Clock, Island, RealmPoint, Scene, Vessel, fresh_id, with_rows
from vtt.model.clock import MOST_SEGMENTS

HIGHEST = 10_000
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_PLACES = 115


def island_of(campaign: Campaign, scene: Scene) -> Island | None:
    """None in a game that has no realm."""
    return campaign.islands.get(scene.island)


def scenes_on(campaign: Campaign, island: str) -> list[Scene]:
    return [scene for scene in campaign.scenes_in_order() if scene.island == island]


def is_sunk(campaign: Campaign, scene: Scene) -> bool:
    """Whether a scene has gone beneath the clouds with its island."""
    island = island_of(campaign, scene)
    return island is not None and island.sunk


def party_in(campaign: Campaign, scene: Scene) -> list[str]:
    """The heroes in a scene."""
    return [who for who in scene.placements if campaign.creatures[who].side == "heroes"]


def party_scenes(campaign: Campaign) -> list[Scene]:
    """The scenes that have heroes in them, the one with the most first."""
    heroes = {who for who, creature in campaign.creatures.items() if creature.side == "heroes"}
    scenes = [scene for scene in campaign.scenes.values() if not heroes.isdisjoint(scene.placements)]
    return sorted(scenes, key=lambda scene: (-len(heroes & scene.placements.keys()), scene.order))


def party_island(campaign: Campaign) -> Island | None:
    """Where most of the heroes are."""
    return next((island_of(campaign, scene) for scene in party_scenes(campaign)), None)


def berth_of(campaign: Campaign, vessel: Vessel) -> Island | None:
    return campaign.islands.get(vessel.island) or party_island(campaign)


def decks_of(scene: Scene, *vessels: str) -> set[str]:
    """The spans of these vessels in a scene, and their gangways."""
    bodies = {body.id for body in scene.bodies.values() if body.vessel in vessels}
    decks = {span.id for span in scene.spans.values() if span.body in bodies}
    ends = {link.other(deck) for deck in decks for link in scene.links.values() if deck in (link.a, link.b)}
    return decks | {end for end in ends if scene.spans[end].bridge}


def is_under_way(scene: Scene) -> bool:
    """Whether a scene is aboard ship: more of its ground is deck than is land."""
    kinds = [scene.bodies[span.body].kind for span in scene.spans.values() if span.body in scene.bodies]
    return 2 * kinds.count("island") < len(kinds)


def altitude_after(island: Island, days: int) -> int:
    """An island that has gone under sinks no further, so that the GM can bring it back."""
    return min(HIGHEST, max(min(-1, island.altitude), island.altitude - island.sinking * days))


def days_left(island: Island) -> int | None:
    """The days until a sinking island is beneath the clouds; None if it never will be, or is already."""
    return island.altitude // island.sinking + 1 if island.sinking > 0 and not island.sunk else None


def sinking_clock(island: Island) -> Clock | None:
    """A sinking island as a clock, with a segment for each day. It is derived, and never saved."""
    if (left := days_left(island)) is None:
        return None
    gone = max(0, island.sank_from - island.altitude) // island.sinking
    segments = min(MOST_SEGMENTS, gone + left)
    name = f"{island.title} sinks"
    return Clock(id=island.id, name=name, segments=segments, filled=max(0, segments - left), ticks="day")


def spiral_place(number: int) -> RealmPoint:
    """The nth of many places that lie evenly round the cyclone's eye, outward from it."""
    reach, angle = 9 * math.sqrt(number % _PLACES + 4), number * _GOLDEN_ANGLE + 2.4
    return round(reach * math.cos(angle), 1), round(reach * math.sin(angle), 1)


def free_place(islands: Iterable[Island]) -> RealmPoint:
    """The innermost place with room round it, or else the roomiest."""
    taken = [island.at for island in islands]

    def room(at: RealmPoint) -> float:
        # The map is seen at a slant, so islands need more room from north to south.
        return min([13.0, *(math.hypot(at[0] - east, (at[1] - south) * 0.6) for east, south in taken)])

    return max(map(spiral_place, range(_PLACES)), key=room)


def with_own_island(campaign: Campaign, scene: Scene, like: Island | None = None) -> Campaign:
    """The campaign with a scene on a new island, which is secret: a scene's name may give much away."""
    name = like.name if like and like.name else scene.name
    island = (like or Island(id="")).but(
        id=fresh_id(name or "island", campaign.islands),
        name=name,
        at=free_place(campaign.islands.values()),
        knowledge="secret",
        visited=(),
    )
    scenes = with_rows(campaign.scenes, scene.but(island=island.id))
    return campaign.but(islands=with_rows(campaign.islands, island), scenes=scenes)


def with_islands(campaign: Campaign) -> Campaign:
    """The campaign with an island for each scene that is on none."""
    for scene in campaign.scenes_in_order():
        if scene.island not in campaign.islands:
            campaign = with_own_island(campaign, scene)
    return campaign
