"""An open campaign file. Threads of its own write it and back it up, so that no disk can hold up play.

Steps and pictures stay in memory until a backup has them too. So if the file is lost, that backup and the
memory together still make the whole campaign.
"""

import atexit
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from vtt.errors import BadInput, Cancelled, Refused
from vtt.storage import error_log
from vtt.storage.campaign_file import backups, database
from vtt.storage.campaign_file.backup_writer import BackupWriter, Stamped
from vtt.storage.campaign_file.backups import Backup, Occasion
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
STUCK = 2.0
"""Seconds after which a write that has not ended is treated like one that failed: its steps go to a backup."""
_BACKED_UP_ON_CLOSING = 20 * MB
"""The largest backup, without its pictures, that closing waits for."""


class FileStore(Store):
    path: Path

    def __init__(self, path: Path, *, read_only: bool = False, backups: bool = False) -> None:
        self._file, contents, self.read_only = CampaignFile.open(path, read_only=read_only)
        super().__init__(contents)
        self.backs_up = backups
        self._backups = BackupWriter(self, self._file.path) if backups else None
        self._logged: dict[type[Exception], str] = {}
        self._changed = threading.Condition()
        self._unsaved: list[Batch] = []
        self._tries, self._last_try = 0, time.monotonic()
        self._lost = self._damaged = False
        self.last_backup: Path | None = None
        """The newest backup, which holds every step and picture that is not in memory."""
        self._start()

    def _start(self) -> None:
        self.path = self._file.path
        self._stopping, self._wanted = False, True
        self._stopped = threading.Event()
        self._state = self._stamped(self._unsaved[-1].stamp if self._unsaved else self._file.stamp)
        self._backed_up = (0.0, 0, "")
        """When the last routine backup began, and the last step and the stamp that it was to hold."""
        self._unsaved_kept = ""
        """The stamp that the backup of unsaved play was last to hold."""
        self._writer = threading.Thread(target=self._keep_writing, name="campaign writer", daemon=True)
        self._backup_thread = threading.Thread(target=self._keep_backing_up, name="backups", daemon=True)
        if not self.read_only:
            self._writer.start()
            if self._backups:
                self._backup_thread.start()
        atexit.register(self.close)

    def _stamped(self, stamp: str) -> Stamped:
        return Stamped(self.contents, stamp, self._steps.get(self.contents.position.last))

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
            self._state = self._stamped(batch.stamp)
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

    def secure(self) -> None:
        self.flush()
        with self._changed:
            while self._backup_thread.is_alive() and self._unsaved and self._unsaved_kept != self._state.stamp:
                self._changed.wait(WATCH / 10)

    def _keep_writing(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._wanted or self._stopping, WATCH)
                if self._stopping:
                    return
                batches, was, self._wanted = list(self._unsaved), (self.saved, self.error), False
            error = self.error if self._damaged else self._try_writing(batches)
            with self._changed:
                self._tries, self._last_try = self._tries + 1, time.monotonic()
                self.error = self.error if self._damaged else error
                if not self.error:
                    del self._unsaved[: len(batches)]
                    for batch in () if self._backups else batches:
                        self._forget(max(batch.steps, default=0), list(batch.pictures))
                self._changed.notify_all()
            if was != (self.saved, self.error):
                self._tell()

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
        """The last step itself stays, since typing may have gone on in it."""
        self._steps = {number: row for number, row in self._steps.items() if number >= last_step}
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
        data = self._read(lambda connection: database.read_picture(connection, name), None)
        beside = self._file.pictures_beside or (self._backups and self._backups.pictures)
        return beside.read(name) if beside and data == b"" else data

    def _old_picture_names(self) -> list[str]:
        return self._read(database.picture_names, [])

    # Backups

    def backup_ahead(self) -> Backup | None:
        """A backup with play that never reached this file, from a time when it was not being saved."""
        return None if self.error else backups.ahead_of(self._file.stamp)

    def _keep_backing_up(self) -> None:
        """Apart from the writer, which a disk that hangs would hold up."""

        def report(done: int, total: int) -> None:
            if self._stopping:
                raise Cancelled

        while True:
            with suppress(Cancelled):
                self._keep_unsaved(report)
                when, step, stamp = self._backed_up
                due = time.monotonic() - when >= BACKUP_SECONDS or self.contents.position.last - step >= BACKUP_STEPS
                # When a file goes, what was saved in it since the last backup is only in memory.
                if stamp != self._state.stamp and (due or not stamp or (self.error and not self._unsaved)):
                    self._back_up(report)
            if self._stopped.wait(WATCH):
                return

    @contextmanager
    def _backing_up(self) -> Iterator[None]:
        """Keep the reason why a backup fails, until one succeeds."""
        was = self.backup_error
        try:
            yield
            self.backup_error = None
        except Cancelled:
            raise
        except (BadInput, OSError) as error:
            self.backup_error = f"No backup could be made. {error}"
        except Exception as error:
            self.backup_error = was or f"No backup could be made. {error_log.report(error)}"
        if was != self.backup_error:
            self._tell()

    def _keep_unsaved(self, report: Report) -> None:
        """While the file is not written, a backup gets every step in its place."""
        assert self._backups is not None
        with self._changed:
            state, stamps = self._state, [batch.stamp for batch in self._unsaved]
            failing = self.error or time.monotonic() - self._last_try > STUCK
        if stamps and failing and state.stamp != self._unsaved_kept:
            with self._backing_up():
                self._backups.keep_unsaved(state, [self._file.stamp, *stamps], report)
            self._unsaved_kept = state.stamp
        elif not (stamps or self.error):
            self._backups.drop_unsaved()

    def _back_up(self, report: Report, occasion: Occasion = "") -> None:
        assert self._backups is not None
        if not (self._file.verified or self.error):
            try:
                with suppress(Lost, sqlite3.OperationalError):
                    self._file.verify(report)
            except (Damaged, sqlite3.DatabaseError) as error:
                self._backed_up = (time.monotonic(), self.contents.position.last, self._state.stamp)
                self._found_damage(error)
                return
        state = self._state
        self._backed_up = (time.monotonic(), state.contents.position.last, state.stamp)
        with self._backing_up():
            made = self._backups.of(state, report, occasion)
            if made.whole:
                with self._changed:
                    self.last_backup = made.path
                    # What the file still lacks stays in memory, since the file is where it would be looked for.
                    steps = [number for batch in self._unsaved for number in batch.steps]
                    waiting = {name for batch in self._unsaved for name in batch.pictures}
                    self._forget(min([state.contents.position.last, *steps]), list({*made.pictures} - waiting))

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
            if keep is not None and self._backups:
                self._back_up(report, "before compacting")
                if reason := self.backup_error or self.error:
                    raise Refused(reason)
            self._replace_file(path, keep, replace, report)
            self._unsaved, self.error, self.read_only, self.last_backup = [], None, None, None
            self._lost = self._damaged = False
            if self._backups:
                self._backups.drop_unsaved()
                self._backups = BackupWriter(self, path)
            self._forget(self.contents.position.last, list(self._pictures))
        finally:
            self.busy = False
            self._start()
            self._tell()

    def _replace_file(self, path: Path, keep: int | None, replace: bool, report: Report) -> None:
        old = self._file
        with ExitStack() as undo:
            with database.new_file(path, replace=replace, locked=True) as connection:
                lock = old.lock if path == old.path and old.lock and old.lock.hold() else take_lock(path)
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
        self._stopped.set()
        for thread in (self._writer, self._backup_thread):
            if thread.is_alive():
                thread.join()
        atexit.unregister(self.close)

    def _wants_last_backup(self) -> bool:
        if self.error:
            return self._backed_up[2] != self._state.stamp or not (self.last_backup or self._damaged)
        with suppress(OSError):
            return (self.last_backup or self.path).stat().st_size <= _BACKED_UP_ON_CLOSING
        return False

    def close(self) -> None:
        """Waits for the last write. What can't be written goes to a backup, if that can be made."""
        if self._stopping:
            return
        self._stop()
        if self._backups and not self.read_only:
            # A try that failed is worth another now.
            self._unsaved_kept = "" if self.backup_error else self._unsaved_kept
            self._keep_unsaved(unreported)
            if not self._unsaved and self._wants_last_backup():
                self._back_up(unreported)
        self._file.close()
        self.read_only = self.read_only or "The campaign has been closed."
