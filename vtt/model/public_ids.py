"""Ids for what leaves the laptop. One is made from a first name, or counts its like, so it may tell a secret."""

import re
from collections.abc import Callable, Container, Iterator
from functools import cache
from typing import Any, TypeVar

from vtt.model import Campaign, Creature, Feature, Link, Note, Placement, Record, Row, Span, fresh_id, link_id

R = TypeVar("R", bound=Record)

_NO_IDS = {"ruleset", "house_rules", "library", "art", "orders", "revealed", "temperament", "arm", "pieces", "icon"}
"""Fields that hold the program's own words, which may happen to be an id too."""
_IDS_ON_SHEETS = {"wielder", "injuries", "attacker"}
_MAY_DANGLE = {"scene", "visited", "host", "vessel", "island", "community", "leader", "building", "goal"}
_MAY_DANGLE |= {"note", "clock", "span", "spans", "to", "links", "creatures", "entry"}
"""Fields that may name what is gone, and so also what the players don't know."""
UNKNOWN = "unknown"
_ADDRESS = re.compile(r"(?<=\[\[)(note|creature|scene|span):([^\]|\\]+)")


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z0-9]+", text.lower()))


def _rows(record: Record) -> Iterator[Row]:
    for name, table in record:
        for row in table.values() if isinstance(table, dict) and name != "library" else ():
            if isinstance(row, Row) and not isinstance(row, Link | Placement):
                yield row
                yield from _rows(row)


def _name_of(row: Row) -> str:
    return row.title if isinstance(row, Note) else getattr(row, "name", "")


def telling_ids(view: Campaign) -> dict[str, str]:
    """The ids in the players' view that say more than their things' names do, with those names."""
    rows = [row for row in _rows(view) if not (isinstance(row, Span) and row.sky)]
    names = [(row.id, name) for row in rows if (name := _name_of(row))]
    # A row with no name may go by another's id, as a hero's history of XP does.
    named = {key for key, _ in names}
    names += [(r.id, r.piece if isinstance(r, Feature) else type(r).__name__) for r in rows if r.id not in named]
    return {key: name for key, name in names if not _words(key) <= _words(name)}


@cache
def _fields_with_ids(kind: type[Record]) -> tuple[str, ...]:
    """All but what users type, and fixed choices."""
    written = {name: f"{field.annotation!r} {field.metadata!r}" for name, field in kind.model_fields.items()}
    drawn = "piece" if kind is Feature else "ground" if kind is Span else ""
    return tuple(
        name
        for name, said in written.items()
        if name not in (*_NO_IDS, drawn) and "_storable" not in said and "Literal[" not in said
    )


def _mapped(value: Any, new: Callable[[str], str | None], on_sheet: bool) -> Any:
    if isinstance(value, str):
        return new(value)
    if isinstance(value, tuple):
        return tuple(_mapped(each, new, on_sheet) for each in value)
    if isinstance(value, dict):
        return dict(sorted((new(key), _mapped(each, new, on_sheet)) for key, each in value.items()))
    return with_ids(value, new, on_sheet) if isinstance(value, Record) else value


def with_ids(record: R, new: Callable[[str], str | None], on_sheet: bool = False) -> R:
    """A record with every id in it replaced."""
    names = (name for name in _fields_with_ids(type(record)) if not on_sheet or name in _IDS_ON_SHEETS)
    changes = {name: _mapped(getattr(record, name), new, on_sheet or name == "sheet") for name in names}
    if isinstance(record, Note):
        changes["text"] = _ADDRESS.sub(
            lambda found: f"{found[1]}:" + "/".join(new(each) or "" for each in found[2].split("/")), record.text
        )
    return record.but(**changes)


def public_ids(view: Campaign) -> Callable[[str], str]:
    """What each id in the players' view becomes, when it is made afresh from the name that they know."""
    telling = telling_ids(view)
    taken, ids = {row.id for row in _rows(view)} - telling.keys(), dict[str, str]()
    for old, name in telling.items():
        ids[old] = fresh_id(name, taken)
        taken.add(ids[old])
    for link in (link for scene in view.scenes.values() for link in scene.links.values()):
        ids[link.id] = link_id(ids.get(link.a, link.a), ids.get(link.b, link.b))
    return lambda old: ids.get(old, old)


def _known_only(value: Any, known: Container[str], is_id: bool) -> Any:
    if isinstance(value, str):
        return UNKNOWN if value and is_id and value not in known else value
    if isinstance(value, tuple):
        return tuple(kept for each in value if (kept := _known_only(each, known, is_id)) is not UNKNOWN)
    if isinstance(value, dict):
        return {key: _known_only(each, known, False) for key, each in value.items()}
    if not isinstance(value, Record):
        return value
    # An effect's `pieces` are on the map; a building's are drawings.
    dangling = _MAY_DANGLE | ({"pieces"} if "links" in type(value).model_fields else set())
    fields = {*_fields_with_ids(type(value)), *dangling.intersection(type(value).model_fields)} - {"sheet"}
    return value.but(**{n: _known_only(getattr(value, n), known, n in dangling) for n in fields})


def without_unknown(record: R, view: Campaign) -> R:
    """A record that names nothing but what is in the players' view."""
    links = (key for scene in view.scenes.values() for key in scene.links)
    result: R = _known_only(record, {*(row.id for row in _rows(view)), *links, *view.library}, False)
    return result


def with_public_ids(view: Campaign) -> Campaign:
    return with_ids(without_unknown(view, view), public_ids(view))


def on_its_own(creature: Creature) -> Creature:
    """A creature for a file of its own: under the id of its present name, and naming no other."""
    sheet = creature.sheet and with_ids(creature.sheet, lambda _: None, on_sheet=True)
    return creature.but(id=fresh_id(creature.name, ()), sheet=sheet)
