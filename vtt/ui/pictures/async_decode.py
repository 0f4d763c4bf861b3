"""Decoding a stored picture without holding the window up."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtGui import QImage

from vtt.errors import BadInput
from vtt.ui.background import Job, Watch
from vtt.ui.pictures.decoding import decode

_LARGE = 8 * 2**20


def decode_later(data: bytes, longest: int | None, parent: QObject, done: Callable[[QImage | None], object]) -> None:
    """Decode in the background, then call `done` on the UI thread, with None for a damaged picture."""

    def work(watch: Watch) -> QImage | None:
        try:
            # Watching makes the reader wait its turn at every few kilobytes, which only a large file is worth.
            return decode(data, longest, watch if len(data) > _LARGE else None)
        except BadInput:
            return None

    job = Job(work, parent)
    job.finished.connect(lambda: done(job.future.result()))
    job.finished.connect(job.deleteLater)
