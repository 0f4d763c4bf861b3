"""The processes that play the window's fights, and the fights that they play before anyone asks."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, QTimer

from vtt.engine import Play
from vtt.errors import UserError
from vtt.ui.background import Job, JobProgress
from vtt.ui.seat import QtSeat
from vtt.words import unnumbered

if TYPE_CHECKING:
    from vtt.analysis.workers import Workers

T = TypeVar("T")
SEED = 1
"""The seed is always the same, so that a change in the figures comes from a change on the table."""
MARGIN = 0.05
"""The margin that a forecast is to have as soon as it is asked for."""
WARM_AFTER_MS: int | None = 1_000
"""How long a table with a fight on it lies still before its forecast is played ahead; None for never."""
_AGAIN_AFTER_MS = 100
"""The same between fights, for a GM who has lately asked for a forecast, and is likely to ask again."""
_IDLE_MS = 600_000
_MOST_CREATURES = 30
"""With more, a few fights would take all the time that there is, and teach the processes little."""


def table_of(seat: QtSeat) -> Play:
    """The table in view. An action that waits for an answer has not happened yet."""
    unfinished = seat.unfinished
    if unfinished and seat.past is None and seat.play.scene_id in unfinished[0].scenes:
        return Play(seat.play.ruleset, unfinished[0], seat.play.scene_id)
    return seat.play


def what_matters(play: Play) -> object:
    """The parts of a table whose change puts its forecast out of date."""
    campaign = play.campaign
    realm = campaign.people, campaign.communities, campaign.vessels, campaign.buildings, campaign.clocks
    return play.scene, list(play.present()), campaign.library, campaign.house_rules, realm


def is_fighting(play: Play) -> bool:
    return play.ruleset.effects.round_number(play) > 0


def _line_up(play: Play) -> object:
    return play.scene_id, {unnumbered(each.name) for each in play.present() if each.sheet}


class FightProcesses(QObject):
    def __init__(self, seat: QtSeat, runs: Callable[[], int], parent: QObject) -> None:
        """`runs` gives the number of fights that a forecast would have."""
        super().__init__(parent)
        self._seat, self._runs = seat, runs
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="forecast")
        """One thread, so that a cancelled forecast has let go of the processes before the next begins."""
        self._workers: Workers | None = None
        self._lent = False
        self._warming: Job[None] | None = None
        self._warm_for: object = None
        self._played_ahead: object = None
        self._idle = QTimer(self, interval=_IDLE_MS, singleShot=True)
        self._idle.timeout.connect(self.close)
        self._lately = QTimer(self, interval=_IDLE_MS, singleShot=True)
        self._still = QTimer(self, singleShot=True)
        self._still.timeout.connect(self.warm)
        seat.changed.connect(self._wait_for_stillness)
        seat.mode_changed.connect(self._wait_for_stillness)
        self._wait_for_stillness()

    def lend(self, work: Callable[["Workers", JobProgress], T]) -> Job[T]:
        """Start work that the GM has asked for, on the table in view. Nothing is played ahead until `take_back`."""
        self._stop_warming()
        self._note(table_of(self._seat))
        self._lent = True
        self._idle.stop()
        self._lately.start()
        return Job(partial(work, self._started()), self, self._thread, poll_ms=150)

    def take_back(self) -> None:
        self._lent = False
        self._idle.start()
        self._wait_for_stillness()

    def _started(self) -> "Workers":
        from vtt.analysis.workers import Workers, usual_jobs

        self._workers = self._workers or Workers(usual_jobs(), low_priority=True)
        return self._workers

    def _note(self, play: Play) -> None:
        self._warm_for, self._played_ahead = _line_up(play), what_matters(play)

    def _wait_for_stillness(self) -> None:
        if WARM_AFTER_MS is not None:
            soon = self._lately.isActive() and not is_fighting(table_of(self._seat))
            self._still.start(min(WARM_AFTER_MS, _AGAIN_AFTER_MS) if soon else WARM_AFTER_MS)
        if self._idle.isActive():
            self._idle.start()

    def warm(self) -> None:
        """Play the table ahead if it has changed; but in a fight that nobody has asked about, once for a line-up."""
        play = table_of(self._seat)
        known = self._warm_for == _line_up(play)
        done = known if is_fighting(play) and not self._lately.isActive() else self._played_ahead == what_matters(play)
        # A new line-up gets all the time that there is, since its scores take some hundreds of fights to learn.
        if not (done or self._lent or self._seat.for_players) and self.play_ahead(play, MARGIN if known else 0):
            self._note(play)

    def play_ahead(self, play: Play, within: float = MARGIN) -> bool:
        """False when the table has no fight, or too large a one."""
        if sum(each.sheet is not None for each in play.present()) > _MOST_CREATURES:
            return False
        from vtt.analysis.forecast import starting_table

        try:
            table = starting_table(play)
        except UserError:
            return False
        workers, runs = self._started(), self._runs()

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

    def close(self) -> None:
        """End the processes. Work that they were lent for must have been cancelled."""
        self._stop_warming()
        self._idle.stop()
        self._still.stop()
        self._warm_for = self._played_ahead = None
        if self._workers:
            self._workers.patient = False
            self._thread.submit(self._workers.close).result()
        self._workers = None
