"""Dated copies of each campaign, in the user's data folder."""

import hashlib
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from vtt import folders
from vtt.errors import BadInput
from vtt.storage.campaign_file import database
from vtt.storage.campaign_file.backup_pictures import BackupPictures
from vtt.storage.campaign_file.database import SUFFIX, Connection
from vtt.storage.disk import cause, free_name, patiently
from vtt.storage.limits import MB
from vtt.storage.lock import Lock

BUDGET = 1_000 * MB
"""The bytes that one campaign's routine backups may take, without their pictures. The newest two always stay."""
NEWEST = 6
PERIODS = (("%Y-%m-%d %H", 24), ("%Y-%m-%d", 14), ("%G week %V", 26))
"""The last backup of each of so many hours, days and weeks stays. Periods with no backup don't count."""

_NAME = "%Y-%m-%d %H.%M.%S UTC"
_SOURCE = "campaign.txt"


Occasion = Literal["", "before upgrade", "before compacting", "not saved"]
"""Why a backup was made, as its file's name says. Only routine ones, which have none, are ever thinned."""


class Backup(NamedTuple):
    time: datetime
    path: Path
    size: int

    @property
    def occasion(self) -> Occasion:
        named: list[Occasion] = [occasion for occasion in get_args(Occasion) if occasion in self.path.name]
        return named[-1]


def root() -> Path:
    return folders.data() / "backups"


def folder_for(campaign: Path) -> Path:
    """Named from the path and not from the contents, which a damaged file may have lost."""
    where = os.fsencode(os.path.normcase(campaign.resolve()))
    return root() / f"{campaign.stem[:40].strip('. ')} {hashlib.sha256(where).hexdigest()[:8]}"


def campaigns() -> list[Path]:
    """Every campaign that has backups, whether or not its file is still there."""
    found = []
    for note in sorted(root().glob(f"*/{_SOURCE}")):
        with suppress(OSError, ValueError):
            found.append(Path(os.fsdecode(note.read_bytes())))
    return found


def listed(folder: Path) -> list[Backup]:
    """A folder's backups, newest first."""
    found = []
    for path in folder.glob(f"*{SUFFIX}"):
        with suppress(OSError, ValueError):
            made = datetime.strptime(path.name[: path.name.index("UTC") + 3], _NAME).replace(tzinfo=UTC)
            status = path.stat()
            backup = Backup(made, path, status.st_size)
            if backup.occasion == "not saved":
                # It is added to after it is named.
                backup = backup._replace(time=datetime.fromtimestamp(int(status.st_mtime), UTC))
            found.append((backup.time, status.st_mtime_ns, backup))
    return [backup for *_, backup in sorted(found, reverse=True)]


def _meta(backup: Backup, name: str) -> str:
    """Empty for a backup that can't be read."""
    with suppress(BadInput, sqlite3.Error, OSError), closing(database.connect_to_campaign(backup.path)) as connection:
        return database.meta(connection, name)
    return ""


def stamp_of(backup: Backup) -> str:
    return _meta(backup, "stamp")


def ahead_of(stamp: str) -> Backup | None:
    """The backup of the play that never reached a file with this stamp, whatever that file is now called."""
    folders = {path.parent for path in root().glob(f"*/* not saved*{SUFFIX}")}
    unsaved = (backup for folder in folders for backup in listed(folder) if backup.occasion == "not saved")
    return max(
        (backup for backup in unsaved if stamp in _meta(backup, "follows").split() and stamp_of(backup) != stamp),
        default=None,
    )


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """One writer at a time, or one might remove a picture that another's unfinished backup needs."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if (lock := Lock.take(folder / "backups")) is None:
            raise BadInput(f"Another window is writing in {folder}.")
        try:
            yield
        finally:
            lock.release()
    except (sqlite3.Error, OSError) as error:
        raise BadInput(f"{folder} can't be written: {cause(error)}") from error


@contextmanager
def making(campaign: Path, occasion: Occasion = "") -> Iterator[tuple[Connection, Path]]:
    """An empty campaign to copy into, and the path that it will have. Then the folder is thinned."""
    folder = folder_for(campaign)
    name = f"{datetime.fromtimestamp(time.time(), UTC).strftime(_NAME)} {occasion}".strip()
    with writing_in(folder):
        path = free_name(folder / f"{name}{SUFFIX}")
        with database.new_file(path) as copy:
            patiently(partial((folder / _SOURCE).write_bytes, os.fsencode(campaign)))
            database.lay_out(copy)
            yield copy, path
        for backup in surplus(listed(folder), BUDGET):
            if backup.path != path:
                with suppress(OSError):
                    backup.path.unlink()
        BackupPictures(folder).remove_unneeded()


def surplus(backups: list[Backup], budget: int) -> list[Backup]:
    """The backups to delete, of some listed newest first."""
    routine = [backup for backup in backups if not backup.occasion]
    keep = set(routine[:NEWEST])
    for period, count in PERIODS:
        last = {backup.time.astimezone().strftime(period): backup for backup in reversed(routine)}
        keep.update(list(last.values())[-count:])
    spare = [backup for backup in routine[2:] if backup in keep]
    while spare and sum(backup.size for backup in keep) > budget:
        keep.remove(spare.pop())
    return [backup for backup in routine if backup not in keep]
