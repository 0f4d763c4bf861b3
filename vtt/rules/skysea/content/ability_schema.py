"""The parts from which a pack builds an ability. abilities/homebrew.py plays them."""

from typing import Annotated, Literal

from pydantic import Field

from vtt.model import Record, Text
from vtt.rules.skysea.terms import Attribute

Small = Annotated[int, Field(ge=-99, le=99)]
Amount = Small | Attribute | Literal["-agility", "-strength", "-will", "-intellect", "roll", "-roll"]
"""A number, one of the owner's attributes, or the result of the ability's roll."""

Trigger = Literal[
    "passive",  # Changes the owner's rolls that `on` names, unasked.
    "declared",  # Ticked before one of the owner's rolls that `on` names.
    "action",  # The action of a turn.
    "attacked",  # An attack on the owner has been rolled; the modifier goes on that roll.
    "ally-attacked",  # The same for an ally within `range`.
    "after-attack",  # The owner's attack ended in one of `outcomes`.
    "after-attacked",  # An attack on the owner did.
    "drops-foe",  # The owner's attack took its target to 0 Life.
    "dropped",  # An attack took the owner to 0 Life.
    "turn-start",
]

RollName = Literal[
    "attack", "brace", "compel", "maneuver",  # Any roll of that die.
    "melee", "ranged", "throw", "grab", "jump-attack", "counterattack",
    "hold", "shove", "stand-fast", "bolster", "deceive", "persuade", "evade", "hide", "outflank",
    "aim", "call-wind", "dark-magic", "gaze",
    "challenge", "run-climb", "strike-first", "survive", "return", "catch-hold",
]  # fmt: skip

Circumstance = Literal[
    "on-high", "below", "hidden", "flying", "in-threshold", "in-cover", "standing-fast", "wind",
    "wounded", "unhurt", "hands-free", "shield", "no-heavy-armor", "moved", "ally-near", "alone",
    "holding", "held",
    "target-held", "target-wounded", "target-unguarded", "target-flying", "target-spellbound",
]  # fmt: skip

Gift = Literal["flight", "soft-landing", "sure-climb", "free-counter", "bite", "true-sight", "clay", "unshakable"]
"""Something that is simply true of the owner.

sure-climb: a partial Run/Climb advances at no cost. bite: Grab and Hold need no free hand.
true-sight: a Blue Cloak is no help against it. unshakable: it is never pushed over an edge or lifted.
"""


class Boon(Record):
    """A condition that lasts until the next turn of the ability's owner starts."""

    name: Text
    rolls: Amount = 0
    """The modifier of the bearer's rolls that `on` names, or to all of them."""
    on: tuple[RollName, ...] = ()
    attacks_against: Amount = 0
    """The modifier of attacks on the bearer."""
    armor: Amount = 0
    rooted: bool = False
    """The bearer can't leave its place."""


class AbilityEffect(Record):
    """What an ability does to someone. Amounts are gains; write a loss as a negative."""

    to: Literal["target", "self", "allies", "foes"] = "target"
    """Allies and foes are the owner's, within the ability's range, and not the owner."""
    life: Amount = 0
    """Life lost this way ignores Armor."""
    guard: Amount = 0
    stamina: Amount = 0
    spirit: Amount = 0
    awareness: Amount = 0
    boon: Boon | None = None
    then: Literal["attack", "hold", "shove", "disarm", "lift", "ground", "vanish", "expose", "release"] | None = None
    """The owner's next step against the target: a free attack, Hold or Shove; take their weapon; float them a span;
    bring them down; hide from them; end their hiding; end holds on them."""
    modifier: Amount = 0
    """The modifier of a free attack, Hold or Shove."""
