"""Records as JSON data, and back."""

import json
import pkgutil
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

from pydantic import ValidationError

from vtt.campaign import effect_list  # noqa: F401 (saved effects need their classes)
from vtt.errors import BadInput, explain
from vtt.model import Key, Record
from vtt.model.changes import TABLES, class_at
from vtt.rules import NAMES

T = TypeVar("T")
Data = dict[str, Any]


class Damaged(BadInput):
    """A campaign's contents are not what the program wrote."""


def place_of(key: Key) -> str:
    return "/".join(key) or "the campaign"


def key_text(key: Key) -> str:
    return json.dumps(key, separators=(",", ":"))


def encode(record: Record) -> Data:
    """A record without its tables."""
    return record.model_dump(mode="json", exclude=set(TABLES.get(type(record), ())), warnings=False)


def decode(key: Key, data: Data) -> Record:
    """The record that `encode` gave."""
    try:
        kind = class_at(key)
    except KeyError:
        raise Damaged(f"{place_of(key)}: there is no such table") from None
    record = validated(kind.model_validate, data, place_of(key))
    if len(key) % 2 or (key and getattr(record, "id", None) != key[-1]):
        raise Damaged(f"{place_of(key)}: the record is filed under the wrong id")
    return record


def validated(validate: Callable[[Any], T], data: object, place: str) -> T:
    """Saved data as a record. Raises Damaged, naming the place."""
    try:
        try:
            return validate(data)
        except ValidationError:
            _import_every_part()
            return validate(data)
    except ValidationError as error:
        raise Damaged(f"{place}: {explain(error)}" if place else explain(error)) from error
    except RecursionError:
        raise Damaged(f"{place or 'the campaign'}: it is nested too deeply") from None


@cache
def _import_every_part() -> None:
    """Load every kind of record. Many commands load on first use, and a saved action may name one before that."""
    for name in ("engine", "mapping", "campaign", "analysis", "storage", *(f"rules.{ruleset}" for ruleset in NAMES)):
        package = import_module(f"vtt.{name}")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
