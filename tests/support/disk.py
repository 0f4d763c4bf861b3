"""Disks that fill up, fail or dawdle, and files that go bad."""

import sqlite3
import sys
import threading
import time
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from vtt.storage import disk
from vtt.storage.campaign_file import database


def until(condition, tick=lambda: None):
    """Wait for another thread. The limit only ends a test that would otherwise hang."""
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        tick()
        time.sleep(0.005)


def sql(path, statement, *values):
    """Reach into a closed campaign file, as another program might."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


@contextmanager
def movable(document):
    """In this block, the open campaign's file and its lock can be deleted, moved or replaced.

    Windows allows that of no open file. There, a file goes when its disk is pulled out, and the handles die with it.
    """
    file = document.store._file
    with file._turn:
        if sys.platform == "win32":
            file.disconnect()
            file.lock._let_go()
        yield document.path


def delete(document):
    with movable(document) as path:
        path.unlink()


def move_away(document, name):
    with movable(document) as path:
        return path.rename(path.with_stem(name))


def _file_of(connection):
    return connection.execute("PRAGMA database_list").fetchone()[2]


@contextmanager
def _before_each_write(path, trouble):
    write = database.write

    def troubled(connection, batches):
        if _file_of(connection) == str(path.resolve()):
            trouble(connection)
        write(connection, batches)

    database.write = troubled
    try:
        yield
    finally:
        database.write = write


def full_disk(path):
    """The file can't grow. SQLite itself fails in the middle of the transaction, and must roll it back."""
    return _before_each_write(path, lambda connection: connection.execute("PRAGMA max_page_count = 1"))


def read_only_disk(path):
    return _before_each_write(path, lambda connection: connection.execute("PRAGMA query_only = ON"))


def faulty_disk(path):
    def fail(connection):
        error = sqlite3.OperationalError("disk I/O error")
        error.sqlite_errorcode = sqlite3.SQLITE_IOERR_FSYNC
        raise error

    return _before_each_write(path, fail)


@contextmanager
def stuck_disk(path):
    """Writes hang until the block ends. Gives an event that is set once one does."""
    hanging, freed = threading.Event(), threading.Event()

    def hang(connection):
        hanging.set()
        assert freed.wait(30), "play waited for the disk"

    with _before_each_write(path, hang):
        try:
            yield hanging
        finally:
            freed.set()


def garble(path, text):
    """Change the first byte of some text wherever the file holds it, behind SQLite's back."""
    data = path.read_bytes()
    assert text in data
    path.write_bytes(data.replace(text, bytes([text[0] ^ 1]) + text[1:]))


@contextmanager
def held(pattern, seconds, doing=("replace", "unlink", "open")):
    """Another program holds the files that fit a pattern, and Windows refuses to touch them.

    The time is that of the program's own pauses, which pass at once, and starts again for each file.
    """
    waited, last = Counter(), []

    def guarded(method):
        def refusing(*paths, **options):
            for path in paths:
                if isinstance(path, Path) and path.match(pattern) and path.exists() and waited[path] < seconds:
                    last[:] = [path]
                    raise PermissionError(13, "Access is denied")
            return method(*paths, **options)

        return refusing

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            disk, "time", SimpleNamespace(time=time.time, sleep=lambda pause: waited.update({last[0]: pause}))
        )
        for name in doing:
            patch.setattr(Path, name, guarded(getattr(Path, name)))
        yield waited
