"""What the subcommands have in common."""

import json
import unicodedata
from argparse import Namespace
from collections.abc import Iterable, Mapping

from vtt.errors import BadInput, did_you_mean
from vtt.model import Creature, Scene
from vtt.notes.links import Linked


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip().casefold()


def named(name: str, table: Mapping[str, Scene | Creature | Linked], what: str) -> str:
    """The id of the scene or creature with this name, or this id. Failing that, the only name that holds the text."""
    rows: list[Scene | Creature | Linked] = [*table.values()]
    rows.sort(key=lambda row: row.order if isinstance(row, Scene) else 0)
    for found in (
        [row.id for row in rows if row.name == name][:1],
        [row.id for row in rows if row.id == name or _plain(row.name) == _plain(name)][:1],
        [row.id for row in rows if _plain(name) in _plain(row.name)],
    ):
        if len(found) == 1:
            return found[0]
    names = [row.name or row.id for row in rows]
    hint = did_you_mean(name, names) or f"; there are {', '.join(map(repr, names[:12])) or 'none'}"
    raise BadInput(f"there is no {what} called {name!r}{hint}")


def tell(args: Namespace, data: object, lines: Iterable[str]) -> None:
    """Print the result as JSON or for reading, whichever was asked for."""
    print(json.dumps(data) if args.json else "\n".join(map(_printable, lines)))


def _printable(line: str) -> str:
    """A name in a shared file must not drive the terminal."""
    return "".join(" " if unicodedata.category(char) == "Cc" else char for char in line)
