"""One writer to a campaign file at a time."""

import sqlite3
from contextlib import suppress
from pathlib import Path


def lock_path(guarded: Path) -> Path:
    return guarded.with_name(f".{guarded.name}.lock")


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _locked(path: Path) -> sqlite3.Connection | None:
    connection = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
    try:
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        connection.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return None
        raise
    return connection


class Lock:
    """An open transaction on an empty database beside the file.

    SQLite knows how to lock on every system, and the system lets go when the process ends, however it ends.
    """

    def __init__(self, guarded: Path) -> None:
        self._path = lock_path(guarded)
        self._connection: sqlite3.Connection | None = None
        self._identity: tuple[int, int] | None = None

    @classmethod
    def take(cls, guarded: Path) -> "Lock | None":
        """The lock; None when someone else has it. Raises sqlite3.Error when the folder can't be written to."""
        lock = cls(guarded)
        return lock if lock.hold() else None

    @property
    def _in_place(self) -> bool:
        return self._identity is not None and self._identity == _identity(self._path)

    def hold(self) -> bool:
        """Take the lock again, if its file is no longer the one that was locked. False when someone else has it."""
        if self._in_place and self._connection:
            return True
        self._let_go()
        try:
            self._connection = _locked(self._path)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_NOTADB:
                raise
            self._path.unlink()
            self._connection = _locked(self._path)
        self._identity = _identity(self._path) if self._connection else None
        return self._connection is not None

    def doubt(self) -> None:
        """Have `hold` take it afresh. A disk that is mounted again has the same files, but none of their locks."""
        self._identity = None

    def _let_go(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = self._identity = None

    def release(self) -> None:
        """Another window's lock, in the place of one that was lost, is left alone."""
        # Removing it while it is held leaves nobody with a lock on a removed file, but Windows allows only the reverse.
        try:
            if self._in_place:
                self._path.unlink()
        except OSError:
            self._let_go()
            with suppress(OSError):
                self._path.unlink()
        self._let_go()
