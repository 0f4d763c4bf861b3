"""Everything in Ardor has a rank, and a rank is a die."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator

USUAL_TARGET = 4
RANKS = (4, 6, 8, 10, 12, 20)
UNSKILLED = 4
PERMANENT_FROM = 12
"""The least rank at which an injury can be permanent."""


def _a_rank(sides: int) -> int:
    if sides not in RANKS:
        raise ValueError(f"there is no rank d{sides}; the ranks are {in_words(RANKS)}")
    return sides


Rank = Annotated[int, AfterValidator(_a_rank)]


_MEANINGS = {
    4: "Unskilled: all the rest",
    6: "Practised",
    8: "Makes a living by it",
    10: "Known for it",
    12: "The best in the land",
    20: "Superhuman",
}


def meaning(rank: int) -> str:
    """Our guide to a rank, with its chance against the usual target."""
    return f"{_MEANINGS[rank]}. Reaches {USUAL_TARGET} in {(rank - USUAL_TARGET + 1) / rank:.0%} of rolls."


def lowered(rank: int, steps: int = 1) -> int | None:
    """The rank some steps down; None below d4."""
    index = RANKS.index(rank) - steps
    return RANKS[index] if index >= 0 else None


def raised(rank: int) -> int:
    """The rank a step up. Nothing grows into the superhuman d20."""
    return rank if rank >= 12 else RANKS[RANKS.index(rank) + 1]


def in_words(dice: Iterable[int]) -> str:
    return ", ".join(f"d{sides}" for sides in dice)
