"""What the GM adds to a roll, in any game. Each game says how its rolls take it."""

from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from pydantic import Field, StrictInt

from vtt.engine.events import Line, plain
from vtt.engine.requests import Die, Roll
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

    def plus(self, more: "Adjustment") -> "Adjustment":
        """Modifiers add up. There is one extra die, the later."""
        return Adjustment(max(-99, min(99, self.modifier + more.modifier)), more.extra_die or self.extra_die)


@dataclass(slots=True)
class OpenRoll:
    """A roll that the GM can add to once its command is under way. The command is then played again, with its dice."""

    id: str = ""
    title: str = ""
    adjustment: Adjustment = Adjustment()  # noqa: RUF009 (it is immutable)
    landed: bool = False
    """Its dice lie on the table. What is asked after this may depend on the adjustment, and is asked again."""
    answers: int | None = None
    """How many entries of the action's progress came before it landed, once there is a later one."""

    async def throw(self, roll: Roll) -> tuple[tuple[Die, ...], tuple[int, ...]]:
        """The dice and their faces. The extra die is rolled apart, so that the others keep theirs."""
        faces = await roll
        self.landed = True
        if extra := self.adjustment.dice:
            faces += await replace(roll, dice=extra, readings=[])
        return (*roll.dice, *extra), faces
