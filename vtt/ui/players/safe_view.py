"""One screen for everyone: a key hides the GM's secrets, and holding another shows them for a moment."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from vtt.seats.gm_seat import GMSeat
from vtt.ui.seat import QtSeat
from vtt.ui.shell.menus import Menus
from vtt.ui.shell.top_bar import TopBar

PEEK = Qt.Key.Key_F3


class SafeView(QObject):
    def __init__(self, seat: QtSeat, gm: GMSeat, menus: Menus, top_bar: TopBar, window: QWidget) -> None:
        super().__init__(window)
        self.seat, self._gm = seat, gm
        self.action = menus.actions["table-safe"]
        self.action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        self._peek = QShortcut(QKeySequence(PEEK), window)
        self._peek.activated.connect(self._begin_peek)
        self._peek.setAutoRepeat(False)
        top_bar.add(self.action, "", "eye").setAccessibleName("Table-safe view")
        self.seat.mode_changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self._peek.setEnabled(self.seat.for_players)

    def switch(self) -> None:
        self._watch_keys(False)
        safe = not self.seat.screen.table_safe
        self.seat.set_for_players(safe)
        self._gm.set_screen(table_safe=safe)

    def _begin_peek(self) -> None:
        self._watch_keys(True)
        self.seat.set_for_players(False)

    def _watch_keys(self, peeking: bool) -> None:
        """Filter the application's events only during a peek: it slows every one of them."""
        app = QCoreApplication.instance()
        assert app is not None
        if peeking:
            app.installEventFilter(self)
        else:
            app.removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        released = (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyRelease
            and event.key() == PEEK
            and not event.isAutoRepeat()
        )
        # A release that happens in another program never arrives.
        if released or event.type() == QEvent.Type.ApplicationDeactivate:
            self._watch_keys(False)
            self.seat.set_for_players(True)
        return False
