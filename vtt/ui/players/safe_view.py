"""One screen for everyone: a key hides the GM's secrets, and holding another shows them for a moment."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QWidget

from vtt.seats.gm_seat import GMSeat
from vtt.ui.seat import QtSeat
from vtt.ui.shell.menus import Menus
from vtt.ui.shell.top_bar import TopBar
from vtt.ui.widgets.held_key import HeldKey

PEEK = Qt.Key.Key_F3


class SafeView(QObject):
    def __init__(self, seat: QtSeat, gm: GMSeat, menus: Menus, top_bar: TopBar, window: QWidget) -> None:
        super().__init__(window)
        self.seat, self._gm = seat, gm
        self.action = menus.actions["table-safe"]
        self.action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        self._peek = HeldKey(PEEK, window)
        self._peek.held.connect(self._on_peek)
        top_bar.add(self.action, "", "eye").setAccessibleName("Table-safe view")
        self.seat.mode_changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self._peek.shortcut.setEnabled(self.seat.for_players)

    def switch(self) -> None:
        self._peek.watch(False)
        safe = not self.seat.screen.table_safe
        self.seat.set_for_players(safe)
        self._gm.set_screen(table_safe=safe)

    def _on_peek(self, peeking: bool) -> None:
        self.seat.set_for_players(not peeking)
