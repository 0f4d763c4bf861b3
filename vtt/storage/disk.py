"""Writing a file whole or not at all, and saying why that failed."""

import atexit
import os
import re
import secrets
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path

from vtt.errors import BadInput
from vtt.storage.lock import Lock, lock_path

_TEMPORARY = ".skysea-draft"
_STALE = 3600
"""Seconds after which a temporary file must be one that a crash left."""
PAUSES = (0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5)
"""Seconds between tries at a file that another program holds."""


def code(error: Exception) -> int:
    """SQLite's primary result code; 0 for any other error."""
    extended: int = getattr(error, "sqlite_errorcode", 0)
    return extended & 0xFF


def cause(error: Exception) -> str:
    """Why a file could not be read or written, in the user's words."""
    if isinstance(error, OSError):
        return (error.strerror or str(error)).lower()
    return {
        sqlite3.SQLITE_FULL: "the disk is full",
        sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
        sqlite3.SQLITE_CANTOPEN: "its folder is missing or read-only",
        sqlite3.SQLITE_IOERR: "the disk is full, faulty or gone",
        sqlite3.SQLITE_CORRUPT: "it is cut short, or some of its pages are garbled",
        sqlite3.SQLITE_BUSY: "another program is using the file",
    }.get(code(error), str(error))


def patiently(change: Callable[[], object]) -> None:
    """Windows refuses to change a file while another program has it open, as a virus scanner does for a moment."""
    for pause in PAUSES:
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    change()


def remove(path: Path) -> bool:
    """Whether the file is now gone."""
    with suppress(OSError):
        patiently(partial(path.unlink, missing_ok=True))
        return True
    return False


@contextmanager
def _free_to_write(path: Path, replace: bool) -> Iterator[None]:
    """Raise unless a file may take this name, and keep any window from opening a campaign there meanwhile."""
    real = Path(os.path.realpath(path))
    # An open campaign may have any ending, and its file may be away. Its lock tells, which is always empty.
    guarded, lock = False, None
    with suppress(OSError):
        guarded = lock_path(real).stat().st_size == 0
    if (guarded or (real.suffix == ".skysea" and replace and real.is_file())) and not (lock := Lock.take(real)):
        raise BadInput(
            f"{path} is a campaign that is open in a window, and has been left as it is. Choose another name."
        )
    try:
        _refuse_taken(path, replace)
        yield
    finally:
        if lock:
            lock.release()


def _refuse_taken(path: Path, replace: bool) -> None:
    if path.is_dir():
        raise BadInput(f"{path} is a folder. Give the name of a file.")
    if path.exists() and not replace:
        raise BadInput(f"{path} already exists, and has been left as it is. Choose another name.")


@contextmanager
def written_whole(path: Path, *, replace: bool = False, locked: bool = False) -> Iterator[Path]:
    """A file to make beside `path`, which takes its name only once it is whole and on the disk.

    It never replaces a campaign that is open. With `locked`, the caller takes that campaign's lock itself.
    """
    try:
        _refuse_taken(path, replace)
        # Asked now to spare the work, and again at the end, since a window may open the file in between.
        with nullcontext() if locked else _free_to_write(path, replace):
            pass
        path.parent.mkdir(parents=True, exist_ok=True)
        _delete_leftovers(path.parent)
        temporary = path.with_name(f".{secrets.token_hex(6)}{_TEMPORARY}")
        try:
            yield temporary
            patiently(partial(_sync_file, temporary))
            with nullcontext() if locked else _free_to_write(path, replace):
                _put_in_place(temporary, path)
            _sync_folder(path.parent)
        finally:
            if is_there(temporary) and not remove(temporary):
                atexit.register(remove, temporary)
    except (sqlite3.Error, OSError) as error:
        raise BadInput(f"{path} can't be written: {cause(error)}") from error


def _put_in_place(temporary: Path, path: Path) -> None:
    # SQLite would roll a former file's journal back into this one.
    remove(path.with_name(f"{path.name}-journal"))
    try:
        patiently(partial(temporary.replace, path))
    except PermissionError as error:
        if not path.exists():
            raise
        raise BadInput(
            f"{path} is open in another program, or is read-only, and has been left as it is. Close it and try again."
        ) from error


def write_whole(path: Path, data: bytes) -> None:
    """Write or replace a file."""
    with written_whole(path, replace=True) as temporary:
        temporary.write_bytes(data)


def safe_name(name: str, otherwise: str, most: int = 55) -> str:
    """A name for a file that every system accepts."""
    stem = (
        re.sub(r'[\x00-\x1f<>:"/\\|?*\s]+', " ", name)[:most]
        .encode(errors="ignore")[:200]
        .decode(errors="ignore")
        .strip(". ")
    )
    reserved = re.fullmatch(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]) *(\..*)?", stem, re.IGNORECASE)
    return f"_{stem}" if reserved else stem or otherwise


def is_there(path: Path) -> bool:
    """Unlike `Path.exists`, this doesn't raise in a folder that the system bars, as macOS may bar Documents."""
    return os.path.exists(path)  # noqa: PTH110


def free_name(path: Path) -> Path:
    """The path, numbered if it is taken."""
    candidate, number = path, 1
    while is_there(candidate):
        number += 1
        candidate = path.with_stem(f"{path.stem} {number}")
    return candidate


def _delete_leftovers(folder: Path) -> None:
    for left in folder.glob(f".*{_TEMPORARY}"):
        with suppress(OSError):
            if time.time() - left.stat().st_mtime > _STALE:
                left.unlink()


def _sync_file(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def _sync_folder(folder: Path) -> None:
    """Make a rename survive a power cut. Windows neither needs nor allows it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
