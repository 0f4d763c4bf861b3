"""Bringing a file of an earlier format up to this one.

A migration works on raw JSON and never on the model's classes, which will have moved on by the time it runs.
"""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

from vtt.model import Key
from vtt.storage.campaign_file import backups, database
from vtt.storage.campaign_file.backup_pictures import BackupPictures
from vtt.storage.campaign_file.database import Connection
from vtt.storage.campaign_file.old_bridges import lay_bridges
from vtt.storage.campaign_file.old_islands import make_islands
from vtt.storage.campaign_file.records import Damaged, Data
from vtt.storage.campaign_file.rows import inflate, pack_json
from vtt.storage.campaign_file.steps import keys_in


def _from_format_1(connection: Connection) -> None:
    """Format 2 adds fields, each with a default, and moves a scene's altitude to its island."""
    make_islands(connection)


MIGRATIONS: dict[int, Callable[[Connection], None]] = {1: _from_format_1}
"""The migrations, by the format that each starts from."""


def is_current(connection: Connection) -> bool:
    return database.version(connection) == database.FORMAT


def migrate(connection: Connection) -> None:
    """One transaction to a format, so that a crash leaves the file whole, in one format or the next."""
    first = database.version(connection)
    while (version := database.version(connection)) < database.FORMAT:
        if version not in MIGRATIONS:
            raise Damaged(f"there never was a format {version}")
        with database.transaction(connection):
            try:
                MIGRATIONS[version](connection)
            except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
                # Raw data is not validated, so damage shows as whatever the migration trips over.
                raise Damaged(f"it can't be upgraded from format {version} ({error!r})") from error
            connection.execute(f"PRAGMA user_version = {version + 1}")
    if first <= 1 < database.FORMAT:
        lay_bridges(connection)


def migrated_copy(connection: Connection) -> Connection:
    """The campaign in the current format, in a database that goes when it is closed. The file is left as it is."""
    copy = database.scratch()
    try:
        connection.backup(copy)
        migrate(copy)
    except BaseException:
        copy.close()
        raise
    return copy


def upgrade(connection: Connection, path: Path) -> None:
    """Migrate a file itself: after a trial on a copy, and after a backup."""
    database.verify_pages(connection)
    trial = migrated_copy(connection)
    try:
        database.read_contents(trial)
    finally:
        trial.close()
    _back_up(connection, path)
    migrate(connection)


def _back_up(connection: Connection, path: Path) -> None:
    """Row for row, in the format that the file has."""
    pictures = BackupPictures(backups.folder_for(path))
    with backups.making(path, "before upgrade") as (copy, _), database.transaction(copy):
        copy.execute(f"PRAGMA user_version = {database.version(connection)}")
        for table, places in (("meta", "?, ?"), ("records", "?, ?, ?"), ("steps", "?, ?, ?")):
            copy.executemany(f"INSERT INTO {table} VALUES ({places})", connection.execute(f"SELECT * FROM {table}"))
        for name in database.picture_names(connection):
            pictures.keep(copy, name, partial(database.read_picture, connection))


def rewrite_records(connection: Connection, rewrite: Callable[[Key, Data], Data]) -> None:
    """For migrations: change every record, as it stands and wherever history holds it whole."""
    for text, data in database.records(connection):
        database.put_record(connection, text, json.dumps(rewrite(tuple(json.loads(text)), json.loads(data))).encode())
    for (number,) in connection.execute("SELECT id FROM steps").fetchall():
        step = json.loads(inflate(number, database.read_steps(connection, number - 1, number)[number].data))
        step["records"] = [
            [key, *(None if data is None else rewrite(tuple(key), data) for data in states)]
            for key, *states in step.get("records", ())
        ]
        row = pack_json(json.dumps(step).encode(), keys_in(step))
        connection.execute("UPDATE steps SET keys = ?, data = ? WHERE id = ?", (*row, number))
