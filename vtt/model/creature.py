"""A creature in the campaign's roster."""

from typing import Literal

from pydantic import Field

from vtt.model.condition import ActiveCondition
from vtt.model.record import AnyPart, Row, Text

Side = Literal["heroes", "allies", "neutral", "foes"]
Order = Literal["ask", "always", "never", "not this round"]

SIDES: tuple[Side, ...] = ("heroes", "allies", "neutral", "foes")
SIDE_NAMES: dict[Side, str] = {"heroes": "Heroes", "allies": "Allies", "neutral": "Bystanders", "foes": "Foes"}
SIDE_MEMBERS: dict[Side, str] = {"heroes": "Hero", "allies": "Ally", "neutral": "Bystander", "foes": "Foe"}


class Creature(Row):
    """A hero, a foe, a bystander, or a plain marker."""

    name: Text
    side: Side = "foes"
    sheet: AnyPart | None = None
    """The ruleset's numbers. A plain marker has none, and takes no part in the rules."""
    status: Literal["present", "surrendered", "fled"] = "present"
    art: str = ""
    """The name of a token drawing that ships with the program."""
    portrait: str | None = None
    """The hash of a picture in the campaign file."""
    conditions: tuple[Text, ...] = ()
    belongings: tuple[Text, ...] = ()
    notes: Text = ""
    """Conditions, belongings and notes are free text: rules don't read them."""
    active_conditions: tuple[ActiveCondition, ...] = ()
    """The conditions that rules do read."""
    backstory: Text = ""
    player_notes: Text = ""
    """These two are its player's to read and write; `notes` is the GM's."""
    player: str | None = None
    orders: dict[str, Order] = Field(default_factory=dict)
    """Standing orders by offer; the others are asked."""
    revealed: tuple[str, ...] = ()
    """What the players have learnt of it: 'all', or names that the ruleset gives."""
    temperament: str = ""
    """How the autopilot plays it; empty lets the autopilot choose."""

    @property
    def in_party(self) -> bool:
        """Whether the creature is on the players' side."""
        return self.side in ("heroes", "allies")

    def opposes(self, other: "Creature") -> bool:
        """Whether the two are on opposite sides. Neutrals oppose nobody."""
        return (self.side == "foes") != (other.side == "foes") and "neutral" not in (self.side, other.side)
