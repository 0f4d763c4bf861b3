"""An open campaign file. Threads of its own write it and back it up, so that no disk can hold up play.

Steps and pictures stay in memory until a backup has them too. So if the file is lost, that backup and the
memory together still make the whole campaign.
"""

import atexit
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TypeVar

from vtt.errors import BadInput, Refused
from vtt.storage import error_log
from vtt.storage.campaign_file import backups, database
from vtt.storage.campaign_file.connection import CampaignFile, Lost, take_lock
from vtt.storage.campaign_file.database import Connection
from vtt.storage.campaign_file.records import Damaged
from vtt.storage.campaign_file.rows import Batch, StepRow
from vtt.storage.campaign_file.store import Report, Store, unreported
from vtt.storage.disk import cause, code
from vtt.storage.limits import MB

T = TypeVar("T")

GRACE = 0.015
"""Seconds that a step waits for its write. A healthy disk needs less, so only a slow one shows "Saving…"."""
WATCH = 0.5
"""Seconds between looks at the file, and between tries after a failure."""
BACKUP_SECONDS = 300
BACKUP_STEPS = 1_000
"""A backup is made after so much play, whichever comes first."""
_BACKED_UP_ON_CLOSING = 20 * MB


class FileStore(Store):
    path: Path

    def __init__(self, path: Path, *, read_only: bool = False, backups: bool = False) -> None:
        self._file, contents, self.read_only = CampaignFile.open(path, read_only=read_only)
        super().__init__(contents)
        self._wants_backups = backups
        self._logged: dict[type[Exception], str] = {}
        self._changed = threading.Condition()
        self._unsaved: list[Batch] = []
        self._tries = 0
        self._lost = self._damaged = False
        self.last_backup: Path | None = None
        """The newest backup, which holds every step and picture that is not in memory."""
        self._start()

    def _start(self) -> None:
        self.path = self._file.path
        self._stopping, self._wanted = False, True
        self._backup_folder = backups.folder_for(self.path) if self._wants_backups else None
        self._backed_up = (0.0, 0, "")
        """When the last backup began, and the last step and the stamp that the file had then."""
        self._backup_thread: threading.Thread | None = None
        self._writer = threading.Thread(target=self._keep_writing, name="campaign writer", daemon=True)
        if not self.read_only:
            self._writer.start()
        atexit.register(self.close)

    @property
    def saved(self) -> bool:
        return not (self._unsaved or self.error)

    # Writing

    def _add(self, batch: Batch) -> None:
        with self._changed:
            super()._add(batch)
            if self.read_only:
                return
            self._unsaved.append(batch)
            keeping_up = len(self._unsaved) == 1 and not self.error
            self._wanted = self._wanted or not self.error
            self._changed.notify_all()
            if keeping_up:
                self._changed.wait_for(lambda: self.saved or self.error, GRACE)
        if not self.saved:
            self._tell()

    def flush(self) -> None:
        with self._changed:
            # A try that is under way may have begun before the last step.
            enough = self._tries + 2
            while self._writer.is_alive() and (self._tries < enough if self.error else not self.saved):
                self._wanted = True
                self._changed.notify_all()
                self._changed.wait(WATCH)

    def _keep_writing(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._wanted or self._stopping, WATCH)
                if self._stopping:
                    return
                batches, was, self._wanted = list(self._unsaved), (self.saved, self.error), False
            error = self.error if self._damaged else self._try_writing(batches)
            with self._changed:
                self._tries += 1
                self.error = self.error if self._damaged else error
                if not self.error:
                    del self._unsaved[: len(batches)]
                    for batch in () if self._backup_folder else batches:
                        self._forget(max(batch.steps, default=0), list(batch.pictures))
                self._changed.notify_all()
            if was != (self.saved, self.error):
                self._tell()
            self._back_up_if_due()

    def _try_writing(self, batches: list[Batch]) -> str | None:
        try:
            self._file.write(batches)
        except Lost as lost:
            self._lost = True
            return f"{self.path.name} is not being saved: {lost}."
        except (sqlite3.Error, OSError) as error:
            if code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                self._found_damage(error)
            return f"{self.path.name} is not being saved: {cause(error)}."
        except Exception as error:
            # The writer tries again and again, so each kind of fault is logged once.
            if type(error) not in self._logged:
                self._logged[type(error)] = error_log.report(error)
            return self.error or f"{self.path.name} is not being saved. {self._logged[type(error)]}"
        self._lost = False
        return None

    def _forget(self, last_step: int, pictures: list[str]) -> None:
        self._steps = {number: row for number, row in self._steps.items() if number > last_step}
        self._pictures = {name: data for name, data in self._pictures.items() if name not in pictures}

    def _found_damage(self, error: Exception) -> None:
        """A damaged file is never written again."""
        with self._changed:
            if self._damaged or self.error:
                return
            self._damaged = True
            self.error = f"{self.path.name} is damaged ({cause(error)}), so it is not being written to."
        self._tell()

    def _tell(self) -> None:
        for watcher in tuple(self.watchers):
            # Its window may be going at this very moment.
            with suppress(RuntimeError):
                watcher()

    # Reading

    def _read(self, query: Callable[[Connection], T], nothing: T) -> T:
        """Read from the file, or from its last backup when the file can't be trusted or is held up by a slow write."""
        with self._file.if_idle() as idle:
            if self.last_backup and (self._lost or self._damaged or not idle):
                with suppress(sqlite3.Error):
                    return self._read_backup(self.last_backup, query)
            try:
                return self._file.read(query) if self._is_ours() else nothing
            except sqlite3.Error as error:
                if code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                    self._found_damage(error)
                elif not (self.last_backup or self.error):
                    raise BadInput(f"{self.path} can't be read: {cause(error)}") from error
        with suppress(sqlite3.Error):
            if self.last_backup:
                return self._read_backup(self.last_backup, query)
        return nothing

    @staticmethod
    def _read_backup(backup: Path, query: Callable[[Connection], T]) -> T:
        with closing(database.connect(backup)) as connection:
            return query(connection)

    def _is_ours(self) -> bool:
        """A deleted file can still be read through its connection, but an overwritten one tells another story."""
        return not self._lost or self._file.read(lambda file: database.meta(file, "stamp")) == self._file.stamp

    def _old_steps(self, after: int, last: int) -> dict[int, StepRow]:
        return self._read(lambda connection: database.read_steps(connection, after, last), {})

    def _old_picture(self, name: str) -> bytes | None:
        return self._read(lambda connection: database.read_picture(connection, name), None)

    def _old_picture_names(self) -> list[str]:
        return self._read(database.picture_names, [])

    # Backups

    def _back_up_if_due(self) -> None:
        when, step, stamp = self._backed_up
        due = time.monotonic() - when >= BACKUP_SECONDS or self.contents.position.last - step >= BACKUP_STEPS
        busy = self._backup_thread is not None and self._backup_thread.is_alive()
        if self._backup_folder and (due or not stamp) and stamp != self._file.stamp and not (busy or self.error):
            self._backed_up = (time.monotonic(), self.contents.position.last, self._file.stamp)
            self._backup_thread = threading.Thread(target=self._back_up, args=[lambda: self._stopping], daemon=True)
            self._backup_thread.start()

    def _back_up(self, cancelled: Callable[[], bool]) -> None:
        assert self._backup_folder is not None
        was, self.backup_error = self.backup_error, None
        try:
            newest = backups.listed(self._backup_folder)[:1]
            if newest and not newest[0].before_upgrade and backups.stamp_of(newest[0]) == self._file.stamp:
                self.last_backup = newest[0].path
                if not self._file.verified:
                    # On a copy, because a long read of the file itself would hold up its writing.
                    with suppress(sqlite3.OperationalError), closing(database.scratch()) as copy:
                        self._copy_and_verify(copy, cancelled)
                return
            with backups.making(self.path, self._backup_folder) as (copy, path):
                self._copy_and_verify(copy, cancelled)
                held = database.last_step(copy), database.picture_names(copy)
            with self._changed:
                self.last_backup = path
                self._forget(*held)
        except Damaged as error:
            self._found_damage(error)
        except Lost:
            self._backed_up = (0.0, 0, "")
        except (BadInput, OSError) as error:
            self.backup_error = f"No backup could be made. {error}"
        finally:
            if was != self.backup_error:
                self._tell()

    def _copy_and_verify(self, copy: Connection, cancelled: Callable[[], bool]) -> None:
        self._file.back_up_into(copy, cancelled)
        database.verify(copy)
        self._file.verified = True

    # Moving and closing

    def move_to(self, path: Path, *, replace: bool = False, report: Report = unreported) -> None:
        """Write the whole campaign to another file, and go on there. The old file is left as it is."""
        self.refuse_own_file(path)
        self._rewrite(path.resolve(), None, replace, report)

    def compact(self, keep: int, report: Report = unreported) -> None:
        """Drop all but so many steps, and the pictures that nothing then uses. A backup is made first."""
        self.flush()
        if reason := self.read_only or self.error:
            raise Refused(reason)
        self._rewrite(self.path, keep, True, report)

    def _rewrite(self, path: Path, keep: int | None, replace: bool, report: Report) -> None:
        self._stop()
        self.busy = True
        try:
            if keep is not None and self._backup_folder:
                self._back_up(lambda: False)
                if reason := self.backup_error or self.error:
                    raise Refused(reason)
            self._replace_file(path, keep, replace, report)
            self._unsaved, self.error, self.read_only, self.last_backup = [], None, None, None
            self._lost = self._damaged = False
            self._forget(self.contents.position.last, list(self._pictures))
        finally:
            self.busy = False
            self._start()
            self._tell()

    def _replace_file(self, path: Path, keep: int | None, replace: bool, report: Report) -> None:
        old = self._file
        with ExitStack() as undo:
            with database.new_file(path, replace=replace) as connection:
                lock = old.lock if path == old.path and old.lock else take_lock(path)
                if isinstance(lock, str):
                    raise Refused(f"{path}: {lock}")
                if lock is not old.lock:
                    undo.callback(lock.release)
                contents = self._fill(connection, keep, report)
                if path == old.path:
                    old.disconnect()
            with database.reading(path):
                self._file = CampaignFile(path, database.connect_to_campaign(path, writable=True), lock)
            undo.pop_all()
        self.contents = contents
        if lock is not old.lock:
            old.close()

    def _stop(self) -> None:
        self.flush()
        with self._changed:
            self._stopping = True
            self._changed.notify_all()
        if self._writer.is_alive():
            self._writer.join()
        if self._backup_thread:
            self._backup_thread.join()
        atexit.unregister(self.close)

    def close(self) -> None:
        """Waits for the last write. What can't be written goes to a backup, if that can be made."""
        if self._stopping:
            return
        self._stop()
        in_order = not (self.read_only or self.error)
        with suppress(OSError, BadInput):
            if self._backup_folder and (self._unsaved or self._lost):
                with backups.making(self.path, self._backup_folder) as (copy, _):
                    self._fill(copy, None, unreported)
            elif self._backup_folder and in_order and self.path.stat().st_size <= _BACKED_UP_ON_CLOSING:
                self._back_up(lambda: False)
        self._file.close()
        self.read_only = self.read_only or "The campaign has been closed."
