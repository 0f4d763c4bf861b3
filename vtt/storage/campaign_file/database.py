"""The campaign file as SQLite. docs/file-format.md describes it."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from vtt.errors import BadInput
from vtt.storage import formats
from vtt.storage.campaign_file.records import Damaged
from vtt.storage.campaign_file.rows import Batch, Contents, StepRow, assemble, checksum, inflate
from vtt.storage.disk import cause, code, written_whole
from vtt.storage.limits import CAMPAIGN_BYTES, MB, PICTURE_BYTES, RECORDS, megabytes

SUFFIX = ".skysea"
FORMAT = 2
APPLICATION_ID = int.from_bytes(b"Skys")
SCHEMA = (
    "CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE records (key TEXT PRIMARY KEY, crc INTEGER NOT NULL, data TEXT NOT NULL)",
    "CREATE TABLE steps (id INTEGER PRIMARY KEY, keys TEXT NOT NULL, data BLOB NOT NULL)",
    "CREATE TABLE pictures (hash TEXT PRIMARY KEY, data BLOB NOT NULL)",
)

Connection = sqlite3.Connection


class Unrecognised(BadInput):
    """A file is not a campaign at all, or too little of one is left to tell."""


class TooNew(BadInput):
    """A file is from a later version of the program."""


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong into a message that names the file."""
    try:
        yield
    except Damaged as error:
        raise Damaged(f"{path} is damaged: {error}") from error
    except BadInput as error:
        raise type(error)(f"{path}: {error}") from error
    except (sqlite3.Error, OSError, UnicodeError, MemoryError) as error:
        passing = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)
        if isinstance(error, OSError) or code(error) in passing:
            raise BadInput(f"{path} can't be read: {cause(error)}") from error
        raise Damaged(f"{path} is damaged: {cause(error)}") from error


def connect(path: Path, *, writable: bool = False) -> Connection:
    """Open a file, never make one. Even a reader needs `rw`, to roll back a write that a crash cut short."""
    uri = path.absolute().as_uri().replace("file://", "file:////", path.drive.startswith("\\\\"))
    connection = sqlite3.connect(f"{uri}?mode=rw", uri=True, isolation_level=None, check_same_thread=False)
    try:
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, PICTURE_BYTES + MB)
        for pragma in ("trusted_schema = OFF", "cell_size_check = ON", "synchronous = EXTRA", "fullfsync = ON"):
            connection.execute(f"PRAGMA {pragma}")
        connection.execute(f"PRAGMA query_only = {not writable}")
    except BaseException:
        connection.close()
        raise
    return connection


def scratch() -> Connection:
    """A temporary database, in memory until it outgrows that."""
    return sqlite3.connect("", isolation_level=None, check_same_thread=False)


def connect_to_campaign(path: Path, *, writable: bool = False) -> Connection:
    """Connect, unless the file is no campaign or is from a newer version."""
    if not path.is_file():
        raise BadInput("it is a folder, not a campaign" if path.is_dir() else "there is no such file")
    if path.stat().st_size == 0:
        raise Unrecognised("the file is empty")
    if not os.access(path, os.R_OK):
        raise BadInput("you have no permission to read it")
    try:
        connection = connect(path, writable=writable)
    except sqlite3.DatabaseError as error:
        if code(error) == sqlite3.SQLITE_NOTADB:
            kind = formats.format_in(formats.start_of(path))
            other = f": it seems to be {kind.name}" if kind and kind is not formats.CAMPAIGN else ""
            raise Unrecognised(f"it is not a Skysea campaign{other or ', or its first bytes are damaged'}") from error
        raise
    try:
        _check_identity(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def _check_identity(connection: Connection) -> None:
    if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise Unrecognised("it is another program's database, not a Skysea campaign")
    refuse_newer(version(connection))
    # A trigger or a view would be code that the file's author chose.
    if connection.execute("SELECT 1 FROM sqlite_master WHERE type NOT IN ('table', 'index')").fetchone():
        raise Damaged("it holds a trigger or a view, which no campaign has")


def refuse_newer(found: int) -> None:
    if found > FORMAT:
        raise TooNew(
            f"it was saved by a newer version of Skysea (format {found}; this one reads up to {FORMAT}). "
            "Update Skysea to open it. The file has not been changed."
        )


def version(connection: Connection) -> int:
    found: int = connection.execute("PRAGMA user_version").fetchone()[0]
    return found


def meta(connection: Connection, name: str) -> str:
    row = connection.execute("SELECT value FROM meta WHERE name = ?", (name,)).fetchone()
    return str(row[0]) if row else ""


def set_meta(connection: Connection, name: str, value: str) -> None:
    connection.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (name, value))


@contextmanager
def transaction(connection: Connection, kind: str = "IMMEDIATE") -> Iterator[None]:
    connection.execute(f"BEGIN {kind}")
    try:
        yield
        connection.execute("COMMIT")
    finally:
        if connection.in_transaction:
            connection.execute("ROLLBACK")


def read_contents(connection: Connection) -> Contents:
    with transaction(connection, "DEFERRED"):
        if {sql for (sql,) in connection.execute("SELECT sql FROM sqlite_master") if sql} != set(SCHEMA):
            raise Damaged("its tables are not a campaign's")
        return assemble(records(connection))


def records(connection: Connection) -> list[tuple[str, bytes]]:
    """All at once, since a query that an error left half read would keep the file locked, even once it is closed."""
    found: list[tuple[str, bytes]] = []
    total = 0
    with closing(connection.execute("SELECT CAST(key AS TEXT), crc, CAST(data AS BLOB) FROM records")) as rows:
        for key, crc, data in rows:
            if key is None or data is None or checksum(key, data) != crc:
                raise Damaged(f"record {str(key)[:80]}: its bytes have changed since it was saved")
            total += len(data)
            if total > CAMPAIGN_BYTES or len(found) >= RECORDS:
                raise BadInput(f"it is too large: the limits are {RECORDS:,} records and {megabytes(CAMPAIGN_BYTES)}")
            found.append((key, data))
    return found


def verify_pages(connection: Connection) -> None:
    """Raise Damaged unless SQLite finds its own structure sound. It reads the whole file."""
    verdict = connection.execute("PRAGMA integrity_check(1)").fetchone()[0]
    if verdict != "ok":
        raise Damaged(verdict.splitlines()[-1])


def verify_steps(connection: Connection) -> None:
    for number, data in connection.execute("SELECT id, data FROM steps"):
        inflate(number, data)


def verify(connection: Connection) -> None:
    """Raise Damaged unless the pages, and the checksums of the records, are sound."""
    try:
        verify_pages(connection)
        records(connection)
    except sqlite3.DatabaseError as error:
        if code(error) != sqlite3.SQLITE_CORRUPT:
            raise
        raise Damaged(cause(error)) from error


def read_steps(connection: Connection, after: int, last: int) -> dict[int, StepRow]:
    query = "SELECT id, CAST(keys AS TEXT), CAST(data AS BLOB) FROM steps WHERE id > ? AND id <= ?"
    return {number: StepRow(keys, data) for number, keys, data in connection.execute(query, (after, last))}


def read_picture(connection: Connection, name: str) -> bytes | None:
    row = connection.execute("SELECT CAST(data AS BLOB) FROM pictures WHERE hash = ?", (name,)).fetchone()
    return row[0] if row else None


def picture_names(connection: Connection) -> list[str]:
    return [name for (name,) in connection.execute("SELECT hash FROM pictures ORDER BY hash")]


def write(connection: Connection, batches: Iterable[Batch]) -> None:
    """All of the batches, or none."""
    with transaction(connection):
        for batch in batches:
            put(connection, batch)


def put(connection: Connection, batch: Batch) -> None:
    for key, data in batch.records.items():
        if data is None:
            connection.execute("DELETE FROM records WHERE key = ?", (key,))
        else:
            put_record(connection, key, data)
    steps = ((number, *row) for number, row in batch.steps.items())
    connection.executemany("INSERT OR REPLACE INTO steps VALUES (?, ?, ?)", steps)
    connection.executemany("INSERT OR IGNORE INTO pictures VALUES (?, ?)", batch.pictures.items())
    set_meta(connection, "stamp", batch.stamp)


def put_record(connection: Connection, key: str, data: bytes) -> None:
    connection.execute(
        "INSERT INTO records VALUES (?, ?, CAST(? AS TEXT)) "
        "ON CONFLICT (key) DO UPDATE SET crc = excluded.crc, data = excluded.data",
        (key, checksum(key, data), data),
    )


def lay_out(connection: Connection) -> None:
    """Make an empty database a campaign file."""
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {FORMAT}")
    for statement in SCHEMA:
        connection.execute(statement)


@contextmanager
def new_file(path: Path, *, replace: bool = False, locked: bool = False) -> Iterator[Connection]:
    """An empty database that appears at `path` whole, or not at all."""
    with written_whole(path, replace=replace, locked=locked) as temporary:
        temporary.touch()
        with closing(connect(temporary, writable=True)) as connection:
            connection.execute("PRAGMA journal_mode = MEMORY")
            connection.execute("PRAGMA synchronous = OFF")
            yield connection


def create(path: Path, batches: Iterable[Batch], *, replace: bool = False) -> None:
    with new_file(path, replace=replace) as connection:
        lay_out(connection)
        write(connection, batches)
