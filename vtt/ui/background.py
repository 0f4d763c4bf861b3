"""Slow work on a thread, with progress and cancel. Long sums in Python go to `idle_tasks` instead."""

from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QLabel, QProgressDialog, QWidget

from vtt.errors import Cancelled
from vtt.storage.error_log import log_if_unexpected

T = TypeVar("T")
Report = Callable[[int, int], None]
"""Hears how much of the work is done, out of how much. It raises Cancelled to stop the work."""

_SECONDS_WITHOUT_DIALOG = 0.15
_THREADS = ThreadPoolExecutor(max_workers=2, thread_name_prefix="work")


class JobProgress:
    """A job's `Report`: all that the thread shares with the window, so that it never touches a Qt object."""

    share = 0.0
    cancelled = False

    def __call__(self, done: int, total: int) -> None:
        if self.cancelled:
            raise Cancelled
        self.share = done / max(1, total)


class Job(QObject, Generic[T]):
    """Work on a thread. The job is cancelled when its parent goes."""

    progressed = Signal(float)
    finished = Signal()

    def __init__(
        self, work: Callable[[JobProgress], T], parent: QObject | None, threads: Executor = _THREADS, poll_ms: int = 30
    ) -> None:
        super().__init__(parent)
        progress = self._progress = JobProgress()
        self.future = threads.submit(work, progress)

        def log_unheard_error(future: Future[T]) -> None:
            if progress.cancelled and not future.cancelled():
                log_if_unexpected(future.exception())

        self.future.add_done_callback(log_unheard_error)
        self.destroyed.connect(lambda: setattr(progress, "cancelled", True))
        self._timer = QTimer(self, interval=poll_ms)
        self._timer.timeout.connect(self._poll)
        self._timer.start()

    def cancel(self) -> None:
        self._progress.cancelled = True
        self.future.cancel()
        self.stop_polling()

    def discard(self) -> None:
        """Cancel a job that nobody will ask about again."""
        self.cancel()
        self.deleteLater()

    def stop_polling(self) -> None:
        """For a job whose result has been taken without waiting for `finished`."""
        self._timer.stop()

    def _poll(self) -> None:
        if self.future.done():
            self._timer.stop()
            self.finished.emit()
        else:
            self.progressed.emit(self._progress.share)


def wait_for(parent: QWidget, doing: str, work: Callable[[Report], T], *, only_reads: bool = False) -> T:
    """The work's result, with the window alive meanwhile. Raises the work's errors, or Cancelled.

    After a cancel, work that writes is waited for, and counts if it got to its end.
    """
    job = Job(work, None)
    try:
        if not wait([job.future], _SECONDS_WITHOUT_DIALOG).done and not _show_progress(parent, doing, job):
            job.cancel()
            if only_reads or job.future.cancelled():
                raise Cancelled
        return job.future.result()
    finally:
        job.deleteLater()


def _show_progress(parent: QWidget, doing: str, job: Job[T]) -> bool:
    dialog = QProgressDialog("", "Cancel", 0, 0, parent, autoClose=False, autoReset=False)
    dialog.setLabel(QLabel(doing, textFormat=Qt.TextFormat.PlainText))
    dialog.setWindowTitle("Please wait")
    dialog.setWindowModality(Qt.WindowModality.WindowModal)

    def show(share: float) -> None:
        # Some formats give no progress; the bar then only shows that work goes on.
        dialog.setMaximum(100 if share else 0)
        dialog.setValue(int(share * 99))

    job.progressed.connect(show)
    job.finished.connect(dialog.accept)
    dialog.canceled.connect(dialog.reject)
    finished = dialog.exec() == QProgressDialog.DialogCode.Accepted
    dialog.deleteLater()
    return finished
