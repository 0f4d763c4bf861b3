"""The whole state of a campaign."""

from typing import Annotated

from pydantic import Field

from vtt.model.clock import Clock
from vtt.model.creature import Creature
from vtt.model.journal import FormerName, Note
from vtt.model.party import Evening, Goal, Phase, Possession, XPHistory
from vtt.model.people import Community, Person, Town, TownBuilding
from vtt.model.realm import Island, Vessel
from vtt.model.record import AnyPart, Record, Row, Table, Text
from vtt.model.scene import Scene
from vtt.model.scenery import OwnPiece

PLAYER_COLOURS = {
    "Blue": "#4aa3e8",
    "Green": "#4fc58f",
    "Gold": "#e8c257",
    "Violet": "#b992e8",
    "Orange": "#e8995a",
    "Rose": "#f08fb4",
    "Teal": "#62cfba",
    "White": "#efe8d8",
}


class Player(Row):
    """A person at the table."""

    name: Text
    colour: Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")] = "#4aa3e8"
    real_dice: bool = False


class Entry(Row):
    """The campaign's own copy of something from a pack, or something its GM made."""

    content: AnyPart
    pack: Text = ""
    """The pack that the entry came from; empty when it was made in this campaign."""


class DeletedHero(Row):
    """A hero as they were when deleted. It is a record, and no part of history, so that Compact keeps it."""

    creature: Creature
    day: int = 1
    notes: tuple[str, ...] = ()
    """The notes that were pinned to the hero."""


class Campaign(Record):
    """Everything that is saved, apart from history and pictures."""

    name: Text = "New campaign"
    ruleset: str
    day: int = 1
    course: str = ""
    """The island that the table has chosen to go to next."""
    phase: Phase | None = None
    open_numbers: bool = False
    """Players see the foes' numbers, the arithmetic and the odds."""
    gm_real_dice: bool = False
    house_rules: dict[str, bool] = Field(default_factory=dict)
    """The ruleset's switches; one that is missing is off."""
    players: Table[Player] = Field(default_factory=dict)
    library: Table[Entry] = Field(default_factory=dict)
    creatures: Table[Creature] = Field(default_factory=dict)
    deleted_heroes: Table[DeletedHero] = Field(default_factory=dict)
    scenes: Table[Scene] = Field(default_factory=dict)
    islands: Table[Island] = Field(default_factory=dict)
    vessels: Table[Vessel] = Field(default_factory=dict)
    people: Table[Person] = Field(default_factory=dict)
    communities: Table[Community] = Field(default_factory=dict)
    town: Town | None = None
    buildings: Table[TownBuilding] = Field(default_factory=dict)
    goals: Table[Goal] = Field(default_factory=dict)
    possessions: Table[Possession] = Field(default_factory=dict)
    evenings: Table[Evening] = Field(default_factory=dict)
    xp_histories: Table[XPHistory] = Field(default_factory=dict)
    notes: Table[Note] = Field(default_factory=dict)
    palette: Table[OwnPiece] = Field(default_factory=dict)
    former_names: Table[FormerName] = Field(default_factory=dict)
    clocks: Table[Clock] = Field(default_factory=dict)

    def scenes_in_order(self) -> list[Scene]:
        return sorted(self.scenes.values(), key=lambda scene: scene.order)
