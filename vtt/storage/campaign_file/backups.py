"""Dated copies of each campaign, in the user's data folder."""

import hashlib
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from vtt import folders
from vtt.errors import BadInput
from vtt.storage.campaign_file import database
from vtt.storage.campaign_file.database import SUFFIX, Connection
from vtt.storage.disk import free_name
from vtt.storage.limits import MB

BUDGET = 1_000 * MB
"""The bytes that one campaign's backups may take. The newest two backups stay even if they exceed it."""
NEWEST = 6
PERIODS = (("%Y-%m-%d %H", 24), ("%Y-%m-%d", 14), ("%G week %V", 26))
"""The last backup of each of so many hours, days and weeks stays. Periods with no backup don't count."""

_NAME = "%Y-%m-%d %H.%M.%S UTC"
_UPGRADE = "before upgrade"
_SOURCE = "campaign.txt"


class Backup(NamedTuple):
    time: datetime
    path: Path
    size: int

    @property
    def before_upgrade(self) -> bool:
        return _UPGRADE in self.path.name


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
            found.append((made, status.st_mtime_ns, Backup(made, path, status.st_size)))
    return [backup for *_, backup in sorted(found, reverse=True)]


def stamp_of(backup: Backup) -> str | None:
    with suppress(BadInput, sqlite3.Error, OSError), closing(database.connect_to_campaign(backup.path)) as connection:
        return database.meta(connection, "stamp")
    return None


@contextmanager
def making(campaign: Path, folder: Path, *, before_upgrade: bool = False) -> Iterator[tuple[Connection, Path]]:
    """An empty database to copy the campaign into, and the path that it will have."""
    name = datetime.fromtimestamp(time.time(), UTC).strftime(_NAME) + (f" {_UPGRADE}" if before_upgrade else "")
    path = free_name(folder / f"{name}{SUFFIX}")
    with database.new_file(path) as copy:
        (folder / _SOURCE).write_bytes(os.fsencode(campaign))
        yield copy, path
    for backup in surplus(listed(folder), BUDGET):
        if backup.path != path:
            with suppress(OSError):
                backup.path.unlink()


def surplus(backups: list[Backup], budget: int) -> list[Backup]:
    """The backups to delete, of some listed newest first. One made before an upgrade goes last."""
    keep = {*backups[:NEWEST], *(backup for backup in backups if backup.before_upgrade)}
    for period, count in PERIODS:
        last = {backup.time.astimezone().strftime(period): backup for backup in reversed(backups)}
        keep.update(list(last.values())[-count:])
    spare = sorted(keep.difference(backups[:2]), key=lambda backup: (backup.before_upgrade, backup.time))
    while spare and sum(backup.size for backup in keep) > budget:
        keep.remove(spare.pop(0))
    return [backup for backup in backups if backup not in keep]
