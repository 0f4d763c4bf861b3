"""Our numbers for what a game's book leaves open, from `content/realm`."""

import tomllib
from functools import cache

from vtt.bundled import CONTENT
from vtt.model import Record, VesselKind


class VesselNumbers(Record):
    capacity: int
    speed: int
    hull: int


class RealmNumbers(Record):
    convalescence_days: int
    passage_speed: int
    repair_days: int
    vessels: dict[VesselKind, VesselNumbers]


@cache
def realm_numbers() -> RealmNumbers:
    return RealmNumbers.model_validate(tomllib.loads((CONTENT / "realm" / "skysea.toml").read_text(encoding="utf-8")))
