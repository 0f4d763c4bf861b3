"""All that can be chosen from: the campaign's entries, the user's packs, and what ships."""

from PySide6.QtCore import QObject, Signal

from vtt.engine import Command
from vtt.engine.commands.library import KeepEntries, with_entries
from vtt.model import Campaign, Entry, TaggedRecord
from vtt.rules.skysea.content.library import LIBRARY
from vtt.rules.skysea.content.schema import Ability
from vtt.storage import packs
from vtt.ui.seat import QtSeat


class LibrarySource(QObject):
    reloaded = Signal()

    def __init__(self, seat: QtSeat) -> None:
        super().__init__(seat)
        self.seat = seat
        self.reload()
        seat.mode_changed.connect(self._forget)

    def reload(self) -> None:
        self.packs = packs.installed(self.seat.play.ruleset.id)
        self.entries = packs.entries_of(self.packs)
        self._wide: tuple[dict[str, Entry], dict[str, Entry]] | None = None
        self.reloaded.emit()

    def _forget(self) -> None:
        self._wide = None

    @property
    def campaign(self) -> Campaign:
        """The campaign as this seat sees it, as if it had copies of all that the packs hold."""
        campaign = self.seat.play.campaign
        if self._wide is None or self._wide[0] is not campaign.library:
            self._wide = campaign.library, with_entries(campaign, self._visible()).library
        return campaign.but(library=self._wide[1])

    def _visible(self) -> list[Entry]:
        """A pack may hold the GM's surprises, so players see only what they could learn."""
        learnable = (
            each for each in self.entries.values() if isinstance(each.content, Ability) and each.content.requires
        )
        return list(learnable if self.seat.for_players else self.entries.values())

    def behind(self, part: TaggedRecord) -> tuple[Entry, ...]:
        """The entries of packs that a sheet or an entry uses, and that the campaign has no copy of."""
        own = self.seat.play.campaign.library
        return tuple(entry for entry in LIBRARY.behind(part, self.campaign.library) if entry.id not in own)

    def using(self, part: TaggedRecord, command: Command, *also: Entry) -> Command:
        """The command, with a copy made first of whatever it takes from packs."""
        needed = (*self.behind(part), *also)
        return KeepEntries(needed=needed, then=command) if needed else command
