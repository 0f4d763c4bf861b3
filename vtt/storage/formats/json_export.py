"""The entire campaign as one JSON file, and back."""

import base64
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal, TextIO

from pydantic import Field, StrictInt

from vtt.errors import BadInput
from vtt.model import Campaign, Key, Record
from vtt.model.changes import TABLES
from vtt.storage.campaign_file import database, migrations
from vtt.storage.campaign_file.check import damage
from vtt.storage.campaign_file.records import Damaged, key_text, place_of, validated
from vtt.storage.campaign_file.rows import Batch, StepRow, inflate
from vtt.storage.campaign_file.steps import keys_in
from vtt.storage.campaign_file.store import Report, Store, unreported
from vtt.storage.disk import written_whole
from vtt.storage.formats import EXPORT, wrong_kind
from vtt.storage.formats.big_json import from_base64, parse_object
from vtt.storage.limits import EXPORT_BYTES, EXPORT_VALUES, megabytes
from vtt.storage.text import read_bytes

FORMAT = "skysea-campaign"


class _Export(Record):
    """The envelope. What it holds stays raw until it has been migrated."""

    format: Literal["skysea-campaign"]
    version: StrictInt = Field(ge=0)
    campaign: dict[str, Any]
    position: dict[str, Any]
    tracks: dict[str, Any] = Field(default_factory=dict)
    steps: list[str] = Field(default_factory=list)
    pictures: dict[str, str] = Field(default_factory=dict)


def export(store: Store, path: Path, report: Report = unreported) -> None:
    """Write everything: the records, a waiting action, the history and the pictures."""
    contents = store.contents.since(max((number for number, row in store.rows() if row is None), default=0))
    heading = {
        "format": FORMAT,
        "version": database.FORMAT,
        "campaign": contents.campaign.model_dump(mode="json", warnings=False),
        "position": contents.position.model_dump(mode="json"),
        "tracks": {name: track.model_dump(mode="json") for name, track in contents.tracks.items()},
    }
    steps = (_quoted(row.data) for _, row in store.rows(contents.position.horizon, report) if row)
    pictures = (f'"{name}": {_quoted(data)}' for name in store.picture_names() if (data := store.picture(name)))
    records = json.dumps(heading, ensure_ascii=False, indent=1).removesuffix("\n}")
    values = sum(map(records.count, ",[{")) + contents.position.last - contents.position.horizon
    with written_whole(path, replace=True) as temporary, temporary.open("w", encoding="utf-8", newline="\n") as file:
        # History and pictures are written a piece at a time, so that a large campaign needs little memory.
        file.write(records)
        _write_all(file, ',\n "steps": [', steps, "]")
        _write_all(file, ',\n "pictures": {', pictures, "}\n}\n")
        if file.tell() > EXPORT_BYTES or values + len(store.picture_names()) + 4 > EXPORT_VALUES:
            limits = f"{megabytes(EXPORT_BYTES)} and {EXPORT_VALUES:,} values"
            raise BadInput(f"The export would be too large to restore: the limits are {limits}. Compact the campaign.")


def _quoted(data: bytes) -> str:
    return f'"{base64.b64encode(data).decode()}"'


def _write_all(file: TextIO, opening: str, items: Iterable[str], closing: str) -> None:
    file.write(opening)
    for index, item in enumerate(items):
        file.write(f"{',' if index else ''}\n  {item}")
    file.write(closing)


def restore(source: Path, path: Path, report: Report = unreported, *, replace: bool = False) -> None:
    """Make a campaign file from an export. It is checked through before it appears."""
    with database.new_file(path, replace=replace) as connection:
        try:
            written = _read(source)
            database.lay_out(connection)
            connection.execute(f"PRAGMA user_version = {written.version}")
            database.write(connection, [_batch(written)])
            migrations.migrate(connection)
            for fault in damage(connection, database.read_contents(connection), report):
                raise Damaged(fault)
        except BadInput as error:
            raise BadInput(f"{source}: {error}") from error
        except (RecursionError, UnicodeError, OverflowError) as error:
            raise BadInput(f"{source}: it holds a value that can't be stored ({type(error).__name__})") from error


def _read(source: Path) -> _Export:
    data = parse_object(raw := read_bytes(source, EXPORT_BYTES), EXPORT, most_values=EXPORT_VALUES)
    if data.get("format") != FORMAT:
        raise wrong_kind(raw, EXPORT)
    if isinstance(version := data.get("version"), int):
        database.refuse_newer(version)
    return validated(_Export.model_validate, data, "")


def _batch(written: _Export) -> Batch:
    batch = Batch()
    tracks = ((("tracks", name), track) for name, track in written.tracks.items())
    for key, data in (*_records(Campaign, written.campaign, ()), (("position",), written.position), *tracks):
        batch.records[key_text(key)] = json.dumps(data).encode()
    horizon = written.position.get("horizon", 0)
    for number, text in enumerate(written.steps, horizon + 1 if isinstance(horizon, int) else 1):
        packed = from_base64(text) or b""
        try:
            keys = keys_in(json.loads(inflate(number, packed)))
        except (ValueError, TypeError, LookupError, AttributeError):
            raise Damaged(f"step {number}: it is not a step") from None
        batch.steps[number] = StepRow(keys, packed)
    batch.pictures = {name: from_base64(text) or b"" for name, text in written.pictures.items()}
    return batch


def _records(kind: type[Record], data: object, key: Key) -> Iterator[tuple[Key, object]]:
    """A nested record as the file keeps it: one flat record under each key."""
    if not isinstance(data, dict):
        raise Damaged(f"{place_of(key)}: expected a table")
    tables = TABLES.get(kind, {})
    yield key, {name: value for name, value in data.items() if name not in tables}
    for name, inner in tables.items():
        if not isinstance(rows := data.get(name, {}), dict):
            raise Damaged(f"{place_of((*key, name))}: expected a table")
        for row, record in rows.items():
            yield from _records(inner, record, (*key, name, row))
