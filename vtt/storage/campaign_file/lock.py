"""One writer to a campaign file at a time."""

import sqlite3
from contextlib import suppress
from pathlib import Path


class Lock:
    """An open transaction on an empty database beside the file.

    SQLite knows how to lock on every system, and the system lets go when the process ends, however it ends.
    """

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self._path = path
        self._connection = connection

    @classmethod
    def take(cls, campaign: Path) -> "Lock | None":
        """The lock; None when someone else has it. Raises sqlite3.Error when the folder can't be written to."""
        path = campaign.with_name(f".{campaign.name}.lock")
        try:
            return cls._take(path)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_NOTADB:
                raise
        path.unlink()
        return cls._take(path)

    @classmethod
    def _take(cls, path: Path) -> "Lock | None":
        connection = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
        try:
            connection.execute("PRAGMA journal_mode = OFF")
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            connection.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                return None
            raise
        return cls(path, connection)

    def release(self) -> None:
        # Removing it while it is held leaves nobody with a lock on a removed file, but Windows allows only the reverse.
        try:
            self._path.unlink(missing_ok=True)
        except OSError:
            self._connection.close()
            with suppress(OSError):
                self._path.unlink()
        self._connection.close()
