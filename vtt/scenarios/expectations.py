"""Comparing a step's result with its `expect`."""

import json
import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from vtt.errors import BadInput, did_you_mean

ODDS_KEYS = frozenset({"odds", "life_loss"})


def unmet(expect: Mapping[str, Any], result: Mapping[str, Any]) -> list[str]:
    """The expectations that the result does not meet. One that can't be understood raises BadInput."""
    refusal = expect.get("refused", False)
    if not isinstance(refusal, bool):
        raise BadInput("expect.refused: write true or false")
    pairs = list(_pairs(expect, result))
    if result["refused"] and not refusal:
        return [f"refused: {result['refused']}"]
    if refusal and not result["refused"]:
        return ["expected a refusal, but the step was allowed"]
    return [f"{what}: expected {_shown(want)}, got {_shown(got)}" for what, want, got in pairs if want != got]


def _pairs(expect: Mapping[str, Any], result: Mapping[str, Any]) -> Iterator[tuple[str, object, object]]:
    if "unused" not in expect and not result["refused"]:
        yield "unused", [], result["unused"]
    for key, want in expect.items():
        if key in ("unused", "unscripted"):
            yield key, sorted(set(_names(f"expect.{key}", want))), result[key]
        elif key in result["creatures"] and (isinstance(want, dict) or key not in result):
            yield from _creature_pairs(key, want, result["creatures"][key])
        elif key not in result:
            hint = did_you_mean(key, [*result, *result["creatures"]])
            raise BadInput(f"expect: {key!r} is neither a result nor a creature in the scene{hint}")
        elif key in ODDS_KEYS or key.endswith("_odds"):
            yield key, _chances(f"expect.{key}", want), result[key] and _chances(key, result[key])
        elif key != "refused":
            yield key, want, result[key]


def _creature_pairs(who: str, wanted: object, report: Mapping[str, Any]) -> Iterator[tuple[str, object, object]]:
    if not isinstance(wanted, dict):
        raise BadInput(f"expect.{who}: write a table, such as {{ life = 3 }}")
    for key, want in wanted.items():
        if key in ("has", "lacks"):
            for condition in _names(f"expect.{who}.{key}", want):
                yield f"{who} is {condition}", key == "has", condition in report["conditions"]
        elif key in report:
            yield f"{who}.{key}", want, report[key]
        else:
            raise BadInput(f"expect.{who}: unknown key {key!r}{did_you_mean(key, [*report, 'has', 'lacks'])}")


def _chances(place: str, table: object) -> dict[str, str]:
    """Chances in lowest terms and without the impossible, so that all ways of writing them are equal."""
    if not isinstance(table, dict):
        raise BadInput(f'{place}: write a table of fractions, such as {{ success = "1/6" }}')
    for key, chance in table.items():
        if not re.fullmatch(r"\s*\d{1,200}(/0*[1-9]\d{0,200})?\s*", str(chance)):
            raise BadInput(f'{place}.{key}: write a fraction, such as "1/6"')
    return {key: str(Fraction(chance)) for key, chance in table.items() if Fraction(chance)}


def _names(place: str, value: object) -> list[str]:
    names = [value] if isinstance(value, str) else value
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise BadInput(f"{place}: write a list of names")
    return names


def _shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)
