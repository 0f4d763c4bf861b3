"""Those whom the heroes save or lose, and the town that they build."""

from typing import Annotated, Literal

from pydantic import Field

from vtt.model.clock import Effects
from vtt.model.record import Record, Row, Text
from vtt.model.scene import Feature

MOST_IN_A_CROWD = 10_000

Fate = Literal["in-danger", "with-party", "settled", "lost"]
Regard = Literal["hostile", "wary", "friendly"]
Benefit = Literal["convalescence", "speed", "haste", "steady", "travel"]
Amount = Annotated[int, Field(ge=0, le=1000)]

FATES: dict[Fate, str] = {
    "in-danger": "In danger",
    "with-party": "With the party",
    "settled": "Settled",
    "lost": "Lost",
}


class Community(Row):
    """People who think alike of the heroes: a village, a crew, a temple."""

    name: Text = ""
    regard: Regard = "wary"


class Person(Row):
    """A named person, or with a count a crowd. On a map, their token is the creature that has their id."""

    name: Text
    count: Annotated[int, Field(ge=1, le=MOST_IN_A_CROWD)] = 1
    lore: tuple[Text, ...] = ()
    regard: Regard | None = None
    """None for their community's."""
    community: str = ""
    fate: Fate = "in-danger"
    island: str = ""
    """Where they are, unless their token says otherwise."""
    scene: str = ""
    """The scene that counts them: where they are in danger, or were saved or lost."""
    vessel: str = ""
    """The vessel that they have a place in."""
    leader: str = ""
    """The creature that they follow, or that carries them."""
    carried: bool = False
    helpless: bool = False
    """They can't walk."""
    panicked: bool = False
    known: bool = False
    """The players know of them even while they are out of sight."""
    notes: Text = ""
    """For the GM alone."""

    @property
    def title(self) -> str:
        return f"{self.name} ×{self.count}" if self.count > 1 else self.name

    @property
    def saved(self) -> bool:
        return self.fate in ("with-party", "settled")


class Town(Record):
    """The heroes' base. Its people are those who have settled."""

    name: Text = ""
    scene: str = ""
    """Its own map. Its island is that scene's."""
    island: str = ""
    """Stands in where the scene is missing, as it is from the players' view."""


class BuildingTerms(Record):
    """What a building needs and gives."""

    lore: tuple[Text, ...] = ()
    """It needs all of these."""
    hands: Amount = 4
    days: Annotated[int, Field(ge=1, le=1000)] = 3
    after: tuple[str, ...] = ()
    """The buildings that must stand first."""
    pieces: Annotated[tuple[str, ...], Field(max_length=12)] = ("house",)
    """What it puts on the town's map."""
    gives: dict[Benefit, Amount] = Field(default_factory=dict)
    """What holds for as long as it stands."""
    service: Effects = ()
    """A hero in the town can have one of these, as 'whoever set it off'."""
    every: Amount = 7
    """Days from one service to the next."""
    raid: Effects = ()
    """What happens when a fight starts on the town's map."""


class TownBuilding(Row, BuildingTerms):
    """A building with its own copy of its terms, so that the GM can overrule them."""

    name: Text = ""
    text: Text = ""
    state: Literal["planned", "begun", "built"] = "planned"
    worked: Amount = 0
    """Days of work done."""
    ready_on: int = 0
    """The day from which its service can be had again."""

    site: tuple[Feature, ...] = ()
    """While it is being built, the pieces that it will put on the map."""

    @classmethod
    def planned(cls, plan: BuildingTerms) -> "TownBuilding":
        """From a pack's entry."""
        return cls(**{name: value for name, value in plan if name in cls.model_fields})

    @property
    def built(self) -> bool:
        return self.state == "built"
