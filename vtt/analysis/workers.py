"""Processes that play fights. They are started afresh (spawned), which is safe beside Qt and on every system."""

import gc
import io
import multiprocessing
import os
import pickle
import signal
import sys
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from typing import Any, Self

from vtt.analysis.fight import FightTally, play_fights
from vtt.engine import Play
from vtt.engine.commands.autopilot import tactics_of
from vtt.errors import UserError
from vtt.model import Campaign
from vtt.model.record import read_fields_directly
from vtt.rules import ruleset_named

_Batch = tuple[int, FightTally]
"""The number of the first of some fights, and their tally."""
_BATCH_SECONDS = 0.06
_LEAST_STAGE = 20
WARMING_SECONDS = 10
_NICENESS = 10
"""Fights are played ahead while the GM works. With less, they slow a click by half on two cores."""
_TABLES_KEPT = 32
"""Enough for all the line-ups that a balancing tries, so that the fights of the one that is applied count."""
_GRACE_SECONDS = 5
"""How long a cancelled batch may take to end, before its process is ended instead, with all that it has worked out."""


@dataclass
class _Played:
    """A seed and a table, with the tally of their first fights."""

    which: tuple[int, str, Campaign]
    tally: FightTally


def usual_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, 8)


class _Packer(pickle.Pickler):
    def persistent_id(self, value: object) -> str | None:
        return value if type(value) is str else None


class _Unpacker(pickle.Unpickler):
    """Interns every string: a field is read quickly only if its name is interned, and pydantic's pickles lose that."""

    def persistent_load(self, text: str) -> str:
        return sys.intern(text)


def _dumps(value: object) -> bytes:
    _Packer(data := io.BytesIO()).dump(value)
    return data.getvalue()


def _loads(data: bytes) -> Any:
    return _Unpacker(io.BytesIO(data)).load()


def _packed(play: Play) -> bytes:
    return _dumps((play.ruleset.id, play.campaign, play.scene_id))


def _unpacked(table: bytes, last: Play | None) -> Play:
    ruleset, campaign, scene = _loads(table)
    # What the rules and the autopilot have worked out is kept by the identity of these two.
    if last and (campaign.library, campaign.house_rules) == (last.campaign.library, last.campaign.house_rules):
        campaign = campaign.but(library=last.campaign.library, house_rules=last.campaign.house_rules)
    return Play(ruleset_named(ruleset), campaign, scene, narrate=False)


def _play_batch(play: Play, seed: int, numbers: range, scores: list[bytes]) -> tuple[FightTally, bytes]:
    """The tally of some fights, played with the other processes' scores; and the scores that these fights added."""
    tactics = tactics_of(play)
    # Any that a failed batch has left behind may be of another table.
    tactics.new_scores()
    for some in scores:
        tactics.learn(play, _loads(some))
    return play_fights(play, seed, numbers), _dumps(new) if (new := tactics.new_scores()) else b""


def _serve(pipe: Connection, low_priority: bool) -> None:
    """A worker's life. It ends when the other end of its pipe closes, so also when the program is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if low_priority and hasattr(os, "nice"):
        os.nice(_NICENESS)
    read_fields_directly()
    # A fight makes many records and few cycles, so the usual pace of collecting is mostly wasted.
    gc.freeze()
    gc.set_threshold(5_000)
    play: Play | None = None
    with suppress(EOFError, OSError):
        while True:
            table, seed, numbers, scores = pipe.recv()
            try:
                play = _unpacked(table, play) if table or play is None else play
                started = time.perf_counter()
                pipe.send((*_play_batch(play, seed, numbers, scores), time.perf_counter() - started))
            except UserError as error:
                pipe.send(UserError(str(error)))
            except Exception:
                pipe.send(RuntimeError(traceback.format_exc()))


class _Worker:
    def __init__(self, low_priority: bool) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs, low_priority), name="forecast", daemon=True)
        self.process.start()
        theirs.close()
        self.table = b""
        self.busy = False
        self.batch, self.first = 1, 0
        self.to_learn: list[bytes] = []

    def give(self, table: bytes, seed: int, numbers: range) -> None:
        self.busy, self.first = True, numbers.start
        self.pipe.send((None if table is self.table else table, seed, numbers, self.to_learn))
        self.table, self.to_learn = table, []

    def take(self, everyone: list["_Worker"]) -> FightTally:
        """The batch's tally. The others are to learn its scores with their next batches."""
        reply: tuple[FightTally, bytes, float] | Exception = self.pipe.recv()
        self.busy = False
        if isinstance(reply, Exception):
            raise reply
        tally, scores, seconds = reply
        for other in everyone:
            other.to_learn += [scores] if scores and other is not self else []
        self.batch = max(1, min(4 * tally.runs, int(tally.runs * _BATCH_SECONDS / max(seconds, 1e-4))))
        return tally

    def end(self) -> None:
        self.pipe.close()
        self.process.kill()
        self.process.join()
        self.process.close()


class Workers:
    """Started on first need and kept until closed, since they play faster once they have weighed a party.

    With no jobs, the fights are played in this process. `low_priority` workers give way to a window.
    """

    def __init__(self, jobs: int, *, low_priority: bool = False) -> None:
        self.jobs, self._low_priority = jobs, low_priority
        self.patient = True
        """Any thread may clear this, before closing, so that no cancelled batch is waited for."""
        self._workers: list[_Worker] = []
        self._played: deque[_Played] = deque(maxlen=_TABLES_KEPT)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        while self._workers:
            self._workers.pop().end()

    def play(
        self, start: Play, seed: int, runs: int, cancelled: Callable[[], bool] = bool, *, within: float = 0
    ) -> Iterator[FightTally]:
        """The tally so far, again and again, until it holds all the runs, is `within` a margin, or is cancelled.

        The margin is looked at only between stages, so that where it stops doesn't depend on the processes.
        Without a margin, the fights that were lately played of the same table and seed are not played again, even if
        that was cancelled.
        """
        total, end = FightTally(), min(runs, _LEAST_STAGE) if within else runs
        played = self._recall(start, seed)
        if not within and 0 < played.tally.runs <= runs:
            yield (total := played.tally)
        while total.runs < end and not cancelled():
            batches = (self._spread if self.jobs else _here)(start, seed, range(total.runs, end), cancelled)
            early: dict[int, FightTally] = {}
            in_order = total
            for first, batch in batches:
                total, early[first] = total + batch, batch
                while in_order.runs in early:
                    in_order += early.pop(in_order.runs)
                if in_order.runs > played.tally.runs:
                    played.tally = in_order
                yield total
            if within and total.runs and total.margin > within:
                end = min(runs, max(end + _LEAST_STAGE, min(2 * end, total.runs_for(within))))

    def _recall(self, start: Play, seed: int) -> _Played:
        which = seed, start.scene_id, start.campaign
        played = next((each for each in self._played if each.which == which), None)
        if played is None:
            self._played.appendleft(played := _Played(which, FightTally()))
        return played

    def warm(
        self, start: Play, seed: int, runs: int, cancelled: Callable[[], bool] = bool, *, within: float = 0
    ) -> None:
        """Play a forecast's first fights ahead of need, until it is `within` a margin or the time is up.

        The processes keep the scores that they work out on the way.
        """
        until, played = time.monotonic() + WARMING_SECONDS, self._recall(start, seed)

        def enough() -> bool:
            sure = played.tally.runs > 0 and played.tally.margin <= within
            return sure or cancelled() or time.monotonic() > until

        deque(self.play(start, seed, runs, enough), 0)

    def _spread(self, start: Play, seed: int, numbers: range, cancelled: Callable[[], bool]) -> Iterator[_Batch]:
        table, given, runs = _packed(start), numbers.start, numbers.stop
        try:
            while len(self._workers) < min(self.jobs, runs):
                self._workers.append(_Worker(self._low_priority))
            for worker in self._workers:
                worker.batch, worker.to_learn = 1, []
            while not cancelled():
                for worker in self._workers:
                    if not worker.busy and given < runs:
                        size = min(worker.batch, max(1, (runs - given) // (2 * len(self._workers))))
                        worker.give(table, seed, range(given, given + size))
                        given += size
                busy = [worker for worker in self._workers if worker.busy]
                if not busy:
                    return
                ready = wait([worker.pipe for worker in busy], 0.05)
                yield from [(worker.first, worker.take(self._workers)) for worker in busy if worker.pipe in ready]
        except (EOFError, OSError) as error:
            self.close()
            raise UserError("A process of the forecast could not be started, or was ended from outside.") from error
        except KeyboardInterrupt:
            self.close()
            raise
        finally:
            self._collect_busy()

    def _collect_busy(self) -> None:
        """Leave no worker on a batch that nobody waits for."""
        deadline = time.monotonic() + _GRACE_SECONDS
        for worker in [worker for worker in self._workers if worker.busy]:
            with suppress(EOFError, OSError):
                while worker.busy and self.patient and time.monotonic() < deadline:
                    if worker.pipe.poll(0.05):
                        worker.pipe.recv()
                        worker.busy = False
            if worker.busy:
                self._workers.remove(worker)
                worker.end()


def _here(start: Play, seed: int, numbers: range, cancelled: Callable[[], bool]) -> Iterator[_Batch]:
    for number in numbers:
        if cancelled():
            return
        yield number, play_fights(start, seed, range(number, number + 1))
