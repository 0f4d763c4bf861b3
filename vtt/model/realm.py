"""The realm's islands, and the vessels that go between them."""

from typing import Annotated, Literal

from pydantic import Field

from vtt.model.record import Level, Row, Text

FARTHEST = 100
"""Leagues from the cyclone's eye, east, west, north or south, beyond which nothing lies."""

Leagues = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST)]
RealmPoint = tuple[Leagues, Leagues]
"""Leagues east and south of the cyclone's eye."""
Knowledge = Literal["known", "rumoured", "secret"]
VesselKind = Literal["balloon", "skyreme"]


class Island(Row):
    """A place in the realm, with the scenes that name it. A ship under way is one too."""

    name: Text = ""
    at: RealmPoint = (0.0, 0.0)
    altitude: Level = 30
    """Its height above the clouds, which lie at 0."""
    sinking: Level = 0
    """Altitude lost each day."""
    sank_from: Level = 0
    """The highest that it has been since it began to sink, which fills its clock."""
    knowledge: Knowledge = "known"
    reason: Text = ""
    """Why the heroes might go there. The players read it, once the island is rumoured."""
    danger: Text = ""
    """What awaits them. For the GM alone."""
    visited: tuple[str, ...] = ()
    """The scenes that the party has been in."""

    @property
    def title(self) -> str:
        return self.name or "Unnamed island"

    @property
    def sunk(self) -> bool:
        return self.altitude < 0


class Vessel(Row):
    """A balloon or a skyreme. A body that names it is this vessel, in whichever scene."""

    name: Text = ""
    kind: VesselKind = "balloon"
    capacity: Annotated[int, Field(ge=1, le=10_000)] = 6
    """How many it carries."""
    speed: Annotated[int, Field(ge=1, le=1000)] = 12
    """Leagues a day, when it is sound."""
    hull: Annotated[int, Field(ge=1, le=100)] = 4
    """The damage that wrecks it."""
    damage: Annotated[int, Field(ge=0, le=100)] = 0
    island: str = ""
    """Where it is. One that names no island is wherever the party is."""
    in_party: bool = True
    """Whether it is the party's. The players' realm has no other."""

    @property
    def title(self) -> str:
        return self.name or f"Unnamed {self.kind}"

    @property
    def wrecked(self) -> bool:
        return self.damage >= self.hull
