"""What the GM adds to a roll, in any game. Each game says how its rolls take it."""

from typing import Annotated, NamedTuple

from pydantic import Field, StrictInt

from vtt.engine.events import Line, plain
from vtt.engine.requests import Die
from vtt.words import listed

EXTRA = "extra"
"""The name of the GM's die, in scenarios."""
FlatModifier = Annotated[StrictInt, Field(ge=-99, le=99)]
ExtraSides = Annotated[StrictInt, Field(ge=2, le=100)]


class Adjustment(NamedTuple):
    """A flat bonus or penalty, an extra die, or both."""

    modifier: int = 0
    extra_die: int | None = None

    @property
    def dice(self) -> tuple[Die, ...]:
        return (Die(EXTRA, self.extra_die),) if self.extra_die else ()

    @property
    def words(self) -> str:
        """Both parts, as a card or the log gives them: '−2 and an extra d8'."""
        flat = [f"{self.modifier:+}".replace("-", "−")] if self.modifier else []
        return listed([*flat, *(f"an extra d{die.sides}" for die in self.dice)])

    @property
    def lines(self) -> tuple[Line, ...]:
        return (plain(f"The GM gives {self.words}"),) if self.words else ()
