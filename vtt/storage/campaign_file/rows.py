"""What a campaign file holds, and how it turns into the rows of its tables."""

import gc
import hashlib
import secrets
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from vtt.errors import BadInput
from vtt.model import Campaign, Change
from vtt.model.changes import diff
from vtt.rules import ruleset_named
from vtt.storage.campaign_file.records import Damaged, Data, encode, key_text, validated
from vtt.storage.campaign_file.steps import LoggedStep, Position, Step, Track
from vtt.storage.limits import RECORD_BYTES, STEP_BYTES, megabytes
from vtt.storage.references import faults


class Contents(NamedTuple):
    """All that is read on opening: everything but the steps and the pictures."""

    campaign: Campaign
    position: Position
    tracks: Mapping[str, Track]

    @classmethod
    def new(cls, campaign: Campaign, scene_id: str | None = None) -> "Contents":
        """A campaign with no history."""
        for fault in faults(campaign):
            raise BadInput(fault)
        return cls(campaign, Position(scene=scene_id or campaign.scenes_in_order()[0].id), {})

    def since(self, horizon: int) -> "Contents":
        """The same, with no way back to the steps up to this one."""
        if horizon <= self.position.horizon:
            return self
        tracks = {
            name: Track(undo=track.undo, tip=track.undo.id)
            for name, track in self.tracks.items()
            if track.undo and track.undo.id > horizon
        }
        return Contents(self.campaign, self.position.but(horizon=horizon), tracks)


class StepRow(NamedTuple):
    keys: str
    data: bytes


@dataclass
class Batch:
    """Rows to write in one transaction. A record of None is deleted."""

    records: dict[str, bytes | None] = field(default_factory=dict)
    steps: dict[int, StepRow] = field(default_factory=dict)
    pictures: dict[str, bytes] = field(default_factory=dict)
    stamp: str = field(default_factory=lambda: secrets.token_hex(8))
    """Tells this state of the file from every other, such as one that a sync tool puts in its place."""

    @classmethod
    def between(cls, old: Contents | None, new: Contents, changes: Iterable[Change] | None = None) -> "Batch":
        """The records that turn one state into another. Give the campaign's changes if they are at hand."""
        batch = cls()
        for key, _, after in diff(old and old.campaign, new.campaign) if changes is None else changes:
            batch.records[key_text(key)] = None if after is None else to_json(encode(after))
        for name, track in new.tracks.items():
            if old is None or old.tracks.get(name) is not track:
                batch.records[key_text(("tracks", name))] = to_json(track)
        batch.records[key_text(("position",))] = to_json(new.position)
        for text, data in batch.records.items():
            if data and len(data) > RECORD_BYTES:
                raise BadInput(f"{text} is too large to save: the limit is {megabytes(RECORD_BYTES)}.")
        return batch


def picture_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def checksum(key: str, data: bytes) -> int:
    return zlib.crc32(data, zlib.crc32(key.encode()))


def pack(step: Step) -> StepRow:
    return pack_json(step.model_dump_json(warnings=False, exclude_defaults=bool(step.typed)).encode(), step.keys)


def pack_json(data: bytes, keys: str) -> StepRow:
    if len(data) > STEP_BYTES:
        raise BadInput(f"That is too much for one step: the limit is {megabytes(STEP_BYTES)}.")
    return StepRow(keys, zlib.compress(data, 3))


def inflate(number: int, data: bytes) -> bytes:
    """A step's JSON. zlib's own checksum finds damage."""
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(data, STEP_BYTES)
    except (zlib.error, TypeError):
        text = b""
    if not inflater.eof:
        raise Damaged(f"step {number}: its bytes are garbled")
    return text


def unpack(number: int, data: bytes) -> Step:
    step = validated(Step.model_validate_json, inflate(number, data), f"step {number}")
    # Every link must lead backward, so that following them ends.
    if step.id != number or not 0 < step.origin <= number or max(step.parent, step.earlier) >= number:
        raise Damaged(f"step {number}: it is out of order")
    return step


def unpack_logged(number: int, data: bytes) -> LoggedStep:
    step = validated(LoggedStep.model_validate_json, inflate(number, data), f"step {number}")
    if step.earlier >= number:
        raise Damaged(f"step {number}: it is out of order")
    return step


@contextmanager
def collecting_no_garbage() -> Iterator[None]:
    """Reading makes many objects and no cycles. The collector's looks at them would take a third of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@collecting_no_garbage()
def assemble(rows: Iterable[tuple[str, bytes]]) -> Contents:
    """The contents that the rows of the records table make up."""
    top: Data = {}
    tree: Data = {}
    for text, data in rows:
        try:
            key, record = from_json(text), from_json(data)
            if key == ["position"]:
                top["position"] = record
            elif key[:1] == ["tracks"]:
                top.setdefault("tracks", {})[key[1]] = record
            else:
                node = tree
                for name in key:
                    node = node.setdefault(name, {})
                node.update(record)
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            raise Damaged(f"record {text[:80]}: it is not a record") from None
    return contents_from(tree, top.get("position"), top.get("tracks", {}))


def contents_from(campaign: Any, position: Any, tracks: Any) -> Contents:
    """Contents from JSON data, checked through."""
    if not isinstance(campaign, dict) or not isinstance(campaign.get("ruleset"), str):
        raise Damaged("the campaign: it names no ruleset")
    if not isinstance(tracks, dict):
        raise Damaged("tracks: expected a table")
    ruleset = ruleset_named(campaign["ruleset"])
    contents = Contents(
        validated(Campaign.model_validate, campaign, ""),
        validated(Position.model_validate, position, "position"),
        {name: validated(Track.model_validate, track, f"tracks/{name}") for name, track in tracks.items()},
    )
    for fault in faults(contents.campaign):
        raise Damaged(fault)
    sheet = type(ruleset.blank_sheet())
    for creature in contents.campaign.creatures.values():
        if creature.sheet is not None and not isinstance(creature.sheet, sheet):
            raise Damaged(f"creatures/{creature.id}: its sheet is not one of {ruleset.name}")
    # The scene in view may be one that the waiting action has made.
    if contents.position.scene not in contents.campaign.scenes and not contents.position.pending:
        raise Damaged(f"position: scene names {contents.position.scene!r}, which does not exist")
    return contents
