"""Taking back the losses and gains of one old step, as a new step."""

from collections.abc import Sequence
from itertools import pairwise
from typing import ClassVar, NamedTuple

from vtt.engine.command import Command, Giver
from vtt.engine.events import Event, Line
from vtt.engine.play import Play
from vtt.errors import Refused
from vtt.model import Creature, Record, Text


class NumberThen(NamedTuple):
    """One of a creature's numbers, at one time."""

    value: int
    most: int | None = None

    @property
    def standing(self) -> int:
        """How far it is from its maximum, so that a number that only moved with its maximum has not changed."""
        return self.value - (self.most or 0)


def amount_back(whose: str, numbers: Sequence[NumberThen]) -> int:
    """What to add to a number, given how it stood before a step, after it, and after each step since.

    A loss that has been made good since is not given back twice. A gain that has been used up can't be taken.
    """
    before, *since = numbers
    if before.value == since[0].value:
        return 0
    back = before.standing - since[0].standing
    if back < 0 and any(each.value + back < 0 for each in since):
        raise Refused(f"{whose} from that step has been spent or lost since.")
    if back > 0 and before.most is not None:
        return max(0, min(back, max(0, before.standing) - max(each.standing for each in since)))
    return back


def refuse_later_drop(name: str, number: str, values: Sequence[int]) -> None:
    """Whether a later blow would have felled them all the same is not for the program to guess."""
    if any(was and not now for was, now in pairwise(values[1:])):
        raise Refused(f"{name} has dropped to 0 {number} since, and might not have without that loss.")


class Mended(Record):
    """A creature without what one step did to it."""

    creature: Creature
    changes: tuple[Text, ...]
    """In words: 'Life 3 → 5'."""

    @property
    def words(self) -> str:
        return f"{self.creature.name}: {', '.join(self.changes)}"


class Mend(Command):
    """Made by `document.mending` for the table as it stands. It holds whole creatures, so it is not for keeping."""

    tag: ClassVar[str] = "mend"
    given_by: ClassVar[Giver] = "gm"
    is_edit: ClassVar[bool] = False
    origin: int
    """The step that is mended."""
    title: Text
    told: Text = ""
    """What the players read of that step, if anything."""
    mended: tuple[Mended, ...] = ()

    def label(self, play: Play) -> str:
        return f"Mend “{self.title}”"

    async def run(self, play: Play) -> None:
        for each in self.mended:
            play.put(each.creature)
        for private in (False, True):
            some = [each for each in self.mended if play.staged(each.creature.id) == private]
            lines = tuple(
                Line(text=each.words, safe=each.words if play.numbers_known(each.creature.id) else None)
                for each in some
            )
            what = self.title if private else self.told
            text = "The GM takes back the losses and gains of " + (f"“{what}”" if what else "an earlier step")
            if some:
                play.log(
                    Event(text=text, lines=lines, targets=tuple(each.creature.id for each in some), mends=self.origin)
                )
