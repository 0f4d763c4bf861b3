"""The realm as one viewer knows it, in plain values: for the window, the players' screen and phones alike."""

from dataclasses import dataclass, field

from vtt.engine.known_map import known_map
from vtt.engine.realm.islands import berth_of, days_left, party_scenes, sinking_clock
from vtt.engine.realm.known import knowledge_of, known_islands, known_vessels
from vtt.engine.realm.routes import boarded_in, days_between, is_lost, speed_of, usual_vessel
from vtt.engine.secrets import named_for_players
from vtt.model import Campaign, Clock, Island, Scene, Vessel
from vtt.words import counted


class SceneGround:
    """A scene's map, to be pictured. For players, its secrets are taken out when it is asked for, which is slow."""

    def __init__(self, scene: Scene, name: str, for_players: bool) -> None:
        self.id, self.name, self._scene, self.for_players = scene.id, name, scene, for_players

    def _looks(self) -> tuple[object, ...]:
        scene = self._scene
        return self.for_players, scene.spans, scene.links, scene.features, scene.bodies, scene.walls, scene.backdrop

    def looks_like(self, other: "SceneGround") -> bool:
        return self._looks() == other._looks()

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, SceneGround) and (self.id, self.name) == (other.id, other.name) and self.looks_like(other)
        )

    def __hash__(self) -> int:
        return hash(self.id)

    def scene(self) -> Scene:
        bare = self._scene.but(name=self.name, placements={}, rules=None, clocks={}, triggers={})
        return known_map(bare, frozenset()) if self.for_players else bare


@dataclass(frozen=True)
class ChartedIsland:
    island: Island
    """As the viewer knows it."""
    here: bool = False
    """Whether there are heroes on it."""
    days_away: int | None = None
    """From where most of the party is; None while it is nowhere."""
    grounds: tuple[SceneGround, ...] = ()
    guessed: bool = False
    """The viewer has only a rumour of where it lies."""

    @property
    def clock(self) -> Clock | None:
        return sinking_clock(self.island)

    @property
    def too_far(self) -> bool:
        """Whether it will have gone under before the party can be there."""
        left = days_left(self.island)
        return bool(left and self.days_away and left <= self.days_away)

    @property
    def can_be_chosen(self) -> bool:
        """Whether the table might want to go there next."""
        return not (self.here or self.island.sunk or self.island.knowledge == "secret")

    @property
    def distance(self) -> str:
        if self.here:
            return "The party is here"
        if not self.days_away or self.island.sunk:
            return ""
        return f"{'About ' * self.guessed}{counted(self.days_away, 'day')} away"

    @property
    def outlook(self) -> str:
        if self.island.sunk:
            return "Gone under"
        left = days_left(self.island)
        return f"{counted(left, 'day')} left" if left else "Rising" if self.island.sinking < 0 else ""

    @property
    def words(self) -> str:
        """'2 days away · 4 days left'."""
        return " · ".join(filter(None, (self.distance, self.outlook, "too far" * self.too_far)))


@dataclass(frozen=True)
class ChartedVessel:
    vessel: Vessel
    berth: str
    """The id of the island where it lies."""
    speed: int
    lost: bool

    @property
    def words(self) -> str:
        vessel = self.vessel
        if self.lost or vessel.wrecked:
            return "Lost beneath the clouds" if self.lost else "Wrecked"
        damage = f" · damage {vessel.damage} of {vessel.hull}" * bool(vessel.damage)
        return f"{counted(vessel.capacity, 'place')} · {counted(self.speed, 'league')} a day{damage}"


@dataclass(frozen=True)
class RealmChart:
    day: int = 1
    islands: dict[str, ChartedIsland] = field(default_factory=dict)
    vessels: dict[str, ChartedVessel] = field(default_factory=dict)
    start: str = ""
    """The island from which days are counted."""
    speed: int = 1
    """The leagues a day at which they are."""
    vessel: str = ""
    """The vessel that has this speed; empty for a begged passage."""
    course: str = ""


def _grounds(island: Island, scenes: list[Scene], occupied: set[str], for_players: bool) -> tuple[SceneGround, ...]:
    """Players see the scenes that they have been in. Of a known island with none, they see the first from afar."""
    if not for_players:
        return tuple(SceneGround(scene, scene.name or "Unnamed scene", False) for scene in scenes)
    if island.knowledge != "known":
        return ()
    been_in = (each for each in scenes if each.id in occupied or each.id in island.visited)
    seen = [SceneGround(each, named_for_players(each).name, True) for each in been_in]
    return tuple(seen or [SceneGround(scene, "", True) for scene in scenes[:1]])


def realm_chart(campaign: Campaign, *, for_players: bool) -> RealmChart:
    """From the whole campaign, since the players' view holds one scene only."""
    if for_players:
        islands = known_islands(campaign)
        vessels = known_vessels(campaign, islands)
    else:
        islands = {key: campaign.islands[key].but(knowledge=how) for key, how in knowledge_of(campaign).items()}
        vessels = campaign.vessels
    with_party = party_scenes(campaign)
    start = next((campaign.islands.get(scene.island) for scene in with_party), None)
    vessel = usual_vessel(campaign, start)
    speed, occupied = speed_of(campaign, vessel), {scene.id for scene in with_party}
    scenes: dict[str, list[Scene]] = {key: [] for key in islands}
    for scene in campaign.scenes_in_order():
        scenes.get(scene.island, []).append(scene)

    def days_to(island: Island) -> int | None:
        if start is None:
            return None
        aboard = any(boarded_in(campaign, start, scene) for scene in scenes[island.id][:1])
        return 0 if aboard else days_between(start, island, speed)

    return RealmChart(
        day=campaign.day,
        islands={
            key: ChartedIsland(
                island,
                here=any(scene.island == key for scene in with_party),
                days_away=days_to(island),
                grounds=_grounds(island, scenes[key], occupied, for_players),
                guessed=for_players and island.knowledge == "rumoured",
            )
            for key, island in islands.items()
        },
        vessels={
            key: ChartedVessel(
                each,
                berth.id if (berth := berth_of(campaign, each)) else "",
                speed_of(campaign, each),
                is_lost(campaign, each),
            )
            for key, each in vessels.items()
        },
        start=start.id if start else "",
        speed=speed,
        vessel=vessel.id if vessel else "",
        course=campaign.course if campaign.course in islands else "",
    )
