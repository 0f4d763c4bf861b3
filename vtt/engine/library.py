"""A game's content as shared code sees it, and the commands that copy it into a campaign.

An entry's id is its table and its key in a pack: 'arms.spear'.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import ClassVar

from vtt.bundled import RESOURCES
from vtt.engine.command import Bar, Command
from vtt.engine.events import Event, Line
from vtt.engine.play import Play
from vtt.errors import BadInput
from vtt.model import AnyPart, Campaign, Entry, Part, Side, Spot, Text, with_rows, without


@cache
def token_art() -> tuple[str, ...]:
    """The names of the token drawings that ship."""
    return tuple(sorted(path.stem for path in (RESOURCES / "tokens").glob("*.svg")))


class BadCell(BadInput):
    """A cell of a spreadsheet can't be used. The reader adds the row."""

    def __init__(self, column: str, cause: str) -> None:
        super().__init__(cause)
        self.column = column


class Library(ABC):
    """How a game's content is written in packs and spreadsheets."""

    tables: Mapping[str, type[Part]]
    """The tables of a pack, and the class of their entries, which has an `id`."""
    foe_columns: Mapping[str, Sequence[str]]
    """The columns of a list of foes, each with its other names. The first holds the foe's name."""

    @abstractmethod
    def shipped(self, table: str) -> Mapping[str, Part]:
        """What comes with the program, by key."""

    @abstractmethod
    def mentions(self, part: Part) -> Sequence[str]:
        """The ids of the entries that an entry or a sheet names."""

    @abstractmethod
    def fault(self, content: Part) -> str | None:
        """What is wrong with an entry that its class accepts, as 'key: cause'."""

    @abstractmethod
    def foe(self, campaign: Campaign, cells: Mapping[str, str], taken: set[str]) -> Entry:
        """A spreadsheet's row as an entry, whose id is not among `taken`. Raises BadCell."""

    def packed(self, campaign: Campaign, sheet: Part, who: str) -> Part:
        """A sheet as it leaves the campaign, where what lasts in a scene can't follow it."""
        return sheet

    def has(self, campaign: Campaign, entry: str) -> bool:
        return entry in campaign.library or self.ships(entry)

    def ships(self, entry: str) -> bool:
        table, _, key = entry.partition(".")
        return table in self.tables and key in self.shipped(table)

    def behind(self, part: Part, entries: Mapping[str, Entry]) -> tuple[Entry, ...]:
        """Those of `entries` that an entry or a sheet names, and that they name in turn."""
        found: dict[str, Entry] = {}
        waiting = list(self.mentions(part))
        while waiting:
            name = waiting.pop()
            if name in entries and name not in found:
                found[name] = entries[name]
                waiting += self.mentions(entries[name].content)
        return tuple(found[name] for name in sorted(found))


def with_entries(campaign: Campaign, entries: Iterable[Entry]) -> Campaign:
    """The campaign with those of the entries that it has no copy of."""
    new = [entry for entry in entries if entry.id not in campaign.library]
    return campaign.but(library=with_rows(campaign.library, *new)) if new else campaign


def entrance(play: Play, side: Side) -> Spot | None:
    """Where a newcomer goes when nobody says: with its own side, else on any ground. None with no ground at all."""
    scene = play.scene
    friends = [scene.placements[each.id].span for each in play.present() if each.side == side]
    span = next((name for name in (*friends, *scene.spans) if not scene.spans[name].sky), None)
    return None if span is None else Spot(span=span)


class Keep(Command):
    """Copy entries into the campaign, and in the same step run a command that uses them."""

    tag: ClassVar[str] = "keep"
    entries: tuple[Entry, ...] = ()
    """Each replaces the campaign's copy."""
    needed: tuple[Entry, ...] = ()
    """Each is copied only if the campaign has none."""
    then: AnyPart | None = None
    title: Text = ""
    notes: tuple[Text, ...] = ()
    """For the GM's log."""

    def _stocked(self, campaign: Campaign) -> Campaign:
        if self.entries:
            campaign = campaign.but(library=with_rows(campaign.library, *self.entries))
        return with_entries(campaign, self.needed)

    def _ahead(self, play: Play) -> Play:
        return Play(play.ruleset, self._stocked(play.campaign), play.scene_id)

    def label(self, play: Play) -> str:
        return self.title or (self.then.label(self._ahead(play)) if isinstance(self.then, Command) else "")

    def barred(self, play: Play) -> Bar | None:
        return self.then.barred(self._ahead(play)) if isinstance(self.then, Command) else None

    def involves(self) -> tuple[str, ...]:
        return self.then.involves() if isinstance(self.then, Command) and not self.entries else ()

    async def run(self, play: Play) -> None:
        play.campaign = self._stocked(play.campaign)
        if isinstance(self.then, Command):
            await self.then.run(play)
        if self.notes:
            lines = tuple(Line(text=note) for note in self.notes)
            play.log(Event(text=self.title, lines=lines, kind="gm", private=True))


class Forget(Command):
    """Delete an entry from the campaign."""

    tag: ClassVar[str] = "forget"
    entry: str
    name: Text

    def label(self, play: Play) -> str:
        return f"Delete {self.name}"

    def barred(self, play: Play) -> Bar | None:
        library, campaign = play.ruleset.library, play.campaign
        if library is None or library.ships(self.entry):
            return None
        sheets = [(creature.name, creature.sheet) for creature in campaign.creatures.values() if creature.sheet]
        others = [(getattr(row.content, "name", row.id), row.content) for row in campaign.library.values()]
        user = next((name for name, part in sheets + others if self.entry in library.mentions(part)), None)
        return None if user is None else Bar(f"{user} still uses {self.name}.", waivable=False)

    async def run(self, play: Play) -> None:
        play.campaign = play.campaign.but(library=without(play.campaign.library, self.entry))
