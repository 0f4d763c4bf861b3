"""The game's words, and how they pair up."""

from typing import Literal, get_args

from vtt.model.people import Regard as Regard

Kind = Literal[
    "turn", "evading", "standing-fast", "bolstered", "held", "grip", "hidden", "covered", "plunging",
    "wind", "spellbound", "afloat", "cloaked", "mageblade", "commanded", "boon",
]  # fmt: skip
Trait = Literal["moved", "afar", "two-handed", "weighed", "fated", "due", "willing", "weak"]

Attribute = Literal["agility", "strength", "will", "intellect"]
Defense = Literal["guard", "stamina", "spirit", "awareness"]
Pool = Literal["life", "guard", "stamina", "spirit", "awareness"]
ActionDie = Literal["attack", "brace", "compel", "maneuver"]
Derived = Literal["life", "guard", "stamina", "spirit", "awareness", "armor", "attack", "brace", "compel", "maneuver"]
"""A number that a formula gives and the GM may override: a maximum, Armor, or the sides of a die."""
Pay = Literal["guard", "awareness"]
Ideal = Literal["fellowship", "freedom", "glory", "honor", "justice", "order", "power", "truth"]
Soul = Literal["dying", "stable", "detached", "gone", "out"]
"""How things stand with someone at 0 Life."""
Slot = Literal["leg", "belt", "back"]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
DEFENSES: tuple[Defense, ...] = get_args(Defense)
POOLS: tuple[Pool, ...] = get_args(Pool)
ACTION_DICE: tuple[ActionDie, ...] = get_args(ActionDie)
DERIVED: tuple[Derived, ...] = get_args(Derived)
IDEALS: tuple[Ideal, ...] = get_args(Ideal)
REGARDS: tuple[Regard, ...] = get_args(Regard)
DIE_SIZES = (4, 6, 8, 10, 12, 20)

OPPOSED_BY: dict[ActionDie, tuple[Attribute, Defense]] = {
    "attack": ("agility", "guard"),
    "brace": ("strength", "stamina"),
    "compel": ("will", "spirit"),
    "maneuver": ("intellect", "awareness"),
}


def die_for(points: int) -> int:
    """The action die of two attributes that add up to this: 4 more, rounded down to a real die."""
    return max(sides for sides in DIE_SIZES if sides <= 4 + points)


def signed(amount: int) -> str:
    """A number with its sign: '+2' or '−1'."""
    return f"+{amount}" if amount >= 0 else f"−{-amount}"
