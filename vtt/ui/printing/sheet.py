"""What a ruleset puts on a character sheet. The printing code lays it out, for any size of paper.

A ruleset's ui package has a module `printed` with `def sheet(play: Play, who: str) -> PrintedSheet`. The name,
portrait, player, free-text conditions, belongings and notes are the same in every game, and are added to it.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Score:
    """A number in a box of its own. Scores that follow each other share a row."""

    label: str
    value: str
    note: str = ""
    die: int | None = None
    """Drawn in the shape of a die with this many sides."""


@dataclass(frozen=True, slots=True)
class PrintedTrack:
    """A number that falls in play, as a row of circles to pencil in."""

    label: str
    value: int
    most: int | None
    colour: str = "bronze"
    """As a meter's: life, guard, stamina, spirit, awareness, bronze."""


@dataclass(frozen=True, slots=True)
class PrintedItem:
    """A line in a list: an ability, a weapon, a skill."""

    name: str
    detail: str = ""
    """A few words at the right: 'in hand', '1 Spirit'."""
    text: str = ""
    """Its rule, in small type beneath."""
    die: int | None = None
    """A rank, drawn as a small die at the left."""


@dataclass(frozen=True, slots=True)
class Block:
    """A headed part of the sheet."""

    title: str
    parts: tuple[Score | PrintedTrack | PrintedItem, ...] = ()
    blank_lines: int = 0
    """Ruled lines to write on."""
    in_foe_list: bool = True


@dataclass(frozen=True, slots=True)
class PrintedSheet:
    """Two columns of blocks, which run on to further pages if they must."""

    subtitle: str
    left: tuple[Block, ...]
    right: tuple[Block, ...]
    accent: str = "#8a5a14"
    """The game's colour on white paper."""
