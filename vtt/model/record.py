"""Frozen records, tables of them, and the parts that a ruleset brings."""

import re
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import compress
from operator import is_not
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationError,
)

from vtt.errors import BadInput, explain


@contextmanager
def as_bad_input() -> Iterator[None]:
    """Turn a validation error into a message with the place and the cause."""
    try:
        yield
    except ValidationError as error:
        raise BadInput(explain(error)) from error


def _storable(text: object) -> object:
    """Drop NULs and replace lone surrogates: both arrive by paste, and neither can be saved or shown."""
    if isinstance(text, str):
        return text.replace("\0", "").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text


Text = Annotated[str, BeforeValidator(_storable)]
"""Anything a user types."""
Level = Annotated[int, Field(ge=-10_000, le=10_000)]
"""A count of vertical spans."""
Metres = Annotated[float, Field(ge=-1_000_000, le=1_000_000)]
Point = tuple[Metres, Metres]
"""A place on the plan: metres east, metres south."""

_new = object.__new__
_set_values, _set_given, _set_extra, _set_private = (
    vars(BaseModel)[slot].__set__
    for slot in ("__dict__", "__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")
)


def read_fields_directly() -> None:
    """Take away pydantic's `__getattr__`, whose mere presence slows the reading of every field: by a fifth of a fight.

    It serves private attributes and extras, which we never read so. Others' models may: this is for our own processes.
    """
    with suppress(AttributeError):
        delattr(BaseModel, "__getattr__")


class Record(BaseModel):
    """An immutable value. A changed copy shares everything that did not change."""

    # The last two make each of some hundreds of classes quicker to define.
    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True, protected_namespaces=()
    )

    def but(self, **changes: Any) -> Self:
        """A changed copy, unvalidated: for values that the program computed."""
        old, given = self.__dict__, self.__pydantic_fields_set__
        values = old | changes
        assert len(values) == len(old), f"no such field among {list(changes)}"
        # What `model_copy` does, in a quarter of the time: forecasts make millions of these.
        copy = _new(type(self))
        _set_values(copy, values)
        _set_given(copy, given if given.issuperset(changes) else given.union(changes))
        _set_extra(copy, None)
        _set_private(copy, None)
        return copy

    def checked(self, **changes: Any) -> Self:
        """A changed copy, validated: for values that came from a user."""
        fresh = self.model_validate({**self.__dict__, **changes})
        return self.but(**{name: getattr(fresh, name) for name in changes})


class Row(Record):
    """A record that lives in a table, under its id."""

    id: str


R = TypeVar("R", bound=Row)


def _in_order(table: dict[str, R]) -> dict[str, R]:
    for key, row in table.items():
        if key != row.id:
            raise ValueError(f"{row.id!r} is filed under {key!r}")
    return dict(sorted(table.items()))


Table = Annotated[dict[str, R], AfterValidator(_in_order)]
"""Rows by id. Always sorted, so that undoing or reopening never changes the order of play."""


def with_rows(table: Mapping[str, R], *rows: R) -> dict[str, R]:
    """A copy of the table with these rows added or replaced."""
    merged = dict(table)
    for row in rows:
        merged[row.id] = row
    return merged if len(merged) == len(table) else dict(sorted(merged.items()))


def without(table: Mapping[str, R], *ids: str) -> dict[str, R]:
    """A copy of the table without these rows."""
    gone = set(ids)
    return {key: row for key, row in table.items() if key not in gone}


def differing(new: Mapping[str, object], old: Mapping[str, object]) -> list[str]:
    """The rows of a table that an earlier one lacked, and perhaps a few more. Quick, since every command asks."""
    if new is old:
        return []
    if len(new) == len(old):
        return list(compress(new, map(is_not, new.values(), old.values())))
    return [key for key, row in new.items() if old.get(key) is not row]


def fresh_id(name: str, taken: Container[str]) -> str:
    """A readable id made from a name, and not yet taken."""
    stem = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:40] or "id"
    candidate, number = stem, 1
    while candidate in taken:
        number += 1
        candidate = f"{stem}-{number}"
    return candidate


_PARTS: dict[str, type["TaggedRecord"]] = {}


class TaggedRecord(Record):
    """A record that shared code stores without knowing its class: a sheet, a pack entry, a command.

    A concrete subclass sets `tag`, which names it in files and so must never change.
    """

    tag: ClassVar[str]

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "tag" in cls.__dict__:
            _PARTS[cls.tag] = cls


def read_part(data: object) -> TaggedRecord:
    """The part that `write_part` wrote. The module that defines it must have been imported."""
    if isinstance(data, TaggedRecord):
        return data
    if not isinstance(data, dict):
        raise ValueError("expected a table with a 'part' key")
    fields = dict(data)
    tag = fields.pop("part", None)
    if not isinstance(tag, str) or tag not in _PARTS:
        raise ValueError(f"unknown kind of record {tag!r:.80}")
    return _PARTS[tag].model_validate(fields)


def write_part(part: TaggedRecord) -> dict[str, Any]:
    """A part as JSON data that names its class."""
    return {"part": part.tag, **part.model_dump(mode="json", by_alias=True)}


AnyPart = Annotated[TaggedRecord, PlainValidator(read_part), PlainSerializer(write_part)]
