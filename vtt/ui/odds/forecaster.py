"""The forecast of the scene in view. Processes play the fights, and a thread waits on them."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from vtt.engine import Play
from vtt.errors import Cancelled, UserError
from vtt.ui.background import Job, JobProgress
from vtt.ui.seat import QtSeat
from vtt.words import unnumbered

if TYPE_CHECKING:
    from vtt.analysis.balance import Proposal
    from vtt.analysis.fight import FightTally
    from vtt.analysis.workers import Workers

SEED = 1
"""The seed is always the same, so that a change in the figures comes from a change on the table."""
AHEAD_MARGIN = 0.05
"""The margin that a forecast is to have as soon as it is asked for."""
_IDLE_MS = 600_000
WARM_AFTER_MS: int | None = 1_000
"""How long a table with a fight on it lies still before its forecast is played ahead; None for never."""
_AGAIN_AFTER_MS = 100
"""The same between fights, for a GM who has lately asked for a forecast, and is likely to ask again."""
_MOST_WARMED = 30
"""Creatures. With more, a few fights would take every core from the window, and teach the processes little."""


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
            for tally in workers.play(table, SEED, self.runs, lambda: progress.cancelled):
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
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="forecast")
        """One thread, so that a cancelled forecast has let go of the processes before the next begins."""
        self._workers: Workers | None = None
        self._basis: object = None
        self._idle = QTimer(self, interval=_IDLE_MS, singleShot=True)
        self._idle.timeout.connect(self.close)
        self._lately = QTimer(self, interval=_IDLE_MS, singleShot=True)
        self._warming: Job[None] | None = None
        self._warm_for: object = None
        self._played_ahead: object = None
        self._still = QTimer(self, singleShot=True)
        self._still.timeout.connect(self.warm)
        seat.changed.connect(self._on_change)
        seat.mode_changed.connect(self._wait_for_stillness)
        self._wait_for_stillness()

    def _wait_for_stillness(self) -> None:
        if WARM_AFTER_MS is not None:
            soon = self._lately.isActive() and not self._fighting()
            self._still.start(min(WARM_AFTER_MS, _AGAIN_AFTER_MS) if soon else WARM_AFTER_MS)
        if self._idle.isActive():
            self._idle.start()

    def _fighting(self) -> bool:
        play = self._now()
        return play.ruleset.effects.round_number(play) > 0

    def _line_up(self) -> object:
        play = self._now()
        return play.scene_id, {unnumbered(each.name) for each in play.present() if each.sheet}

    def _started_workers(self) -> "Workers":
        from vtt.analysis.workers import Workers, usual_jobs

        self._workers = self._workers or Workers(usual_jobs(), low_priority=True)
        return self._workers

    def _worth_warming(self) -> bool:
        """After each change; but in a fight that nobody has asked about, only once for a line-up."""
        if self._fighting() and not self._lately.isActive():
            return self._warm_for != self._line_up()
        return self._played_ahead != self._what_matters()

    def warm(self) -> None:
        """Start the processes and play some fights, so that a forecast is quick when asked for."""
        if self.work or self.seat.for_players or not self._worth_warming():
            return
        # A new line-up gets all the time that there is, since its scores take some hundreds of fights to learn.
        if self._play_ahead(self._now(), AHEAD_MARGIN if self._warm_for == self._line_up() else 0):
            self._warm_for, self._played_ahead = self._line_up(), self._what_matters()

    def _play_ahead(self, play: Play, within: float) -> bool:
        """False when the table has no fight, or too large a one."""
        if sum(each.sheet is not None for each in play.present()) > _MOST_WARMED:
            return False
        from vtt.analysis.forecast import starting_table

        try:
            table = starting_table(play)
        except UserError:
            return False
        workers, runs = self._started_workers(), self.runs

        def play_fights(progress: JobProgress) -> None:
            workers.warm(table, SEED, runs, lambda: progress.cancelled, within=within)

        self._stop_warming()
        self._warming = Job(play_fights, self, self._thread)
        self._idle.start()
        return True

    def _stop_warming(self) -> None:
        if self._warming:
            self._warming.discard()
            self._warming = None

    def _now(self) -> Play:
        """The table in view. An action that waits for an answer has not happened yet."""
        seat, unfinished = self.seat, self.seat.unfinished
        if unfinished and seat.past is None and seat.play.scene_id in unfinished[0].scenes:
            return Play(seat.play.ruleset, unfinished[0], seat.play.scene_id)
        return seat.play

    def _what_matters(self) -> object:
        play = self._now()
        campaign = play.campaign
        return (
            play.scene,
            list(play.present()),
            campaign.library,
            campaign.house_rules,
            campaign.people,
            campaign.clocks,
        )

    @property
    def stale(self) -> bool:
        return self.table is not None and self._basis != self._what_matters()

    def _on_change(self) -> None:
        self._wait_for_stillness()
        if self.table is None or self.seat.for_players:
            return
        if self.table.scene_id != self.seat.play.scene_id:
            self.cancel()
            self.table, self.tally, self.proposal, self.problem = None, None, None, ""
        elif self.stale:
            self.proposal = None
            if self.work and self.work.target is not None:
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
        self._stop_warming()
        if target is None or self.stale:
            self.tally = None
        self.proposal, self.problem, self._basis = None, "", self._what_matters()
        try:
            self.work = ForecastWork(self._now(), runs, target)
        except UserError as error:
            self.table, self.tally, self.problem = self._now(), None, str(error)
            self.seat.say(self.problem)
        else:
            self.table, self._warm_for, self._played_ahead = self.work.table, self._line_up(), self._basis
            self._job = Job(partial(self.work.run, self._started_workers()), self, self._thread, poll_ms=150)
            self._job.progressed.connect(self._show_progress)
            self._job.finished.connect(self._finish)
            self._idle.stop()
            self._lately.start()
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
            if self.proposal and WARM_AFTER_MS is not None:
                self._play_ahead(self.proposal.change.applied(self.work.play), AHEAD_MARGIN)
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
            self._idle.start()
            self.changed.emit()

    def close(self) -> None:
        """End the processes."""
        self.cancel()
        self._stop_warming()
        self._idle.stop()
        self._still.stop()
        self._warm_for = self._played_ahead = None
        if self._workers:
            self._workers.patient = False
            self._thread.submit(self._workers.close).result()
        self._workers = None
