"""What the party keeps from one evening to the next: goals, possessions, XP, and the evenings themselves."""

from typing import Annotated, Literal

from pydantic import Field

from vtt.model.record import Record, Row, Text

Phase = Literal["rescue", "rebuild", "defend", "attack"]
GoalState = Literal["open", "done", "failed"]
Seconds = Annotated[float, Field(ge=0, le=30_000_000_000)]

PHASES: dict[Phase, str] = {
    "rescue": "Save a town, and make it safe enough to be a base.",
    "rebuild": "Explore, gather survivors, and rebuild with what they know.",
    "defend": "The enemy comes for the town, and must be driven off.",
    "attack": "Go after the threat, and end it.",
}
MOST_POSSESSED = 999_999
JUST_NOW = 0.0
"""Commands use no clock. They write this time, and history puts their step's time in its place."""


class Goal(Row):
    """An aim of the whole campaign. A scene has a goal of its own besides."""

    text: Text
    phase: Phase | None = None
    """The phase that brings the goal into view; None for one that is in view from the start."""
    state: GoalState = "open"
    secret: bool = False
    order: int = 0


class Possession(Row):
    """Something that the party owns together."""

    name: Text
    count: Annotated[int, Field(ge=1, le=MOST_POSSESSED)] = 1
    notes: Text = ""

    @property
    def title(self) -> str:
        return f"{self.name} ×{self.count:,}" if self.count > 1 else self.name


class Evening(Row):
    """One sitting at the table."""

    number: int
    began: Seconds | None = None
    """Since 1970; None for an evening that was ended without having been started."""
    ended: Seconds | None = None
    first_day: int = 1
    last_day: int = 1


class XPChange(Record):
    amount: int
    why: Text
    evening: int = 0
    """The number of the evening; 0 between evenings."""
    awarded: bool = False


class XPHistory(Row):
    """Under the hero's id. It is no part of the sheet, which every blow saves anew."""

    changes: tuple[XPChange, ...] = ()
