"""What a ruleset tells the shared map and panels, so that they can show any game."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import PlainSerializer, PlainValidator

from vtt.engine.command import Command, Refusal
from vtt.model import Spot
from vtt.model.record import Point, read_part, write_part


@dataclass(frozen=True, slots=True)
class Choice:
    """One value that a field can take."""

    value: object
    label: str
    tip: str = ""
    barred: str = ""
    detail: str = ""
    """A few words under the label."""
    art: str = ""
    """The name of a token drawing that shows the choice."""


@dataclass(frozen=True, slots=True)
class Field:
    """A field of an action's command that the user may set before it runs."""

    name: str
    label: str
    kind: Literal["one", "several", "flag", "number", "text"]
    """The kind of input. `one` holds a choice's value, and `several` a tuple of them."""
    choices: tuple[Choice, ...] = ()
    low: int = 0
    high: int = 99
    gm_only: bool = False
    """The value is the GM's to judge, so a player's own seat doesn't offer it."""


@dataclass(frozen=True, slots=True)
class Action:
    """A command as it is offered: with its cost, or the reason that it is barred."""

    id: str
    """The action's id, which stays the same while its fields and its target change."""
    label: str
    command: Annotated[Command, PlainValidator(read_part), PlainSerializer(write_part)]
    detail: str = ""
    """Dice and cost: 'd8 · costs 1 Awareness'."""
    refusal: Refusal | None = None
    tip: str = ""
    """The rule, in our words."""
    fields: tuple[Field, ...] = ()
    form: bool = False
    """The action's fields are shown before it runs. Otherwise one click runs it as it stands."""
    group: str = ""
    """The heading that the action stands under in a menu."""
    danger: bool = False
    """A move that ends in a fall."""
    ends: Spot | None = None
    """Where a move ends, if that is short of the place asked for."""
    card: str = ""
    """Which of `Ruleset.cards` the action belongs to. With none, it goes on the last card."""

    @property
    def note(self) -> str:
        """What stands beside the label: why the action is barred, or else its detail."""
        return self.refusal.reason if self.refusal else self.detail


@dataclass(frozen=True, slots=True)
class Meter:
    """A number that rises and falls in play."""

    id: str
    label: str
    short: str
    value: int
    most: int | None
    colour: str
    """A theme colour's name: life, guard, stamina, spirit, awareness, bronze."""
    sign: Literal["", "shield", "flame"] = ""
    """The shape in which a highlighted token shows it."""


@dataclass(frozen=True, slots=True)
class Badge:
    """A condition, or anything else that lasts."""

    id: str
    label: str
    tip: str = ""
    toward: tuple[str, ...] = ()
    """Those whom the badge ties its bearer to: the held, the gazed at, those hidden from."""
    mark: Literal["", "grip", "sight", "hidden", "swirl", "dying", "plunging", "down"] = ""
    """How the map draws the badge: a chain, a beam, a dimmed token, wind, a call for help, a fall, or lying down."""
    art: str = ""
    """Its icon. A span's badge that has one is a thing on the ground; a creature's has 'sign-' and its id otherwise."""
    at: Point | None = None
    """Where such a thing lies; None leaves the choice to the map."""
    rounds: int | None = None
    """How many it has left, for a countdown on the token."""
    for_good: bool = False
    """It never ends, and so is no news for the hero's card in the tracker."""


@dataclass(frozen=True, slots=True)
class CreatureSummary:
    """A creature at a glance."""

    life: Meter | None = None
    """Shown on the token's base. None for a marker, and where it is secret."""
    meters: tuple[Meter, ...] = ()
    badges: tuple[Badge, ...] = ()
    down: bool = False
    """Out of the fight, for now or for good."""
    subtitle: str = ""
    size: int | None = None
    """From -5 to 5, where 0 is a person's. None in a game that has no sizes."""
    count: int = 0
    """How many people the token stands for; 0 when it is not people's."""


@dataclass(frozen=True, slots=True)
class Round:
    """Where the fight stands."""

    title: str
    subtitle: str = ""
    side: Literal["heroes", "foes"] | None = None
    waiting: tuple[str, ...] = ()
    """Who has yet to act."""
    acted: tuple[str, ...] = ()
    order: tuple[str, ...] = ()
    """The turn order, in a game that has one."""
    advance: Action | None = None
    """What moves the fight on: starting it, ending a round, ending it."""
    opening: str = ""
    """The title while the start of the fight is being settled."""


@dataclass(frozen=True, slots=True)
class Topic:
    """Something with an explanation: a house rule, a reaction, a page of the rules reference."""

    id: str
    label: str
    text: str
