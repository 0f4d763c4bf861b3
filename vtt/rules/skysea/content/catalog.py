"""Finding entries: the campaign's own copy first, then what ships with the program."""

import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, TypeVar

from vtt.bundled import CONTENT
from vtt.errors import BadInput, did_you_mean
from vtt.model import Campaign, Entry, with_rows
from vtt.rules.skysea.content.schema import Content

C = TypeVar("C", bound=Content)

CORE = "core"
"""The name of the pack that ships with the program."""


@cache
def _shipped(kind: str) -> dict[str, dict[str, Any]]:
    """The raw entries of one kind. Only files that have such a table are parsed, which keeps the start quick."""
    found: dict[str, dict[str, Any]] = {}
    for path in sorted((CONTENT / "skysea").glob("*.toml")):
        text = path.read_text(encoding="utf-8")
        if f"[{kind}." in text:
            found.update(tomllib.loads(text).get(kind, {}))
    return found


@cache
def _core_entry(kind: type[Content], name: str) -> Content:
    return kind.model_validate({"id": name, **_shipped(kind.kind)[name]})


def core(kind: type[C]) -> dict[str, C]:
    """All that ships of one kind, by id."""
    return {name: entry for name in _shipped(kind.kind) if isinstance(entry := _core_entry(kind, name), kind)}


def library_id(kind: type[Content], name: str) -> str:
    """Where `Campaign.library` keeps an entry."""
    return f"{kind.kind}.{name}"


def find(campaign: Campaign, kind: type[C], name: str | None) -> C | None:
    if name is None:
        return None
    own = campaign.library.get(library_id(kind, name))
    entry = own.content if own else _core_entry(kind, name) if name in _shipped(kind.kind) else None
    return entry if isinstance(entry, kind) else None


def need(campaign: Campaign, kind: type[C], name: str) -> C:
    """Like `find`, but an unknown id is an error that suggests the right one."""
    entry = find(campaign, kind, name)
    if entry is None:
        raise BadInput(f"there is no {name!r} among the {kind.kind}{did_you_mean(name, every(campaign, kind))}")
    return entry


def every(campaign: Campaign, kind: type[C]) -> dict[str, C]:
    """All that ships of one kind and all that the campaign has, by id."""
    own = {row.content.id: row.content for row in campaign.library.values() if isinstance(row.content, kind)}
    return core(kind) | own


def name_of(campaign: Campaign, kind: type[Content], name: str) -> str:
    entry = find(campaign, kind, name)
    return entry.name if entry else name.replace("-", " ").capitalize()


def keep(campaign: Campaign, entry: Content, pack: str = "") -> Campaign:
    """The campaign with its own copy of an entry, in place of any that it had."""
    row = Entry(id=library_id(type(entry), entry.id), content=entry, pack=pack)
    return campaign.but(library=with_rows(campaign.library, row))


def needed(campaign: Campaign, used: Iterable[tuple[type[Content], str]]) -> Iterator[Content]:
    """These entries and all that they need, as far as they can be found."""
    waiting, seen = list(used), set()
    while waiting:
        kind, name = wanted = waiting.pop()
        entry = None if wanted in seen else find(campaign, kind, name)
        seen.add(wanted)
        if entry is not None:
            yield entry
            waiting += entry.needs()


def adopt(campaign: Campaign, used: Iterable[tuple[type[Content], str]]) -> Campaign:
    """The campaign with copies of these shipped entries and of all that they need. Copies that it has stay."""
    for entry in needed(campaign, used):
        if library_id(type(entry), entry.id) not in campaign.library:
            campaign = keep(campaign, entry, CORE)
    return campaign
