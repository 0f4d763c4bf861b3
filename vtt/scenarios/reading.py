"""From a file's bytes to a checked scenario file."""

import json
import re
import unicodedata
from pathlib import Path

from vtt.errors import BadInput
from vtt.rules import ruleset_named
from vtt.scenarios.schema import Scenario, ScenarioFile, at
from vtt.storage.text import decode, parse_toml, read_bytes

MOST_BYTES = 4 * 2**20
MOST_DEPTH = 16


def read(path: Path) -> ScenarioFile:
    """A scenario file, in TOML or JSON whatever its ending. One that can't be used raises BadInput."""
    with at(str(path)):
        text = decode(read_bytes(path, MOST_BYTES))
        if not text.strip():
            raise BadInput("the file is empty")
        # A scenario copied from a bug report comes with its Markdown fence. The line numbers stay true.
        text = re.sub(r"\A(\s*)```[a-z]*(.*)```\s*\Z", r"\1\2", text, flags=re.DOTALL)
        is_json = re.match(r"\s*(\[\s*)*(\{|//|/\*)", text)
        data = _parse_json(text) if is_json else parse_toml(text)
        _check_depth(data)
        _check_scenarios(data)
        file = ScenarioFile.model_validate(data)
        with at("ruleset"):
            ruleset_named(file.ruleset)
        return file


def _check_scenarios(data: object) -> None:
    """Ahead of the whole file, so that an error counts scenarios from 1."""
    scenarios = data.get("scenario") if isinstance(data, dict) else None
    for number, scenario in enumerate(scenarios if isinstance(scenarios, list) else (), 1):
        with at(f"scenario {number}"):
            Scenario.model_validate(scenario)


def _number(text: str) -> float:
    """Some programs write every number with a point."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _parse_json(text: str) -> object:
    try:
        return json.loads(unicodedata.normalize("NFC", text), object_pairs_hook=_without_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        raise BadInput(f"not valid JSON: {error.msg} (at line {error.lineno}, column {error.colno})") from error
    except RecursionError:
        raise BadInput("nested too deeply") from None
    except ValueError:
        raise BadInput("a number has too many digits") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table: dict[str, object] = {}
    for key, value in pairs:
        if key in table:
            raise BadInput(f"the key {key!r} is given twice in one table")
        table[key] = value
    return table


def _check_depth(data: object, path: tuple[str, ...] = ()) -> None:
    if len(path) > MOST_DEPTH:
        raise BadInput(f"{'.'.join(path[:5])}: nested too deeply")
    for key, value in data.items() if isinstance(data, dict) else enumerate(data, 1) if isinstance(data, list) else ():
        _check_depth(value, (*path, str(key)))
