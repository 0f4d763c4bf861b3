"""The forecast of the scene in view. Processes play the fights, and a thread waits on them."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from vtt.engine import Play
from vtt.errors import Cancelled, UserError
from vtt.ui.background import Job, JobProgress
from vtt.ui.odds import playing_ahead
from vtt.ui.odds.playing_ahead import FightProcesses, is_fighting, table_of, what_matters
from vtt.ui.seat import QtSeat

if TYPE_CHECKING:
    from vtt.analysis.balance import Proposal
    from vtt.analysis.fight import FightTally
    from vtt.analysis.workers import Workers


class ForecastWork:
    """What the thread has found so far. It only ever replaces these values, so the window can read them freely."""

    def __init__(self, play: Play, runs: int, target: float | None) -> None:
        from vtt.analysis.forecast import starting_table

        self.play, self.table, self.runs, self.target = play.fork(), starting_table(play), runs, target
        self.tally: FightTally | None = None
        self.trials = 0

    def run(self, workers: "Workers", progress: JobProgress) -> "Proposal | None":
        from vtt.analysis.balance import balance

        def play_fights(table: Play) -> "FightTally":
            self.trials += 1
            for tally in workers.play(table, playing_ahead.SEED, self.runs, lambda: progress.cancelled):
                self.tally = tally
            if self.tally is None or progress.cancelled:
                raise Cancelled
            return self.tally

        if self.target is not None:
            return balance(self.play, self.target, play_fights)
        play_fights(self.table)
        return None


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
        self.work: ForecastWork | None = None
        self._job: Job[Proposal | None] | None = None
        self._basis: object = None
        self.processes = FightProcesses(seat, lambda: self.runs, self)
        seat.changed.connect(self._on_change)

    @property
    def stale(self) -> bool:
        return self.table is not None and self._basis != what_matters(table_of(self.seat))

    def _on_change(self) -> None:
        if self.table is None or self.seat.for_players:
            return
        if self.table.scene_id != self.seat.play.scene_id:
            self.cancel()
            self.table, self.tally, self.proposal, self.problem = None, None, None, ""
        elif self.stale:
            self.proposal = None
            # In a fight the table never lies still, so a forecast of how it stood is played to its end.
            if self.work and (self.work.target is not None or not is_fighting(table_of(self.seat))):
                self.cancel()
        self.changed.emit()

    def take_over(self, old: "Forecaster") -> None:
        self.runs, self.table, self.tally, self.proposal = old.runs, old.table, old.tally, old.proposal
        self._basis = old._basis
        self.changed.emit()

    def start(self) -> None:
        self._begin(self.runs, None)

    def balance(self, target: float) -> None:
        from vtt.analysis.balance import TRIAL_RUNS

        self._begin(TRIAL_RUNS, target)

    def _begin(self, runs: int, target: float | None) -> None:
        if self.seat.for_players:
            return
        self.cancel()
        if target is None or self.stale:
            self.tally = None
        self.proposal, self.problem, self._basis = None, "", what_matters(table_of(self.seat))
        try:
            self.work = ForecastWork(table_of(self.seat), runs, target)
        except UserError as error:
            self.table, self.tally, self.problem = table_of(self.seat), None, str(error)
            self.seat.say(self.problem)
        else:
            self.table, self._job = self.work.table, self.processes.lend(self.work.run)
            self._job.progressed.connect(self._show_progress)
            self._job.finished.connect(self._finish)
        self.changed.emit()

    def _show_progress(self) -> None:
        if self.work and self.work.target is None:
            self.tally = self.work.tally
        self.changed.emit()

    def _finish(self) -> None:
        assert self._job is not None and self.work is not None
        if self.work.target is None:
            self.tally = self.work.tally
        try:
            self.proposal = self._job.future.result()
            if self.proposal:
                self.processes.play_ahead(self.proposal.change.applied(self.work.play))
        except UserError as error:
            self.problem = str(error)
        except Exception:
            self.problem = "The forecast failed."
            raise
        finally:
            self.cancel()

    def cancel(self) -> None:
        """Stop, and keep the estimate so far."""
        if self._job:
            self._job.discard()
            self._job = self.work = None
            self.processes.take_back()
            self.changed.emit()

    def close(self) -> None:
        """End the processes."""
        self.cancel()
        self.processes.close()
