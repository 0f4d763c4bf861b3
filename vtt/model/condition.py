"""A condition that the rules read, as opposed to the free text of `Creature.conditions`."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field, StrictInt

from vtt.model.clock import Effects
from vtt.model.record import TaggedRecord, Text

MOST_ROUNDS = 99
LONGEST_NAME = 40
Length = Annotated[StrictInt, Field(ge=1, le=MOST_ROUNDS)] | Literal["rested", "removed"]
"""So many rounds, or until its bearer has rested, or until the GM removes it."""


class ActiveCondition(TaggedRecord):
    """One that a creature bears. The library holds the same record, as it is when it is given."""

    tag: ClassVar[str] = "condition"
    name: Annotated[Text, Field(min_length=1, max_length=LONGEST_NAME)]
    icon: str = "ring"
    length: Length = 2
    """What is left of it."""
    modifier: Annotated[int, Field(ge=-99, le=99)] = 0
    """Added to its bearer's rolls."""
    each_turn: Effects = ()
    counted: int | None = None
    """The last round that has been counted off; None outside a fight."""

    @property
    def key(self) -> str:
        """A creature bears one condition of a name, and the library holds one."""
        return self.name.casefold()

    @property
    def rounds(self) -> int | None:
        return self.length if isinstance(self.length, int) else None
