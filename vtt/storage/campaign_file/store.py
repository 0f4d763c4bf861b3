"""Where an open campaign keeps its steps and pictures."""

import re
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from vtt.errors import BadInput
from vtt.model import Change
from vtt.storage.campaign_file import database
from vtt.storage.campaign_file.database import Connection
from vtt.storage.campaign_file.records import Damaged
from vtt.storage.campaign_file.rows import (
    Batch,
    Contents,
    StepRow,
    collecting_no_garbage,
    inflate,
    pack,
    picture_hash,
    unpack,
    unpack_logged,
)
from vtt.storage.campaign_file.steps import LoggedStep, Step
from vtt.storage.limits import PICTURE_BYTES, megabytes

T = TypeVar("T")
Report = Callable[[int, int], None]
"""Hears how much of a long job is done, out of how much. Raising ends the job, with nothing changed."""

_STEPS_AT_HAND = 400
_CHUNK = 500
_HASH = re.compile(rb"[0-9a-f]{64}")


def unreported(done: int, total: int) -> None:
    pass


def hashes_in(data: bytes) -> set[str]:
    """The pictures that saved JSON could name. A ruleset's records may hold some where shared code can't see."""
    return {name.decode() for name in _HASH.findall(data)}


class Store:
    """Keeps everything in memory. `FileStore` also writes it to a file, and holds only what is recent."""

    path: Path | None = None
    read_only: str | None = None
    """Why nothing may be changed, when that is so."""
    error: str | None = None
    """Why the file is not being written."""
    backs_up = False
    backup_error: str | None = None
    busy = False
    """Another thread is writing it all to a new file, and a change now would be missed."""

    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self.watchers: list[Callable[[], None]] = []
        self._steps: dict[int, StepRow] = {}
        self._pictures: dict[str, bytes] = {}
        self._at_hand: OrderedDict[int, Step] = OrderedDict()
        self._at_hand_turn = threading.Lock()

    @property
    def saved(self) -> bool:
        return False

    def commit(self, contents: Contents, changes: Iterable[Change] = (), steps: Iterable[Step] = ()) -> None:
        """Move to a new state, which the changes and the steps led to."""
        steps = list(steps)
        batch = Batch.between(self.contents, contents, changes)
        batch.steps = {step.id: pack(step) for step in steps}
        self.contents = contents
        for step in steps:
            self._keep_at_hand(step)
        self._add(batch)

    def add_picture(self, data: bytes) -> str:
        if len(data) > PICTURE_BYTES:
            raise BadInput(f"That picture's file is too large: the limit is {megabytes(PICTURE_BYTES)}.")
        name = picture_hash(data)
        self._add(Batch(pictures={name: data}))
        return name

    def _add(self, batch: Batch) -> None:
        self._steps.update(batch.steps)
        self._pictures.update(batch.pictures)

    def step(self, number: int) -> Step | None:
        """A step by its number; None for 0, and for one that was compacted away or is damaged."""
        if not self.contents.position.horizon < number <= self.contents.position.last:
            return None
        step = self._at_hand.get(number)
        if step is None:
            row = self._steps.get(number) or self._old_steps(number - 1, number).get(number)
            if (step := self._unpacked(number, row, unpack)) is None:
                return None
        self._keep_at_hand(step)
        return step

    def _unpacked(self, number: int, row: StepRow | None, read: Callable[[int, bytes], T]) -> T | None:
        try:
            if row is None:
                raise Damaged(f"step {number}: it is missing")
            return read(number, row.data)
        except Damaged as error:
            self._found_damage(error)
            return None

    def _keep_at_hand(self, step: Step) -> None:
        with self._at_hand_turn:
            self._at_hand[step.id] = step
            self._at_hand.move_to_end(step.id)
            if len(self._at_hand) > _STEPS_AT_HAND:
                self._at_hand.popitem(last=False)

    def rows(self, after: int = 0, report: Report = unreported) -> Iterator[tuple[int, StepRow | None]]:
        """The steps since this one, oldest first; None for one that is missing."""
        position, recent = self.contents.position, self._steps.copy()
        first = max(after, position.horizon)
        for start in range(first, position.last, _CHUNK):
            report(start - first, position.last - first)
            numbers = range(start + 1, min(start + _CHUNK, position.last) + 1)
            yield from self._rows_of(numbers, recent)

    def _rows_of(self, numbers: range, recent: dict[int, StepRow]) -> list[tuple[int, StepRow | None]]:
        old = {} if all(number in recent for number in numbers) else self._old_steps(numbers[0] - 1, numbers[-1])
        return [(number, recent.get(number) or old.get(number)) for number in numbers]

    def logs(self, heads: Iterable[int], report: Report = unreported, since: float = 0) -> dict[int, list[LoggedStep]]:
        """The log that ends at each of these steps, oldest first. Far quicker than step by step, on any thread."""
        position, recent = self.contents.position, self._steps.copy()
        found: dict[int, list[LoggedStep]] = {head: [] for head in heads}
        wanted = dict(found)
        with collecting_no_garbage():
            while (top := min(max(wanted, default=0), position.last)) > position.horizon:
                report(position.last - top, position.last - position.horizon)
                bottom = max(position.horizon, top - _CHUNK)
                for number, row in reversed(self._rows_of(range(bottom + 1, top + 1), recent)):
                    if number in wanted and (step := self._unpacked(number, row, unpack_logged)) and step.time >= since:
                        wanted[number].append(step)
                        wanted[step.earlier] = wanted[number]
                wanted = {number: log for number, log in wanted.items() if number <= bottom}
        return {head: log[::-1] for head, log in found.items()}

    def first_to_touch(self, after: int) -> Iterator[int]:
        """The steps since this one that were each the first to change some record."""
        seen: set[str] = set()
        for number, row in self.rows(after):
            count = len(seen)
            seen.update(row.keys.split("\n") if row else ())
            if len(seen) > count:
                yield number

    def picture(self, name: str) -> bytes | None:
        """May be called from any thread."""
        return self._pictures.get(name) or self._old_picture(name)

    def picture_names(self) -> list[str]:
        return sorted({*self._pictures.copy(), *self._old_picture_names()})

    def copy_to(self, path: Path, *, replace: bool = False, report: Report = unreported) -> None:
        """Write the whole campaign, history and all, to another file."""
        self.refuse_own_file(path)
        with database.new_file(path, replace=replace) as connection:
            self._fill(connection, None, report)

    def refuse_own_file(self, path: Path) -> None:
        """Raise before a copy or an export would be written over the campaign."""
        if self.path and self.path.exists() and path.exists() and path.samefile(self.path):
            raise BadInput(f"{path} is the campaign's own file, and has been left as it is. Choose another name.")

    def _fill(self, connection: Connection, keep: int | None, report: Report) -> Contents:
        """Write a copy. History starts after the last step that can't be read; with `keep`, later still."""
        contents = self.contents
        horizon = 0 if keep is None else max(0, contents.position.last - keep)
        used: set[str] = set()
        database.lay_out(connection)
        with database.transaction(connection):
            for number, row in self.rows(horizon, report):
                try:
                    text = inflate(number, row.data if row else b"")
                except Damaged:
                    horizon = number
                    connection.execute("DELETE FROM steps")
                else:
                    connection.execute("INSERT INTO steps VALUES (?, ?, ?)", (number, *(row or ())))
                    used |= set() if keep is None else hashes_in(text)
        contents = contents.since(horizon)
        whole = Batch.between(None, contents)
        used.update(*(hashes_in(data) for data in whole.records.values() if data))
        names = [name for name in self.picture_names() if keep is None or name in used]
        for done, name in enumerate(names):
            report(done, len(names))
            if data := self.picture(name):
                database.write(connection, [Batch(pictures={name: data})])
        database.write(connection, [whole])
        return contents

    def _old_steps(self, after: int, last: int) -> dict[int, StepRow]:
        return {}

    def _old_picture(self, name: str) -> bytes | None:
        return None

    def _old_picture_names(self) -> list[str]:
        return []

    def _found_damage(self, error: Damaged) -> None:
        raise error

    def flush(self) -> None:
        """Wait until everything is written, or has failed to be."""

    def secure(self) -> None:
        """Wait until everything is on some disk: in the file or, failing that, in a backup."""

    def close(self) -> None:
        pass
