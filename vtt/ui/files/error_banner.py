"""Unexpected errors: each is written to the log and told in a banner, and play goes on."""

import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import TracebackType

from PySide6.QtCore import QCoreApplication, QObject, Qt, Signal

from vtt.errors import UserError
from vtt.storage import error_log
from vtt.ui.shell.window import MainWindow

_AGAIN = 3.0
"""Seconds within which the same error is not told again: one in painting comes with every frame."""


class _Reporter(QObject):
    """Reports errors through a queue, because one may come from another thread or from the middle of a paint."""

    happened = Signal(BaseException, str)

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window = window
        self.happened.connect(self._tell, Qt.ConnectionType.QueuedConnection)
        window.seat.mode_changed.connect(self._hide_from_players)

    def _hide_from_players(self) -> None:
        if self.window.seat.for_players:
            self.window.banners.take("error")

    def _tell(self, error: BaseException, message: str) -> None:
        window = self.window
        if window.seat.for_players:
            # The error's own words may name a secret.
            window.seat.say("Something went wrong. Play can go on; the GM finds the details under Help.")
        elif isinstance(error, UserError):
            window.seat.say(message)
        else:
            log = "Show the log", partial(show_log, window)
            window.banners.put("error", f"Play can go on. {message}", [log], dismiss="Dismiss")


class _Hook:
    def __init__(self, earlier: Callable[..., object]) -> None:
        self.teller: _Reporter | None = None
        self._earlier = earlier
        self._last: dict[str, float] = {}

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if self._earlier is not sys.__excepthook__:
            self._earlier(kind, error, trace)
        if isinstance(error, KeyboardInterrupt):
            QCoreApplication.quit()
            return
        where, now = "".join(traceback.format_tb(trace)[-1:]), time.monotonic()
        seen, self._last[where] = self._last.get(where, now - _AGAIN), now
        if isinstance(error, UserError):
            message = str(error)
        elif now - seen >= _AGAIN:
            message = error_log.explanation(error)
        else:
            return
        # The window may have closed.
        with suppress(RuntimeError):
            if self.teller:
                self.teller.happened.emit(error.with_traceback(None), message)


def watch(window: MainWindow) -> None:
    """From now on, errors that nothing caught are told in this window."""
    hook = sys.excepthook if isinstance(sys.excepthook, _Hook) else _Hook(sys.excepthook)
    hook.teller = _Reporter(window)
    sys.excepthook = hook
    if threading.excepthook is threading.__excepthook__:
        threading.excepthook = _from_thread


def _from_thread(args: threading.ExceptHookArgs) -> None:
    if args.exc_value is not None:
        sys.excepthook(args.exc_type, args.exc_value, args.exc_traceback)


def show_log(window: MainWindow) -> None:
    from vtt.ui.files.dialogs import ErrorLog

    ErrorLog(window).show()
