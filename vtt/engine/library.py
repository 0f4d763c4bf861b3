"""A game's content as shared code sees it.

An entry's id is its table and its key in a pack: 'arms.spear'.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Protocol, runtime_checkable

from vtt.bundled import RESOURCES
from vtt.errors import BadInput
from vtt.model import Campaign, Creature, Entry, TaggedRecord

FACE = re.compile(r"face-[0-9]{1,9}")
"""The `art` of a face that is put together from parts. The number decides which."""


@cache
def token_art() -> tuple[str, ...]:
    """The names of the token drawings that ship."""
    return tuple(sorted(path.stem for path in (RESOURCES / "tokens").glob("*.svg")))


@runtime_checkable
class Descended(Protocol):
    """A sheet that bears on its creature's face."""

    def descent(self) -> tuple[str, str, str]:
        """The origin, the calling, and the animal whose head the creature has. Any may be empty."""


def descent_of(creature: Creature) -> tuple[str, str, str]:
    return creature.sheet.descent() if isinstance(creature.sheet, Descended) else ("", "", "")


def art_including(name: str) -> tuple[str, ...]:
    """The drawings that a name is checked against: those that ship, and the name itself if it is a face."""
    return (*token_art(), name) if FACE.fullmatch(name) else token_art()


class BadCell(BadInput):
    """A cell of a spreadsheet can't be used. The reader adds the row."""

    def __init__(self, column: str, cause: str) -> None:
        super().__init__(cause)
        self.column = column


class Library(ABC):
    """How a game's content is written in packs and spreadsheets."""

    tables: Mapping[str, type[TaggedRecord]]
    """The tables of a pack, and the class of their entries, which has an `id`."""
    foe_columns: Mapping[str, Sequence[str]]
    """The columns of a list of foes, each with its other names. The first holds the name, and the last notes."""

    @abstractmethod
    def shipped(self, table: str) -> Mapping[str, TaggedRecord]:
        """What comes with the program, by key."""

    @abstractmethod
    def mentions(self, part: TaggedRecord) -> Sequence[str]:
        """The ids of the entries that an entry or a sheet names."""

    @abstractmethod
    def fault(self, content: TaggedRecord) -> str | None:
        """What is wrong with an entry that its class accepts, as 'key: cause'."""

    @abstractmethod
    def foe(self, campaign: Campaign, cells: Mapping[str, str], taken: set[str]) -> tuple[Entry, list[str]]:
        """A spreadsheet's row as an entry, whose id is not among `taken`; and what was unknown. Raises BadCell."""

    def packed(self, campaign: Campaign, sheet: TaggedRecord, who: str) -> TaggedRecord:
        """A sheet as it leaves the campaign, where what lasts in a scene can't follow it."""
        return sheet

    def ships(self, entry: str) -> bool:
        table, _, key = entry.partition(".")
        return table in self.tables and key in self.shipped(table)

    def behind(self, part: TaggedRecord, entries: Mapping[str, Entry]) -> tuple[Entry, ...]:
        """The members of `entries` that an entry or a sheet names, and that they name in turn."""
        found: dict[str, Entry] = {}
        waiting = list(self.mentions(part))
        while waiting:
            name = waiting.pop()
            if name in entries and name not in found:
                found[name] = entries[name]
                waiting += self.mentions(entries[name].content)
        return tuple(found[name] for name in sorted(found))
