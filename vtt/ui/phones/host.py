"""The server and its table, joined to Qt's event loop. It outlives a window that is made anew."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from typing import ParamSpec, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QProgressDialog

from vtt.model import Point
from vtt.phones.address import Address, bound
from vtt.phones.server import PhoneServer
from vtt.phones.table import PhoneTable
from vtt.seats import Seat
from vtt.ui.phones.pictures import PhonePictures

P = ParamSpec("P")
T = TypeVar("T")
_AFTER_A_CLICK_MS = 40
"""Long enough for the window to paint the GM's own result first."""


class _Mailbox(QObject):
    posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.open = True
        self.posted.connect(self._run, Qt.ConnectionType.QueuedConnection)

    def _run(self, work: Callable[[], None]) -> None:
        if self.open and isinstance(QApplication.activeModalWidget(), QProgressDialog):
            # Another thread is copying or compacting the campaign.
            QTimer.singleShot(100, self, partial(self._run, work))
        elif self.open:
            work()


class WindowThread(Executor):
    """Runs, between the window's events, what another thread submits."""

    def __init__(self) -> None:
        self._mailbox = _Mailbox()

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future = Future[T]()

        def work() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(fn(*args, **kwargs))
                except Exception as error:
                    future.set_exception(error)

        self._mailbox.posted.emit(work)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._mailbox.open = False


class PhoneHost(QObject):
    changed = Signal()
    ping_heard = Signal(str, object, float)

    def __init__(self, gm: Seat) -> None:
        super().__init__()
        self.pictures = PhonePictures(gm.picture, self)
        self.table = PhoneTable(gm, self.pictures, self)
        self.server: PhoneServer | None = None
        self._window = WindowThread()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._refresh)
        self.pictures.tasks.done.connect(self._map_painted)

    @property
    def link(self) -> str:
        """The key is in the fragment, which a browser sends to no server and keeps out of referrers."""
        return f"http://{self.server.address}/#{self.table.keys.now.link}" if self.server else ""

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def listen(self, address: Address) -> None:
        """Raises Refused if the address can't be had."""
        self.stop()
        keys, listening = self.table.keys, bound(address, self.table.keys.now.port)
        self._window = WindowThread()
        self.server = PhoneServer(listening, address.host, self.table, self._window)
        try:
            keys.change(host=address.host, port=self.server.address.port)
        finally:
            self.changed.emit()

    def stop(self) -> None:
        if self.server:
            self._window.shutdown()
            self.server.stop()
            self.server = None
            self._timer.stop()
            self.pictures.tasks.forget()
            self.table.close()
            self.changed.emit()

    def _refresh(self) -> None:
        # Set first, so that a fault on one phone's page doesn't stop the others'.
        self._timer.start(1)
        if not self.table.refresh_one():
            self._timer.stop()

    def _map_painted(self) -> None:
        self.table.map_painted()

    # What the table tells

    def news(self) -> None:
        self.changed.emit()

    def outdated(self) -> None:
        if not self._timer.isActive():
            self._timer.start(_AFTER_A_CLICK_MS)

    def pinged(self, scene: str, point: Point, elevation: float) -> None:
        self.ping_heard.emit(scene, point, elevation)
        self.table.ping(scene, point, elevation)
