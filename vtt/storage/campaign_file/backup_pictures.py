"""The pictures of a campaign's backups, each kept once in a folder beside them."""

import hashlib
import re
import sqlite3
from collections.abc import Callable, Collection, Iterable
from contextlib import closing, suppress
from pathlib import Path

from vtt.errors import BadInput
from vtt.storage.campaign_file import database
from vtt.storage.campaign_file.database import SUFFIX, Connection
from vtt.storage.campaign_file.rows import picture_hash
from vtt.storage.disk import write_whole
from vtt.storage.limits import PICTURE_BYTES

_HASH = re.compile(r"[0-9a-f]{64}")


def kept_beside(connection: Connection) -> bool:
    """Whether a database is a backup that names its pictures, and does not hold them."""
    with suppress(sqlite3.OperationalError):
        return database.meta(connection, "pictures") == "beside"
    return False


class BackupPictures:
    def __init__(self, backups: Path) -> None:
        self._backups = backups
        self._folder = backups / "pictures"
        self._sound: set[str] = set()

    def _file(self, name: str) -> Path | None:
        """A picture's file, if there is one. The name comes from a database, so it may be anything."""
        if isinstance(name, str) and _HASH.fullmatch(name):
            with suppress(OSError):
                if (path := self._folder / name).is_file() and path.stat().st_size <= PICTURE_BYTES:
                    return path
        return None

    def read(self, name: str) -> bytes | None:
        """None for a picture that is missing or garbled."""
        with suppress(OSError):
            if (path := self._file(name)) and picture_hash(data := path.read_bytes()) == name:
                return data
        return None

    def has(self, name: str) -> bool:
        """All of the backups rely on the one file, so it is read through the first time that it is asked for."""
        if (path := self._file(name)) is None:
            return False
        if name not in self._sound:
            with suppress(OSError), path.open("rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() == name:
                    self._sound.add(name)
        return name in self._sound

    def keep(self, backup: Connection, name: str, read: Callable[[str], bytes | None]) -> bool:
        """Give a backup a picture, which is read only if it is not here yet. False when it can't be read."""
        if not self.has(name):
            if (data := read(name)) is None:
                return False
            if picture_hash(data) != name:
                # Garbled bytes stay in this backup, so that they never stand in for another's good ones.
                backup.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?)", (name, data))
                return True
            write_whole(self._folder / name, data)
            self._sound.add(name)
        backup.execute("INSERT OR IGNORE INTO pictures VALUES (?, x'')", (name,))
        database.set_meta(backup, "pictures", "beside")
        return True

    def missing(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if not self.has(name)]

    def remove_unneeded(self) -> None:
        """Removes nothing while some backup can't be read, since its needs are unknown."""
        with suppress(BadInput, sqlite3.Error, OSError):
            needed = {name for path in self._backups.glob(f"*{SUFFIX}") for name in needed_by(path)}
            for path in self._folder.iterdir():
                if _HASH.fullmatch(path.name) and path.name not in needed:
                    path.unlink()


def needed_by(backup: Path) -> Collection[str]:
    """The pictures that a backup names, and does not hold."""
    with closing(database.connect_to_campaign(backup)) as connection:
        return [name for (name,) in connection.execute("SELECT hash FROM pictures WHERE length(data) = 0")]
