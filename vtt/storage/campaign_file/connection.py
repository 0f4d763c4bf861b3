"""The connection to a campaign's file, which makes sure that it is still the file that was opened."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from vtt.errors import BadInput
from vtt.storage.campaign_file import database, migrations
from vtt.storage.campaign_file.backup_pictures import BackupPictures, kept_beside
from vtt.storage.campaign_file.database import Connection
from vtt.storage.campaign_file.rows import Batch, Contents
from vtt.storage.disk import cause, code
from vtt.storage.limits import MB
from vtt.storage.lock import Lock

T = TypeVar("T")

_CHECKED_ON_OPENING = 2 * MB
"""A larger file's pages are checked before its first backup, in the background."""
_PAGES_AT_A_TIME = 512


class Lost(Exception):
    """The file is no longer there to be written. The message says how."""


def take_lock(path: Path) -> Lock | str:
    """The right to write a file, or the reason why not."""
    try:
        if path.exists() and not os.access(path, os.W_OK):
            return "The file is read-only."
        return Lock.take(path) or "This campaign is open in another window."
    except (sqlite3.Error, OSError) as error:
        return f"The file can't be written: {cause(error)}."


class CampaignFile:
    """Safe to use from several threads."""

    def __init__(self, path: Path, connection: Connection, lock: Lock | None) -> None:
        self.path = path
        self.lock = lock
        self.stamp = database.meta(connection, "stamp")
        self.verified = False
        """Whether the file's pages have been found sound."""
        self.pictures_beside = BackupPictures(path.parent) if kept_beside(connection) else None
        """Where the pictures are, if the file is a backup."""
        self._connection = connection
        self._turn = threading.RLock()
        self._seen = self._signature()

    @classmethod
    def open(cls, path: Path, *, read_only: bool) -> tuple["CampaignFile", Contents, str | None]:
        """The file, what it holds, and why it is read-only if it is. Raises BadInput, leaving it untouched."""
        with database.reading(path), ExitStack() as undo:
            path = path.resolve()
            connection = undo.enter_context(closing(database.connect_to_campaign(path)))
            backup = "It is a backup, whose pictures are kept beside it." if kept_beside(connection) else None
            lock = "It was opened only to be read." if read_only else backup or take_lock(path)
            if isinstance(lock, Lock):
                undo.callback(lock.release)
                connection.execute("PRAGMA query_only = OFF")
            if small := path.stat().st_size <= _CHECKED_ON_OPENING:
                database.verify_pages(connection)
            if not migrations.is_current(connection):
                if isinstance(lock, Lock):
                    migrations.upgrade(connection, path)
                else:
                    with closing(connection) as old:
                        connection = undo.enter_context(closing(migrations.migrated_copy(old)))
            contents = database.read_contents(connection)
            if isinstance(lock, Lock):
                # Another tool may have left it in WAL mode, where a copy of the file lacks the newest steps.
                connection.execute("PRAGMA journal_mode = DELETE")
            file = cls(path, connection, lock if isinstance(lock, Lock) else None)
            file.verified = small
            undo.pop_all()
        return file, contents, lock if isinstance(lock, str) else None

    def _signature(self) -> tuple[int, int, int, int]:
        status = self.path.stat()
        return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns

    def confirm(self, unsaved: Sequence[Batch] = ()) -> None:
        """Raise Lost unless the path still leads to what was last written. A mere copy of that will do."""
        with self._turn:
            try:
                signature = self._signature()
            except OSError:
                self._doubt_lock()
                raise Lost("the file was deleted or moved, or its disk is gone") from None
            if signature != self._seen:
                self._reconnect({self.stamp, *(batch.stamp for batch in unsaved)})
                self._seen = signature

    def _doubt_lock(self) -> None:
        if self.lock:
            self.lock.doubt()

    def _reconnect(self, stamps: set[str]) -> None:
        with ExitStack() as undo:
            try:
                fresh = undo.enter_context(closing(database.connect_to_campaign(self.path, writable=True)))
                ours = database.meta(fresh, "stamp") in stamps
            except (BadInput, sqlite3.DatabaseError) as error:
                if isinstance(error, sqlite3.OperationalError):
                    raise
                ours = False
            if not ours:
                raise Lost("another program has replaced or changed the file")
            undo.pop_all()
        self._connection.close()
        self._connection = fresh

    def write(self, batches: Sequence[Batch]) -> None:
        """Write batches to the file. With none, only make sure that writing looks possible."""
        with self._turn:
            self.confirm(batches)
            if not (os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)):
                raise PermissionError("the file or its folder is read-only")
            if self.lock and not self.lock.hold():
                raise Lost("it has been opened in another window")
            if not batches:
                return
            before = self._seen
            try:
                database.write(self._connection, batches)
            except BaseException as error:
                if isinstance(error, sqlite3.Error) and code(error) == sqlite3.SQLITE_IOERR:
                    self._doubt_lock()
                # A failed disk may come back as a new mount, so the next try starts with a new connection.
                self._seen = (0, 0, 0, 0)
                raise
            with suppress(OSError):
                if (after := self._signature())[:2] == before[:2]:
                    self._seen = after
            self.confirm(batches[-1:])
            self.stamp = batches[-1].stamp

    def read(self, query: Callable[[Connection], T]) -> T:
        with self._turn:
            return query(self._connection)

    @contextmanager
    def if_idle(self) -> Iterator[bool]:
        """Whether the file is free at this moment. If so, it stays this thread's until the block ends."""
        idle = self._turn.acquire(blocking=False)
        try:
            yield idle
        finally:
            if idle:
                self._turn.release()

    def verify(self, report: Callable[[int, int], None]) -> None:
        """Raise Damaged unless the pages are sound. On a copy, since a long read would hold up the writing."""
        with closing(database.scratch()) as copy:
            self._copy_into(copy, report)
            database.verify(copy)
        self.verified = True

    def _copy_into(self, copy: Connection, report: Callable[[int, int], None]) -> None:
        """Copy a few pages at a time. SQLite carries what is written in between over to the copy."""

        def pause(status: int, left: int, total: int) -> None:
            self._turn.release()
            time.sleep(0.001)
            self._turn.acquire()
            report(total - left, total)
            if self._connection is not source:
                raise Lost("the copy was interrupted")

        with self._turn:
            self.confirm()
            source = self._connection
            source.backup(copy, pages=_PAGES_AT_A_TIME, progress=pause)
            self.confirm()

    def disconnect(self) -> None:
        """Let go of the file, so that it can be replaced. `confirm` connects again."""
        with self._turn:
            self._connection.close()
            self._seen = (0, 0, 0, 0)

    def close(self) -> None:
        self.disconnect()
        if self.lock:
            with suppress(sqlite3.Error, OSError):
                # One that is in doubt is taken again, so that its file can be removed.
                self.lock.hold()
            self.lock.release()
            self.lock = None
