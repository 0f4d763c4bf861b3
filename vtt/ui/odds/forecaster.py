"""The forecast of the scene in view. Processes play the fights, and a thread waits on them."""

import threading
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from vtt.engine import Play
from vtt.errors import UserError
from vtt.ui.seat import QtSeat

if TYPE_CHECKING:
    from vtt.analysis.balance import Proposal
    from vtt.analysis.fight import FightTally
    from vtt.analysis.workers import Workers

SEED = 1
"""Always the same, so that a change in the figures comes from a change on the table."""
_IDLE_MS = 120_000


class _Cancelled(Exception):
    pass


class _Job:
    """What a thread has found so far. It only ever replaces these values, so the window can read them freely."""

    def __init__(self, table: Play, runs: int, target: float | None, earlier: "_Job | None") -> None:
        self.table, self.runs, self.target = table, runs, target
        self.tally: FightTally | None = None
        self.proposal: Proposal | None = None
        self.error: Exception | None = None
        self.trials = 0
        self.cancelled = threading.Event()
        self.ended = threading.Event()
        self._earlier = earlier

    def run(self, workers: "Workers") -> None:
        from vtt.analysis.balance import balance

        try:
            if self._earlier:
                self._earlier.ended.wait()
            self._earlier = None
            if self.target is None:
                self._weigh(workers, self.table)
            else:
                self.proposal = balance(self.table, self.target, lambda table: self._weigh(workers, table))
        except _Cancelled:
            pass
        except Exception as error:
            self.error = error
        finally:
            self.ended.set()

    def _weigh(self, workers: "Workers", table: Play) -> "FightTally":
        self.trials += 1
        for tally in workers.play(table, SEED, self.runs, self.cancelled.is_set):
            self.tally = tally
        if self.tally is None or self.cancelled.is_set():
            raise _Cancelled
        return self.tally


class Forecaster(QObject):
    changed = Signal()

    def __init__(self, seat: QtSeat, parent: QObject) -> None:
        super().__init__(parent)
        self.seat = seat
        self.runs = 1_000
        self.table: Play | None = None
        """What the tally is a forecast of."""
        self.tally: FightTally | None = None
        self.proposal: Proposal | None = None
        self.problem = ""
        self.job: _Job | None = None
        self._last: _Job | None = None
        self._workers: Workers | None = None
        self._basis: object = None
        self._poll = QTimer(self, interval=80)
        self._poll.timeout.connect(self._look)
        self._idle = QTimer(self, interval=_IDLE_MS, singleShot=True)
        self._idle.timeout.connect(self.close)
        seat.changed.connect(self._on_change)

    def _now(self) -> Play:
        """The table in view. An action that waits for an answer has not happened yet."""
        seat, unfinished = self.seat, self.seat.document.unfinished
        if unfinished and seat.past is None and seat.play.scene_id in unfinished[0].scenes:
            return Play(seat.play.ruleset, unfinished[0], seat.play.scene_id)
        return seat.play

    def _what_matters(self) -> object:
        play = self._now()
        return play.scene, list(play.present()), play.campaign.library, play.campaign.house_rules

    @property
    def stale(self) -> bool:
        return self.table is not None and self._basis != self._what_matters()

    def _on_change(self) -> None:
        if self.table is None or self.seat.for_players:
            return
        if self.table.scene_id != self.seat.play.scene_id:
            self.cancel()
            self.table, self.tally, self.proposal, self.problem = None, None, None, ""
        elif self.stale:
            self.proposal = None
            if self.job and self.job.target is not None:
                self.cancel()
        self.changed.emit()

    def start(self) -> None:
        self._begin(self.runs, None)

    def balance(self, target: float) -> None:
        from vtt.analysis.balance import TRIAL_RUNS

        self._begin(TRIAL_RUNS, target)

    def _begin(self, runs: int, target: float | None) -> None:
        from vtt.analysis.forecast import starting_table
        from vtt.analysis.workers import Workers, usual_jobs

        if self.seat.for_players:
            return
        self.cancel()
        if target is None or self.stale:
            self.tally = None
        self.proposal, self.problem, self._basis = None, "", self._what_matters()
        try:
            self.table = starting_table(self._now())
        except UserError as error:
            self.table, self.tally, self.problem = self._now(), None, str(error)
            self.seat.say(self.problem)
        else:
            self._workers = self._workers or Workers(usual_jobs(), polite=True)
            self.job = self._last = _Job(self.table, runs, target, self._last)
            threading.Thread(target=self.job.run, args=(self._workers,), name="forecast", daemon=True).start()
            self._idle.stop()
            self._poll.start()
        self.changed.emit()

    def _look(self) -> None:
        job = self.job
        assert job is not None
        ended = job.ended.is_set()
        if job.target is None:
            self.tally = job.tally
        if ended:
            self.proposal = job.proposal
            if job.error:
                self.problem = str(job.error) if isinstance(job.error, UserError) else "The forecast failed."
            self._rest()
        self.changed.emit()
        if ended and job.error and not isinstance(job.error, UserError):
            raise job.error

    def _rest(self) -> None:
        self.job = None
        self._poll.stop()
        self._idle.start()

    def cancel(self) -> None:
        """Stop, and keep the estimate so far."""
        if self.job:
            self.job.cancelled.set()
            self._rest()
            self.changed.emit()

    def close(self) -> None:
        """End the processes."""
        self.cancel()
        self._idle.stop()
        if self._last:
            self._last.ended.wait()
        if self._workers:
            self._workers.close()
        self._workers = self._last = None
