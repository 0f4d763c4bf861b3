"""The few choices from which an island is generated."""

from typing import Annotated, Literal

from pydantic import Field

from vtt.model import Record

IslandKind = Literal["town", "ruin", "forest", "crags", "harbor", "cave", "tower", "keep", "hall", "village", "wood"]
ISLAND_KINDS: tuple[IslandKind, ...] = ("town", "ruin", "forest", "crags", "harbor", "cave", "tower")
MAINLAND_KINDS: tuple[IslandKind, ...] = ("keep", "hall", "village", "wood", "crags", "cave")
FEWEST_SPANS, MOST_SPANS = 3, 40
STEEPNESS = ("Flat", "Gentle", "Hilly", "Sheer")


class Recipe(Record):
    """The same recipe always gives the same island."""

    seed: int = 1
    size: Annotated[int, Field(ge=FEWEST_SPANS, le=MOST_SPANS)] = 8
    """About how many spans."""
    kind: IslandKind = "town"
    steepness: Annotated[int, Field(ge=0, lt=len(STEEPNESS))] = 2
    open_sky: bool = True
    """False on a mainland, where nothing is moored in the air."""
