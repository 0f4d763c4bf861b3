"""Our numbers for what a game's book leaves open, from `content/realm`."""

import tomllib
from functools import cache

from vtt.bundled import CONTENT
from vtt.model import Record, VesselKind


class VesselNumbers(Record):
    capacity: int
    speed: int
    hull: int


class IslandDanger(Record):
    text: str
    foes: dict[str, int]
    """How many of each entry of the library."""


class RealmNumbers(Record):
    convalescence_days: int
    passage_speed: int
    repair_days: int
    vessels: dict[VesselKind, VesselNumbers]
    reasons: dict[str, tuple[str, ...]]
    """By the kind of ground."""
    dangers: tuple[IslandDanger, ...]


@cache
def realm_numbers() -> RealmNumbers:
    return RealmNumbers.model_validate(tomllib.loads((CONTENT / "realm" / "skysea.toml").read_text(encoding="utf-8")))
