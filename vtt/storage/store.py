"""Where an open campaign keeps its steps and pictures."""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from vtt.errors import BadInput
from vtt.model import Change
from vtt.storage import database
from vtt.storage.encoding import Damaged
from vtt.storage.limits import PICTURE_BYTES, megabytes
from vtt.storage.rows import Batch, Contents, StepRow, pack, picture_hash, unpack
from vtt.storage.steps import Step

_STEPS_AT_HAND = 400


class Store:
    """Keeps everything in memory. `FileStore` also writes it to a file, and holds only what is recent."""

    path: Path | None = None
    read_only: str | None = None
    """Why nothing may be changed, when that is so."""

    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self.watchers: list[Callable[[], None]] = []
        self._steps: dict[int, StepRow] = {}
        self._pictures: dict[str, bytes] = {}
        self._at_hand: OrderedDict[int, Step] = OrderedDict()

    @property
    def saved(self) -> bool:
        return False

    @property
    def error(self) -> str | None:
        return None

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
        """None for 0, and for a step that compacting dropped."""
        if number <= self.contents.position.horizon:
            return None
        step = self._at_hand.get(number)
        if step is None:
            row = self._steps.get(number)
            data = row.data if row else self._old_step(number)
            if data is None:
                raise Damaged(f"step {number}: it is missing from the history")
            step = unpack(number, data)
        self._keep_at_hand(step)
        return step

    def _keep_at_hand(self, step: Step) -> None:
        self._at_hand[step.id] = step
        self._at_hand.move_to_end(step.id)
        if len(self._at_hand) > _STEPS_AT_HAND:
            self._at_hand.popitem(last=False)

    def steps(self) -> Iterator[Step]:
        """The whole history, oldest first."""
        position = self.contents.position
        return filter(None, map(self.step, range(position.horizon + 1, position.last + 1)))

    def first_to_touch(self, after: int) -> list[int]:
        """Of the steps since this one, each that was the first to change some record. Oldest first."""
        recent = {number: row.keys for number, row in self._steps.copy().items() if number > after}
        seen: set[str] = set()
        firsts = []
        for number, keys in sorted({**dict(self._old_keys(after)), **recent}.items()):
            count = len(seen)
            seen.update(keys.split("\n"))
            if len(seen) > count:
                firsts.append(number)
        return firsts

    def picture(self, name: str) -> bytes | None:
        """May be called from any thread."""
        return self._pictures.get(name) or self._old_picture(name)

    def picture_names(self) -> list[str]:
        return sorted(self._pictures)

    def _old_step(self, number: int) -> bytes | None:
        return None

    def _old_keys(self, after: int) -> list[tuple[int, str]]:
        return []

    def _old_picture(self, name: str) -> bytes | None:
        return None

    def copy_to(self, path: Path, *, replace: bool = False) -> None:
        """Write the whole campaign, history and all, to another file."""
        batch = Batch.between(None, self.contents)
        batch.steps, batch.pictures = self._steps, self._pictures
        database.create(path, [batch], replace=replace)

    def flush(self) -> None:
        """Wait until everything is written, or has failed to be."""

    def close(self) -> None:
        pass
