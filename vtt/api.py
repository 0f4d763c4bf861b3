"""The public functions. Each imports what it needs when called, so that `import vtt` costs nothing."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fractions import Fraction


def roll(formula: str, *, seed: int | None = None) -> int:
    """The total of a dice formula."""
    from random import Random

    from vtt import dice

    return dice.roll(dice.parse(formula), Random(seed)).total


def roll_odds(formula: str) -> "dict[int, Fraction]":
    """The exact chance of each total. Exploding dice are cut off, and then add up to slightly less than 1."""
    from vtt import dice

    return dict(dice.distribution(dice.parse(formula)).chances)


def run_scenarios(path: str | PathLike[str], *, odds: bool = False, seed: int | None = None) -> list[dict[str, Any]]:
    """Play a scenario file. Each scenario has its `name`, its `steps` and its `failures`, as in `vtt run --json`."""
    from vtt.scenarios import play_file

    return [played.report() for played in play_file(Path(path), odds=odds, seed=seed)]


def new_campaign(path: str | PathLike[str], *, ruleset: str = "skysea", sample: bool = False) -> None:
    """Make a campaign file. It never overwrites one."""
    from vtt.document.new_campaign import make_campaign

    make_campaign(Path(path), ruleset, sample=sample)


def show_campaign(path: str | PathLike[str]) -> dict[str, Any]:
    """A campaign's summary, as in `vtt show --json`. The file is only read."""
    from vtt.cli.show import summary
    from vtt.document import Document

    with Document.open(Path(path), read_only=True) as document:
        return summary(document)
