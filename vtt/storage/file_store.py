"""A campaign file that is open. A thread of its own writes it, so that a slow disk never holds up play."""

from pathlib import Path
from typing import TypeVar

from vtt.storage import database
from vtt.storage.lock import Lock
from vtt.storage.rows import Batch
from vtt.storage.store import Store

T = TypeVar("T")

GRACE = 0.012
"""Seconds that a step waits for its write. A healthy disk needs less, so "Saving…" shows only on a slow one."""


class FileStore(Store):
    path: Path

    def __init__(self, path: Path, *, read_only: bool = False, backups: bool = False) -> None:
        self.path = path.resolve()
        with database.reading(path):
            self._connection = database.connect_to_campaign(self.path, writable=not read_only)
            super().__init__(database.read_contents(self._connection))
        self._lock = None if read_only else Lock.take(self.path)
        if self._lock is None:
            self.read_only = "This campaign is open in another window."
        self._error: str | None = None

    @property
    def saved(self) -> bool:
        return self._error is None

    @property
    def error(self) -> str | None:
        return self._error

    def _add(self, batch: Batch) -> None:
        database.write(self._connection, [batch])

    def _old_step(self, number: int) -> bytes | None:
        return database.read_step(self._connection, number)

    def _old_keys(self, after: int) -> list[tuple[int, str]]:
        return database.read_keys(self._connection, after, self.contents.position.last)

    def _old_picture(self, name: str) -> bytes | None:
        return database.read_picture(self._connection, name)

    def close(self) -> None:
        self._connection.close()
        if self._lock:
            self._lock.release()
            self._lock = None
