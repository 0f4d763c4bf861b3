"""A character sheet in words, as `Ruleset.sheet_in_words` gives it. Paper and each screen lay it out their own way.

The name, portrait, player, free-text conditions, belongings, backstory and notes are the same in every game, and are
not part of it. A `rule` is for a screen to show on request; paper leaves it out.
"""

from dataclasses import dataclass

from vtt.engine.view_types import CreatureSummary


@dataclass(frozen=True, slots=True)
class Score:
    """A number in a box of its own. Scores that follow each other share a row."""

    label: str
    value: str
    note: str = ""
    die: int | None = None
    """Drawn in the shape of a die with this many sides."""
    rule: str = ""


@dataclass(frozen=True, slots=True)
class SheetTrack:
    """A number that falls in play, as a row of circles to pencil in."""

    label: str
    value: int
    most: int | None
    colour: str = "bronze"
    """As a meter's: life, guard, stamina, spirit, awareness, bronze."""
    rule: str = ""


@dataclass(frozen=True, slots=True)
class SheetItem:
    """A line in a list: an ability, a weapon, a skill."""

    name: str
    detail: str = ""
    """A few words at the right: 'in hand', '1 Spirit'."""
    text: str = ""
    """Its rule, in small type beneath."""
    die: int | None = None
    """A rank, drawn as a small die at the left."""
    rule: str = ""


@dataclass(frozen=True, slots=True)
class Block:
    """A headed part of the sheet."""

    title: str
    parts: tuple[Score | SheetTrack | SheetItem, ...] = ()
    blank_lines: int = 0
    """Ruled lines to write on."""
    in_foe_list: bool = True
    rule: str = ""


@dataclass(frozen=True, slots=True)
class SheetInWords:
    """Two columns of blocks, which run on to further pages if they must."""

    subtitle: str
    left: tuple[Block, ...]
    right: tuple[Block, ...]
    accent: str = "#8a5a14"
    """The game's colour on white paper."""


def at_a_glance(summary: CreatureSummary) -> SheetInWords:
    """What the token shows, and no more: for a foe whose numbers are secret, or a game with no sheet of its own."""
    meters = [meter for meter in (summary.life, *summary.meters) if meter]
    tracks = tuple(SheetTrack(meter.label, meter.value, meter.most, meter.colour) for meter in meters)
    return SheetInWords("", (Block("At a glance", tracks),), ())
