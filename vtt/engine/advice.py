"""What a game tells of the chances: of an action, of an attack, of a move and of a reaction."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from typing import Generic, NamedTuple, TypeVar

from vtt.engine.command import Command
from vtt.engine.events import Outcome
from vtt.engine.play import Play
from vtt.engine.requests import Option
from vtt.engine.runner import Progress
from vtt.model import Spot

T = TypeVar("T")
Calculation = Generator[None, None, T]
"""A long sum that pauses often, so that a window can fit it between frames. It may raise a UserError."""


class Chance(NamedTuple):
    """One part of an odds bar."""

    outcome: Outcome
    """The outcome whose colour and mark the part has."""
    share: float
    name: str = ""
    """A name in place of the mark, for a game with other outcomes: '2'."""


class Advice(NamedTuple):
    chances: tuple[Chance, ...]
    tip: str = ""


class OddsRules(ABC, Generic[T]):
    """How a game's odds are worked out and worded. `T` is its account of how a waiting action may end."""

    @abstractmethod
    def action(self, play: Play, command: Command) -> Calculation[Advice | None]:
        """A command's odds bar and tooltip; None when nothing is at stake."""

    def chances(self, play: Play, command: Command) -> Calculation[tuple[Chance, ...]]:
        """The bar alone, which a game may have a quicker way to."""
        advice = yield from self.action(play, command)
        return advice.chances if advice else ()

    @abstractmethod
    def chance_to_hit(self, play: Play, who: str, target: str) -> Calculation[str]:
        """The chance of a plain attack, '48%'; empty when there is no attack to make."""

    def hit_word(self, play: Play, who: str) -> str:
        """What follows that chance on the map."""
        return "hit"

    def move(self, play: Play, who: str, to: Spot, target: str | None) -> Calculation[str]:
        """The chance to hit from a spot, set against the chance from here; empty in a game that doesn't tell."""
        yield
        return ""

    @abstractmethod
    def prospect(self, start: Play, progress: Progress, option: Option | None) -> Calculation[T | None]:
        """How the waiting action, begun at `start`, may end if an option is taken, or if none is."""

    @abstractmethod
    def worth(self, play: Play, option: Option, passing: T, taking: T) -> str:
        """The difference between two prospects, in a few words."""
