"""What comes in and goes out through a seat. The window and the command line share it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from vtt.document import Document
from vtt.document.campaign_log import log_markdown
from vtt.document.player_copy import known_to_players, players_store
from vtt.engine import Command, Play
from vtt.engine.commands.journal import heading_of
from vtt.engine.secrets import players_view
from vtt.errors import Refused
from vtt.model.public_ids import public_ids, with_ids
from vtt.storage.campaign_file.store import Report, Store
from vtt.storage.disk import write_whole
from vtt.storage.formats import hero_file, json_export, scene_file

Content = bytes | Callable[[Path, bool, Report], object]
"""An export's bytes; or what writes a large one on any thread, given the path and whether to replace a file."""


class ImportedFile(NamedTuple):
    """A file that has been read and checked, and is not yet in the campaign."""

    command: Command
    pictures: Sequence[bytes] = ()
    notices: Sequence[str] = ()


class Export:
    """Decides what an export holds. `Seat.export` makes one."""

    def __init__(self, document: Document, whole: Play, players: bool) -> None:
        self._document, self._whole, self.players, self.picture = document, whole, players, document.picture
        self.play = players_view(whole) if players else whole

    def _store(self) -> Store:
        return players_store(self._whole, self.picture) if self.players else self._document.store

    def campaign(self) -> Content:
        store = self._store()
        return lambda path, replace, report: store.copy_to(path, replace=replace, report=report)

    def json(self) -> Content:
        store = self._store()
        return lambda path, _, report: json_export.export(store, path, report)

    def log(self, *, one_scene: bool = False, last_evening: bool = False) -> Content:
        scene = self.play.scene_id if one_scene else None
        text = partial(log_markdown, self._document, players=self.players, scene=scene, last_evening=last_evening)
        return lambda path, _, report: write_whole(path, text(report=report).encode())

    def scene(self) -> Content:
        campaign = known_to_players(self._whole) if self.players else self.play.campaign
        scene = next(iter(campaign.scenes)) if self.players else self.play.scene_id
        return scene_file.scene_bytes(Play(self.play.ruleset, campaign, scene), self.picture)

    def _note_files(self, only: str | None = None) -> dict[str, bytes]:
        from vtt.storage.formats.note_files import note_files

        campaign = self.play.campaign
        if not campaign.notes:
            raise Refused("No notes are shared." if self.players else "There are no notes in the journal.")
        if self.players:
            new = public_ids(campaign)
            campaign, only = with_ids(campaign, new), only and new(only)
        titles = {key: heading_of(note) for key, note in campaign.notes.items() if only in (None, key)}
        return note_files(campaign, titles, self.picture)

    def notes(self) -> Content:
        """The journal as a new folder of Markdown files."""
        from vtt.storage.formats.note_files import write_folder

        files = self._note_files()
        return lambda path, _, report: write_folder(files, path, report)

    def note(self, key: str) -> Content:
        """One note as a Markdown file, with its pictures in a folder beside it."""
        from vtt.storage.formats.note_files import write_note

        files = self._note_files(key)
        return lambda path, _, report: write_note(files, path)

    def hero(self, who: str) -> Content:
        return hero_file.hero_bytes(self.play.ruleset, self.play.campaign, who, self.picture)
