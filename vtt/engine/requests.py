"""What a rule can ask for. The window, real dice, the autopilot, the odds and scenarios all answer these."""

from collections.abc import Callable, Generator, Hashable
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal, NamedTuple

from vtt.engine.events import Event
from vtt.errors import BadInput
from vtt.model.mentions import Mention
from vtt.words import counted

PASS = "pass"
"""The answer that declines every offer."""


class Die(NamedTuple):
    """A die with the name that scenarios know it by: 'attack', 'pool'."""

    name: str
    sides: int


@dataclass(frozen=True, slots=True)
class Roll:
    """Dice to roll together. The answer is their faces, in order."""

    by: str | None
    """The creature who rolls; None for the GM."""
    dice: tuple[Die, ...]
    why: str
    """The roll's purpose, to follow 'rolls d8': 'to attack Kulu'."""
    reads: Literal["each", "highest", "sum", "count"] = "each"
    """All that the rule's result depends on, so that the odds can merge equal rolls."""
    at_least: int = 0
    """The lowest face that counts, when the roll `reads` a count."""
    readings: list[Hashable] = field(default_factory=list, compare=False, repr=False)
    secret: bool = False
    """Players are not even told that the GM is being asked."""
    mentions: tuple[Mention, ...] = field(default=(), compare=False, repr=False)
    """Those outside the party whom its words name. `Run` fills it in."""

    def read_as(self, reading: Hashable) -> None:
        """Say all that the rule will make of these faces from here on, so that the odds can merge equal branches."""
        self.readings.append(reading)

    @property
    def key(self) -> str:
        return f"{self.by}:" + "+".join(f"{die.name}/{die.sides}" for die in self.dice)

    def at_random(self, random: Random) -> tuple[int, ...]:
        return tuple(random.randint(1, die.sides) for die in self.dice)

    def check(self, answer: object) -> None:
        """Raise BadInput unless the answer is a face for each die."""
        if not isinstance(answer, tuple) or len(answer) != len(self.dice):
            raise BadInput(f"Give {counted(len(self.dice), 'face')}, one for each die.")
        for die, face in zip(self.dice, answer, strict=True):
            if not 1 <= face <= die.sides:
                raise BadInput(f"A d{die.sides} has no face {face}.")

    def __await__(self) -> Generator["Roll", Any, tuple[int, ...]]:
        faces: tuple[int, ...] = yield self
        return faces


@dataclass(frozen=True, slots=True)
class Option:
    """One thing that someone may choose."""

    by: str | None
    """The creature whose choice it is; None for the GM."""
    offer: str
    """The offer's name in scenarios and standing orders: 'counterattack'."""
    label: str
    cost: str = ""
    tip: str = ""
    variant: str = ""
    """Tells apart options of one offer: a weapon, the sides of an ideal die."""
    variant_label: str = ""
    """The variant's name in the menu of the button that an offer's variants share."""
    matters: bool = True
    """False when the option could not change the result, so that people are not stopped for it."""
    on: str | None = None
    """Whom the option is aimed at, for the autopilot to weigh it by."""
    urgent: bool = False
    """A life is at stake, so passing must not look like the thing to do."""

    @property
    def id(self) -> str:
        stem = f"{self.by or 'gm'}.{self.offer}"
        return f"{stem}:{self.variant}" if self.variant else stem


@dataclass(frozen=True, slots=True)
class Choose:
    """A choice, or a reaction window with offers to several creatures. The answer is an option's id."""

    about: str
    """A stable name for the question: 'after-miss'."""
    question: str
    """A sentence with no secret number in it."""
    options: tuple[Option, ...]
    default: str = PASS
    """The suggested answer. PASS is legal only when it is the default."""
    pass_label: str = "Pass"
    late: bool = False
    """Never stops the table: it is passed at once, and stays on the last roll to be reopened."""
    rolled: Event | None = None
    """The dice that lie on the table while the question is open, and are not in the log yet."""
    secret: bool = False
    """Players are not even told that the GM is being asked."""
    between: tuple[str, ...] = ()
    """Who is acting, and then on whom, where that is not just those who are asked."""
    mentions: tuple[Mention, ...] = field(default=(), compare=False, repr=False)
    """Those outside the party whom its words name. `Run` fills it in."""

    @property
    def key(self) -> str:
        return self.about

    def option(self, answer: str) -> Option | None:
        return next((option for option in self.options if option.id == answer), None)

    def check(self, answer: object) -> None:
        """Raise BadInput unless the answer is on offer."""
        if answer != self.default and all(option.id != answer for option in self.options):
            raise BadInput("That is not on offer.")

    def __await__(self) -> Generator["Choose", Any, str | None]:
        """The answer, or None when the GM has edited the table and the offers must be gathered again."""
        answer: str | None = yield self
        return answer


Request = Roll | Choose
Reply = tuple[int, ...] | str
Answerer = Callable[[Request], Reply]


def words_of(request: Request) -> list[str]:
    if isinstance(request, Roll):
        return [request.why]
    offered = (words for each in request.options for words in (each.label, each.tip, each.variant_label))
    return [request.question, request.pass_label, *offered]


def unasked(request: Request) -> Reply:
    """The answerer for play with nobody to ask: every offer is declined, and every die shows 1."""
    return request.default if isinstance(request, Choose) else (1,) * len(request.dice)
