"""The foes' round is played on a thread, so that the window goes on answering."""

from concurrent.futures import wait

from PySide6.QtCore import QObject, Signal

from vtt.errors import Refused
from vtt.seats.gm_seat import GMSeat, SlowPlay
from vtt.ui.background import Job
from vtt.ui.seat import QtSeat
from vtt.ui.shell.closing import Closing

THINKING = "The foes are thinking."
AT_ONCE_SECONDS: float | None = 0.01
"""A round that is over so soon is shown with the click that asked for it. With None, every round is."""


class FoesThinking(QObject):
    changed = Signal()
    ended = Signal()
    """The thinking has come to its end, with no error and without being stopped."""

    def __init__(self, seat: QtSeat, gm: GMSeat, closing: Closing, parent: QObject) -> None:
        super().__init__(parent)
        self._seat, self._gm = seat, gm
        self._job: Job[None] | None = None
        gm.thinker = self._begin
        closing.happened.connect(self._close)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def _begin(self, slow: SlowPlay) -> None:
        if self._job:
            raise Refused(THINKING)
        job = self._job = Job(slow.work_out, self, poll_ms=10)
        if wait([job.future], AT_ONCE_SECONDS).done:
            self._make(job, slow)
        else:
            job.finished.connect(lambda: self._make_late(job, slow))
            self.changed.emit()

    def _make(self, job: Job[None], slow: SlowPlay) -> None:
        self._job = None
        job.stop_polling()
        job.deleteLater()
        job.future.result()
        slow.make()

    def _make_late(self, job: Job[None], slow: SlowPlay) -> None:
        try:
            with self._seat.telling():
                self._make(job, slow)
        finally:
            self.changed.emit()
        if job.future.exception() is None:
            self.ended.emit()

    def stop(self) -> None:
        """Leave the table as it was."""
        if self._job:
            self._job.discard()
            self._job = None
            self.changed.emit()

    def _close(self) -> None:
        self.stop()
        # A window that takes this one's place may have put in its own already.
        if self._gm.thinker == self._begin:
            self._gm.thinker = None
