"""Long sums done a little at a time between frames, and remembered until the table changes."""

import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from PySide6.QtCore import QObject, QTimer, Signal

from vtt.engine.advice import Calculation
from vtt.errors import UserError

T = TypeVar("T")

_SLICE_SECONDS = 0.005
_FIRST_SECONDS = 0.02
"""Work that is done so soon is painted together with the change that asked for it, which saves a frame."""
_TELL_SECONDS = 0.1


class IdleTasks(QObject):
    """A thread would only fight the window for the interpreter, so tasks share its event loop instead."""

    done = Signal()
    """Some task that was asked for earlier has its result."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._results: dict[Hashable, Any] = {}
        self._waiting: dict[Hashable, Calculation[Any]] = {}
        self._untold_since: float | None = None
        self._timer = QTimer(self, interval=1)
        self._timer.timeout.connect(self._work)

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def result(self, key: Hashable, begin: Callable[[], Calculation[T]]) -> T | None:
        """A task's result; None until it is known, and for a task that the rules refuse."""
        if key not in self._results:
            self._waiting[key] = self._waiting.pop(key) if key in self._waiting else begin()
            if not self._timer.isActive():
                # Qt delivers this before it paints.
                QTimer.singleShot(0, self, lambda: self._work(_FIRST_SECONDS))
            self._timer.start()
        return cast("T | None", self._results.get(key))

    def forget(self) -> None:
        self._results.clear()
        self._waiting.clear()

    def _work(self, seconds: float = _SLICE_SECONDS) -> None:
        until = time.perf_counter() + seconds
        while self._waiting and time.perf_counter() < until:
            self._step(next(reversed(self._waiting)), until)
        if not self._waiting:
            self._timer.stop()
        if self._untold_since is not None and (not self._waiting or until - self._untold_since > _TELL_SECONDS):
            self._untold_since = None
            self.done.emit()

    def _step(self, key: Hashable, until: float) -> None:
        """Work on a task for the rest of the slice. One that is not done then goes to the back."""
        task = self._waiting.pop(key)
        # A fault in a rule is reported once, and not at every repaint.
        self._results[key] = None
        try:
            next(task)
            while time.perf_counter() < until:
                next(task)
        except StopIteration as end:
            self._results[key] = end.value
            self._untold_since = self._untold_since or until
        except UserError:
            pass
        else:
            del self._results[key]
            self._waiting = {key: task, **self._waiting}
