"""Checking one entry that a person wrote, and saying in plain words what is wrong with it."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from pydantic import ValidationError

from vtt.engine.library import Library
from vtt.errors import BadInput, did_you_mean
from vtt.model import TaggedRecord

MOST_ITEMS = 100
"""The most items in any one list of an entry."""
MOST_DEPTH = 8

_CAUSES = {
    "missing": "this key is required",
    "tuple_type": 'expected a list in brackets, as in ["a", "b"]',
    "dict_type": "expected a table in braces, as in { a = 1 }",
    "model_type": "expected a table in braces, as in { a = 1 }",
    "string_type": "expected text in quotes",
    "bool_type": "expected true or false",
    "bool_parsing": "expected true or false",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float", "finite_number"), "expected a whole number"),
}


def read_entry(library: Library, table: str, key: str, data: object) -> TaggedRecord:
    """Read one entry. Raises BadInput with the key that is at fault, and the cause."""
    if not isinstance(data, dict):
        raise BadInput(f"expected a table, headed [{table}.{key}]")
    if not re.fullmatch(r"[\w'-]{1,100}", key):
        raise BadInput("an id is made of at most 100 letters, digits and hyphens")
    if data.get("id", key) != key:
        raise BadInput("id: the heading gives the id, so leave this key out")
    _check_size(data, ())
    kind = library.tables[table]
    try:
        content = kind.model_validate({**data, "id": key})
    except ValidationError as error:
        raise BadInput("; ".join(list(_causes(error, kind).values())[:3])) from error
    _check_flags(data, content.model_dump(), ())
    if fault := library.fault(content):
        raise BadInput(fault)
    return content


def dangling(library: Library, content: TaggedRecord, known: Mapping[str, object]) -> Iterator[str]:
    """A cause for each id that an entry or a sheet names, which neither ships nor is known."""
    for name in dict.fromkeys(library.mentions(content)):
        if name not in known and not library.ships(name):
            table, _, key = name.partition(".")
            keys = [
                *library.shipped(table),
                *(other.partition(".")[2] for other in known if other.startswith(f"{table}.")),
            ]
            elsewhere = [
                other for other in library.tables if f"{other}.{key}" in known or key in library.shipped(other)
            ]
            hint = f" (it is among the {elsewhere[0]})" if elsewhere else did_you_mean(key[:100], keys)
            yield f"there is no {key[:100]!r} among the {table}{hint}"


def _check_size(data: object, place: tuple[str, ...]) -> None:
    if isinstance(data, dict | list | tuple):
        where = ".".join(place[:3]) or "the entry"
        if len(place) > MOST_DEPTH:
            raise BadInput(f"{where}: nested too deeply")
        if len(data) > MOST_ITEMS:
            raise BadInput(f"{where}: more than the limit of {MOST_ITEMS} items")
        for key, value in data.items() if isinstance(data, dict) else enumerate(data, 1):
            _check_size(value, (*place, str(key)))


def _check_flags(written: object, read: Any, place: tuple[str, ...]) -> None:
    """pydantic takes `true` for 1, which nobody means."""
    if isinstance(written, bool) and not isinstance(read, bool):
        raise BadInput(f"{'.'.join(place)}: expected a whole number")
    if isinstance(written, dict | list):
        for key, value in written.items() if isinstance(written, dict) else enumerate(written):
            _check_flags(value, read[key], (*place, key if isinstance(key, str) else str(key + 1)))


@cache
def _keys(kind: type[TaggedRecord]) -> list[str]:
    schema = kind.model_json_schema()
    return [key for model in (schema, *schema.get("$defs", {}).values()) for key in model.get("properties", ())]


def _causes(error: ValidationError, kind: type[TaggedRecord]) -> dict[str, str]:
    """One clause for each place, where pydantic gives one for each branch of a union."""
    faults: dict[str, list[Mapping[str, Any]]] = {}
    for fault in error.errors(include_url=False):
        steps = [step for step in fault["loc"] if not re.match(r"literal\[|constrained-|\[key\]", str(step))]
        place = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step[:60]}" for step in steps)
        faults.setdefault(place.lstrip("."), []).append(fault)
    return {place: f"{place}: {_cause(found, kind)}".removeprefix(": ") for place, found in faults.items()}


def _cause(faults: list[Mapping[str, Any]], kind: type[TaggedRecord]) -> str:
    first = faults[0]
    if first["type"] == "extra_forbidden":
        return "unknown key" + did_you_mean(str(first["loc"][-1])[:100], _keys(kind))
    choices = [fault["ctx"]["expected"] for fault in faults if fault["type"] == "literal_error"]
    if choices and not first["type"].endswith("than_equal"):
        words = re.findall(r"[\w-]+", " ".join(choices).replace(" or ", " "))
        given = first["input"][:60] if isinstance(first["input"], str) else None
        if given is not None and (hint := did_you_mean(given, words)):
            return f"{given!r} is not known{hint}"
        return f"expected {'a whole number or ' if len(choices) < len(faults) else ''}one of {', '.join(words)}"
    message: str = first["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    return _CAUSES.get(first["type"], message)
