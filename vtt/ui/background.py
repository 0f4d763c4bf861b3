"""Slow work off the UI thread, with progress and cancel."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QLabel, QProgressDialog, QWidget

T = TypeVar("T")
Watch = Callable[[float], bool]
"""Told how much is done, from 0 to 1. Returning False stops the work."""

_PATIENCE = 0.15
"""Seconds of work that need no dialog."""
_POLL_MS = 30
_workers = ThreadPoolExecutor(max_workers=2, thread_name_prefix="work")


class _Progress:
    """All that the worker shares with the window, so that it never touches a Qt object that may be gone."""

    share = 0.0
    wanted = True

    def watch(self, share: float) -> bool:
        self.share = share
        return self.wanted

    def cancel(self) -> None:
        self.wanted = False


class Job(QObject, Generic[T]):
    """Work in the background. It is cancelled when its parent goes."""

    progressed = Signal(float)
    finished = Signal()

    def __init__(self, work: Callable[[Watch], T], parent: QObject | None) -> None:
        super().__init__(parent)
        progress = self._progress = _Progress()
        self.future = _workers.submit(work, progress.watch)
        self.destroyed.connect(lambda: progress.cancel())
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self._timer.start()

    def cancel(self) -> None:
        self._progress.cancel()
        self.future.cancel()
        self._timer.stop()

    def _poll(self) -> None:
        if self.future.done():
            self._timer.stop()
            self.finished.emit()
        else:
            self.progressed.emit(self._progress.share)


def wait_for(parent: QWidget, doing: str, work: Callable[[Watch], T]) -> T | None:
    """The work's result, or None if the user cancels. Its errors are raised here, and the window stays alive."""
    job = Job(work, None)
    try:
        if not wait([job.future], _PATIENCE).done and not _show_progress(parent, doing, job):
            return None
        return job.future.result()
    finally:
        job.cancel()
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
