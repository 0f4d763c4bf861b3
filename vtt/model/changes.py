"""A campaign as many small records under keys, and the difference between two states.

The file and the history hold these records, so a step costs what it changed.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from vtt.model.campaign import Campaign, DeletedHero, Entry, Player
from vtt.model.clock import Clock, Trigger
from vtt.model.creature import Creature
from vtt.model.journal import FormerName, Note
from vtt.model.party import Evening, Goal, Possession, XPHistory
from vtt.model.people import Community, Person, TownBuilding
from vtt.model.realm import Island, Vessel
from vtt.model.record import Record
from vtt.model.scene import Body, Feature, Link, Placement, Scene, Span
from vtt.model.scenery import Marking, OwnPiece

Key = tuple[str, ...]
"""`()` is the campaign; then table and id in turn, as in `("scenes", "harbor", "spans", "market")`."""

TABLES: dict[type[Record], dict[str, type[Record]]] = {
    Campaign: {
        "players": Player,
        "library": Entry,
        "creatures": Creature,
        "deleted_heroes": DeletedHero,
        "scenes": Scene,
        "islands": Island,
        "vessels": Vessel,
        "people": Person,
        "communities": Community,
        "buildings": TownBuilding,
        "goals": Goal,
        "possessions": Possession,
        "evenings": Evening,
        "xp_histories": XPHistory,
        "notes": Note,
        "palette": OwnPiece,
        "former_names": FormerName,
        "clocks": Clock,
    },
    Scene: {
        "bodies": Body,
        "spans": Span,
        "links": Link,
        "features": Feature,
        "markings": Marking,
        "placements": Placement,
        "clocks": Clock,
        "triggers": Trigger,
    },
}

Held = TypeVar("Held", bound=Record)


class Change(NamedTuple):
    """One record, without its tables, before and after. None means that it did not exist."""

    key: Key
    before: Record | None
    after: Record | None

    def undone(self) -> "Change":
        return Change(self.key, self.after, self.before)


def class_at(key: Key) -> type[Record]:
    """The class of the record under a key. Raises KeyError for a key that names no table."""
    kind: type[Record] = Campaign
    for table in key[::2]:
        kind = TABLES[kind][table]
    return kind


def head(record: Held) -> Held:
    """The record with its tables emptied."""
    tables = TABLES.get(type(record))
    return record.but(**{name: {} for name in tables}) if tables else record


def record_at(campaign: Campaign, key: Key) -> Record | None:
    """The record under a key, tables and all."""
    record: Record | None = campaign
    for table, row in zip(key[::2], key[1::2], strict=True):
        record = getattr(record, table, {}).get(row)
    return record


def diff(before: Record | None, after: Record | None, key: Key = ()) -> Iterator[Change]:
    """What differs, containers first. `diff(None, campaign)` lists every record."""
    either = before or after
    if before is after or either is None:
        return
    old, new = before and head(before), after and head(after)
    if old != new:
        yield Change(key, old, new)
    for name in TABLES.get(type(either), ()):
        was, now = getattr(before, name, {}), getattr(after, name, {})
        if was is now:
            continue
        for row, record in now.items():
            if was.get(row) is not record:
                yield from diff(was.get(row), record, (*key, name, row))
        for row in sorted(was.keys() - now.keys()):
            yield from diff(was[row], None, (*key, name, row))


def apply(campaign: Campaign | None, changes: Iterable[Change]) -> Campaign:
    """The campaign with each change's `after` in place. From None, it is built from its records."""
    result = _apply(campaign, list(changes), 0)
    assert isinstance(result, Campaign)
    return result


def _apply(record: Record | None, changes: list[Change], depth: int) -> Record | None:
    below: dict[str, dict[str, list[Change]]] = {}
    for change in changes:
        if len(change.key) > depth:
            table, row = change.key[depth : depth + 2]
            below.setdefault(table, {}).setdefault(row, []).append(change)
        elif record is None or change.after is None:
            record = change.after
        else:
            record = change.after.but(**{name: getattr(record, name) for name in TABLES.get(type(record), ())})
    if record is None:
        return None
    tables: dict[str, Any] = {}
    for table, rows in below.items():
        old = getattr(record, table)
        merged = {**old, **{row: _apply(old.get(row), some, depth + 2) for row, some in rows.items()}}
        order = merged if len(merged) == len(old) else sorted(merged)
        tables[table] = {row: merged[row] for row in order if merged[row] is not None}
    return record.but(**tables) if tables else record
