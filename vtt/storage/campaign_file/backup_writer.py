"""Making backups from an open campaign itself, so that they don't depend on its file being there."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from vtt.errors import BadInput
from vtt.storage.campaign_file import backups, database
from vtt.storage.campaign_file.backup_pictures import BackupPictures, needed_by
from vtt.storage.campaign_file.backups import Occasion
from vtt.storage.campaign_file.database import Connection
from vtt.storage.campaign_file.rows import Batch, Contents, StepRow
from vtt.storage.campaign_file.store import Report, Store
from vtt.storage.disk import remove


class Stamped(NamedTuple):
    """A state whose steps are all in the store, and the stamp that a file has once it holds that state."""

    contents: Contents
    stamp: str
    last_row: StepRow | None
    """The newest step as it then was, since typing may go on in it."""


class WrittenBackup(NamedTuple):
    path: Path
    contents: Contents
    pictures: list[str]
    whole: bool
    """False when some step or picture could not be read."""


class BackupWriter:
    """Used by one thread at a time."""

    def __init__(self, store: Store, campaign: Path) -> None:
        self._store, self._campaign = store, campaign
        self._folder = backups.folder_for(campaign)
        self.pictures = BackupPictures(self._folder)
        self._unsaved: WrittenBackup | None = None

    def of(self, state: Stamped, report: Report, occasion: Occasion = "") -> WrittenBackup:
        """A backup of a state: the newest, if it is of that already, or else a new one."""
        for newest in () if occasion else backups.listed(self._folder)[:1]:
            with suppress(BadInput, sqlite3.Error):
                same = not newest.occasion and backups.stamp_of(newest) == state.stamp
                if same and not self._missing(list(needed_by(newest.path)), report):
                    return WrittenBackup(newest.path, state.contents, [], True)
        with backups.making(self._campaign, occasion) as (copy, path):
            return self._write(copy, path, None, state, report)

    def _missing(self, names: list[str], report: Report) -> bool:
        for done, name in enumerate(names):
            report(done, len(names))
            if not self.pictures.has(name):
                return True
        return False

    def keep_unsaved(self, state: Stamped, follows: Sequence[str], report: Report) -> None:
        """Add what the file lacks to one backup. `follows` are the stamps that the file may have."""
        since, self._unsaved = self._unsaved, None
        if since and since.path.exists():
            self._unsaved = since
            with backups.writing_in(self._folder), closing(database.connect(since.path, writable=True)) as copy:
                self._unsaved = self._write(copy, since.path, since.contents, state, report)
        else:
            with backups.making(self._campaign, "not saved") as (copy, path):
                written = self._write(copy, path, None, state, report)
                database.set_meta(copy, "follows", " ".join(follows))
            self._unsaved = written

    def drop_unsaved(self) -> None:
        """For when a campaign file has caught up."""
        if self._unsaved:
            remove(self._unsaved.path)
            self._unsaved = None

    def _write(
        self, copy: Connection, path: Path, since: Contents | None, state: Stamped, report: Report
    ) -> WrittenBackup:
        """History starts after the last step that can't be read."""
        store, last = self._store, state.contents.position.last
        horizon = (since or state.contents).position.horizon
        with database.transaction(copy):
            rows = store.rows(max(horizon, since.position.last - 1) if since else 0, report)
            for number, row in takewhile(lambda numbered: numbered[0] <= last, rows):
                if row is None:
                    horizon = number
                    copy.execute("DELETE FROM steps")
                else:
                    row = (number == last and state.last_row) or row
                    copy.execute("INSERT OR REPLACE INTO steps VALUES (?, ?, ?)", (number, *row))
            names, kept = store.picture_names(), []
            for done, name in enumerate(names):
                report(done, len(names))
                kept += [name] if self.pictures.keep(copy, name, store.picture) else []
            contents = state.contents.since(horizon)
            whole = contents is state.contents and kept == names
            batch = Batch.between(since, contents)
            if whole:
                batch.stamp = state.stamp
            database.put(copy, batch)
        return WrittenBackup(path, contents, kept, whole)
