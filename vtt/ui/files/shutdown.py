"""Losing nothing when the user logs out, or the system tells the program to end."""

import signal
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QSocketNotifier
from PySide6.QtWidgets import QApplication

from vtt.ui import drafts, theme
from vtt.ui.shell.window import MainWindow

_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGINT", "SIGHUP") if hasattr(signal, name)]


def save_now() -> None:
    """The windows stay open, since another program may yet stop the logout."""
    for window in MainWindow.shown:
        drafts.keep_all(window)
        window.document.store.secure()
    theme.save_settings()


@contextmanager
def saving_at_the_end(app: QApplication) -> Iterator[None]:
    """For running the application in. However that ends, its campaigns are saved and closed with no questions."""
    # Python would handle a signal in the middle of some change, and not at all while Qt is idle.
    heard, told = socket.socketpair()
    told.setblocking(False)
    notifier = QSocketNotifier(heard.fileno(), QSocketNotifier.Type.Read)

    def end() -> None:
        if set(heard.recv(64)).intersection(_SIGNALS):
            try:
                save_now()
            finally:
                app.exit()

    notifier.activated.connect(end)
    app.commitDataRequest.connect(save_now)
    wakeup = signal.set_wakeup_fd(told.fileno())
    handlers = {
        number: signal.signal(number, lambda *_: None)
        for number in _SIGNALS
        # Such as SIGHUP under nohup.
        if signal.getsignal(number) is not signal.SIG_IGN
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        signal.set_wakeup_fd(wakeup)
        app.commitDataRequest.disconnect(save_now)
        notifier.setEnabled(False)
        heard.close()
        told.close()
        for window in list(MainWindow.shown):
            window.closing.checks.clear()
            window.close()
        theme.save_settings()
