"""Clocks and triggers: effects that wait for their moment."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from vtt.model.record import AnyPart, Row, TaggedRecord, Text

MOST_SEGMENTS = 365
MOST_EFFECTS = 30

Ticks = Literal["round", "day", "gm"]
When = Literal["round", "enters", "drops", "clock"]


def _an_effect(part: TaggedRecord) -> TaggedRecord:
    if not part.tag.startswith("effect."):
        raise ValueError(f"{part.tag!r} is not an effect")
    return part


Effects = Annotated[tuple[Annotated[AnyPart, AfterValidator(_an_effect)], ...], Field(max_length=MOST_EFFECTS)]


class Scheduled(Row):
    """What a clock and a trigger share."""

    name: Text = ""
    effects: Effects = ()
    repeats: bool = False
    state: Literal["armed", "waiting", "spent"] = "armed"
    """One that is waiting has fired, and the GM has yet to let its effects happen."""


class Clock(Scheduled):
    """Segments that fill one by one. One that repeats starts again when it is full."""

    segments: Annotated[int, Field(ge=1, le=MOST_SEGMENTS)] = 4
    filled: Annotated[int, Field(ge=0)] = 0
    """Past `segments` only on a repeating clock, which then fills again at once."""
    ticks: Ticks = "gm"
    secret: bool = False

    @property
    def title(self) -> str:
        return self.name or "Unnamed clock"

    @property
    def shown(self) -> int:
        return min(self.filled, self.segments)


class Trigger(Scheduled):
    """Effects for when something happens in a scene. Of the fields after `when`, it reads those that apply."""

    when: When = "round"
    round: Annotated[int, Field(ge=1, le=999)] = 1
    span: str = ""
    side: Literal["party", "foes", "anyone"] = "party"
    """Who counts, on entering the span."""
    creature: str = ""
    clock: str = ""
    by: tuple[str, ...] = ()
    """Who set it off, while it waits."""
