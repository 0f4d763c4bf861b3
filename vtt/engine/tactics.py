"""What a ruleset must know about playing itself to have an autopilot and a forecast."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Literal, NamedTuple

from vtt.engine.command import Command
from vtt.engine.play import Play
from vtt.engine.requests import Choose, Option
from vtt.engine.view_types import Topic
from vtt.model import Campaign

Fate = Literal["up", "dying", "down", "dead", "away"]
"""The dying have rolls still to make. Those who fled or surrendered, and markers, are away."""
SPEND = "spend"
"""The offer with which the foes' round shows the GM a plan that has a cost."""


class TriedStep(NamedTuple):
    """What a planner has learnt of a step, so that a forecast need not work it out again."""

    allowed_on: Campaign
    result: Play | None = None
    """The table after the step, if that asked for no roll and no choice."""


class Plan(NamedTuple):
    """A creature's turn."""

    steps: tuple[Command, ...]
    reason: str = ""
    """The plan's reason in one line, with no secret number in it. Empty when the play is not narrated."""
    cost: str = ""
    """The most that the plan spends of what a creature's player should be asked about: '2 Ardor'."""
    tried: tuple[TriedStep | None, ...] = ()
    """For each step, in a forecast."""


class Planner(ABC):
    """Something that plays creatures."""

    @abstractmethod
    def plan(self, play: Play, who: str) -> Plan:
        """The turn that a creature would take now."""

    @abstractmethod
    def react(self, play: Play, request: Choose, options: Sequence[Option]) -> Option | None:
        """Which of one creature's options the autopilot takes; None leaves the request at its default."""

    def reopen(self, play: Play, request: Choose, options: Sequence[Option]) -> Option | None:
        """Which of one creature's late offers the autopilot takes."""
        return None

    def gm_call(self, play: Play, request: Choose) -> Option | None:
        """What a forecast, which has no GM, rules about an enemy of this planner's; None for the default."""
        return None


class Tactics(Planner):
    """A game's autopilot, and what it takes to play a whole fight. The same play always gets the same answer."""

    temperaments: tuple[Topic, ...] = ()
    expected_of_foes: frozenset[str] = frozenset()
    """The offers that the odds assume a foe takes, unless it has a standing order against them."""
    deadly: bool = True
    """Whether the rules can kill a hero. If not, the forecast says nothing of deaths."""
    has_costs: bool = False
    """Whether a plan can have a `cost`, and so must be looked at before it is played."""
    assumptions: str = ""
    """What the forecast leaves out, in a sentence."""

    def stand_off(self, play: Play) -> bool:
        """Whether nobody who is up has any way to get at an enemy."""
        return False

    def new_scores(self) -> Sequence[object]:
        """What has been slow to work out since this was last called, for a forecast's other processes to `learn`."""
        return ()

    def learn(self, play: Play, scores: Sequence[object]) -> None:
        """Take over another process's `new_scores`, which it found on the same table."""
        return

    @abstractmethod
    def temperament(self, play: Play, who: str) -> str:
        """The one that a creature is played by: its own, or else the one that suits it."""

    def free_plan(self, play: Play, who: str) -> Plan:
        """The best turn that has no `cost`."""
        return self.plan(play, who)

    @abstractmethod
    def plain_attack(self, play: Play, who: str, target: str) -> Command | None:
        """The attack whose chance the map shows; None when there is none from where the creature stands."""

    @abstractmethod
    def waiting(self, play: Play) -> Sequence[str]:
        """Who has yet to act in this round, in the order in which the autopilot plays them."""

    @abstractmethod
    def advance(self, play: Play) -> Command:
        """What starts the fight, or the next round of it."""

    @abstractmethod
    def round_number(self, play: Play) -> int:
        """0 outside a fight."""

    @abstractmethod
    def idle(self, play: Play, who: str) -> Command | None:
        """What ends a turn whose plan came to nothing; None when the turn is over already."""

    @abstractmethod
    def fate(self, play: Play, who: str) -> Fate: ...
