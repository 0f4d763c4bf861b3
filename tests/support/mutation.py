"""Seeded damage to input, to show that a reader gives a clean result or a clean refusal, and nothing else.

for mutant in json_mutants(good_bytes, effort(60, 2000)):
    path.write_bytes(mutant.data)
    with clean(mutant, naming=path.name):
        use(read(path))
"""

import copy
import json
import os
import re
import tomllib
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

from vtt.errors import UserError

_DEEP = "deeply nested"
_ODD_VALUES = (
    *(None, True, "", "no-such-thing", "../../outside", "<img src=x>", "山田 é 🐉\0", "x" * 70_000),
    *(0, -1, 1.5, 2**31, -(2**63) - 1, 10**400, 1e308, float("nan"), float("inf")),
    *([], {}, [[]], [None], {"no-such-key": 1}, _DEEP),
)
_ODD_WORDS = ("", "NaN", "-inf", "-1", "1e999", "9" * 5000, "no-such-thing", '"', "(" * 3000, "[" * 3000, "\0", "🐉")
_OTHER_KINDS = {
    "empty": b"",
    "white space": b" \r\n",
    "a PNG's header": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "a zip's header": b"PK\x03\x04\x14\0\0\0",
    "a database's header": b"SQLite format 3\0" + bytes(100),
    "prose": b"Dear diary,\nnothing happened.\n",
    "a JSON list": b"[1, 2]",
    "brackets": b"[" * 100_000,
}


class Mutant(NamedTuple):
    what: str
    data: bytes


def effort(short, long):
    """How many cases to try: few, unless SKYSEA_LONG is set."""
    return long if os.environ.get("SKYSEA_LONG") else short


@contextmanager
def clean(mutant, naming=""):
    """Let a UserError with a readable message pass. Anything else fails, and says what was done to the input."""
    try:
        yield
    except UserError as error:
        message = str(error)
        assert naming in message and 0 < len(message) < 3000, f"{mutant.what}: unclear refusal: {message[:300]}"
    except BaseException as error:
        error.add_note(f"The input was: {mutant.what}")
        raise


def byte_mutants(data, count, seed=0):
    """Files of the wrong kind, then `count` that are cut short or garbled. For any format."""
    yield from (Mutant(*kind) for kind in _OTHER_KINDS.items())
    random = Random(seed)
    for _ in range(count):
        # Half of the damage goes to the start, where headers are.
        at = random.randrange(random.choice((len(data), min(len(data), 200))))
        size = random.choice((1, 1, 4, 64))
        how, middle, rest = random.choice(
            [
                ("cut short", b"", len(data)),
                ("a bit flipped", bytes([data[at] ^ 1 << random.randrange(8)]), at + 1),
                ("noise", random.randbytes(size), at + size),
                ("zeros", bytes(size), at + size),
                ("ones", b"\xff" * size, at + size),
                ("bytes lost", b"", at + size),
                ("bytes repeated", data[at : at + size], at),
            ]
        )
        yield Mutant(f"{how} at byte {at}", data[:at] + middle + data[rest:])


def text_mutants(data, count, seed=0):
    """Text with a word or a number swapped, and some byte damage. For CSV and for formulas."""
    yield from byte_mutants(data, count // 3, seed)
    random, text = Random(seed), data.decode()
    words = list(re.finditer(r"\w+|[^\w\s]", text))
    for _ in range(count - count // 3):
        word, new = random.choice(words), random.choice((*_ODD_WORDS, random.choice(words)[0]))
        changed = text[: word.start()] + new + text[word.end() :]
        yield Mutant(f"{word[0]!r} at {word.start()} became {new[:20]!r}", changed.encode())


def json_mutants(data, count, seed=0):
    """Well-formed JSON with one value wrong, missing or repeated, and some byte damage."""
    yield from byte_mutants(data, count // 5, seed)
    yield from value_mutants(json.loads(data), count - count // 5, seed)


def toml_mutants(data, count, seed=0):
    """The same for TOML."""
    yield from byte_mutants(data, count // 5, seed)
    yield from value_mutants(tomllib.loads(data.decode()), count - count // 5, seed, _toml_table)


def value_mutants(tree, count, seed=0, write=json.dumps):
    """A tree of tables and lists, written out with one change each time."""
    random, by_name = Random(seed), {}
    for path, value in _walk(tree, ()):
        # A name is drawn before a place, so that a long list of points doesn't take all the damage.
        by_name.setdefault(next((part for part in reversed(path) if isinstance(part, str)), ""), []).append(
            (path, value)
        )
    for _ in range(count):
        (path, old), (_, other) = (random.choice(random.choice(list(by_name.values()))) for _ in range(2))
        holder = changed = copy.deepcopy(tree)
        for part in path[:-1]:
            holder = holder[part]
        how = random.random()
        if how < 0.1:
            what = "removed"
            del holder[path[-1]]
        elif how < 0.2 and isinstance(holder, list):
            what = "repeated"
            holder.append(old)
        else:
            new = other if how < 0.35 else _same_type(old, random) if how < 0.6 else random.choice(_ODD_VALUES)
            what, holder[path[-1]] = f"set to {str(new)[:40]!r}", new
        text = write(changed).replace(f'"{_DEEP}"', "[" * 5000 + "]" * 5000)
        yield Mutant(f"{'.'.join(map(str, path))} {what}", text.encode())


def _same_type(old, random):
    """A wrong value of the right type gets past a schema, to the code behind it."""
    return random.choice([odd for odd in _ODD_VALUES if type(odd) is type(old)] or _ODD_VALUES)


def _walk(node, path):
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for name, child in children:
        yield (*path, name), child
        yield from _walk(child, (*path, name))


def _toml_table(table, between="\n"):
    return between.join(f"{_toml(key)} = {_toml(value)}" for key, value in table.items())


def _toml(value):
    if isinstance(value, dict):
        return "{" + _toml_table(value, ", ") + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    if isinstance(value, float):
        return repr(value)
    return json.dumps("" if value is None else value, ensure_ascii=False)
