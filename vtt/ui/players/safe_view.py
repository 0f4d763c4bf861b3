"""One screen for everyone: a key hides the GM's secrets, and holding another shows them for a moment."""

from contextlib import nullcontext

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QDialog, QWidget

from vtt.seats.gm_seat import GMSeat
from vtt.ui.bindings import PEEK, TABLE_SAFE
from vtt.ui.players import pin
from vtt.ui.players.cover import WindowCover
from vtt.ui.seat import QtSeat
from vtt.ui.shell.menus import Menus
from vtt.ui.shell.top_bar import TopBar
from vtt.ui.widgets.held_key import HeldKey
from vtt.ui.widgets.keys import key_name


class SafeView(QObject):
    def __init__(self, seat: QtSeat, gm: GMSeat, menus: Menus, top_bar: TopBar, window: QWidget) -> None:
        super().__init__(window)
        self.seat, self._gm, self._window = seat, gm, window
        self.action = menus.actions["table-safe"]
        self.action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        self.cover = WindowCover(window, self.action)
        self._peek = HeldKey(PEEK, window)
        self._peek.held.connect(self._on_peek)
        top_bar.add(self.action, "", "eye").setAccessibleName("Table-safe view")
        self.seat.mode_changed.connect(self._follow)
        if seat.for_players:
            pin.lock()
        self._follow()

    def _follow(self) -> None:
        self._peek.shortcut.setEnabled(self.seat.for_players)

    def switch(self) -> QDialog | None:
        """Returns the dialog that asks for the PIN, if one is needed."""
        self._peek.watch(False)
        if not (self.seat.for_players and pin.has_pin()):
            self._set(safe=not (self.seat.for_players or self.seat.screen.table_safe))
            return None
        from vtt.ui.players.pin_dialogs import AskForPin

        asking = self._window.findChild(AskForPin)
        if asking is None or asking.isHidden():
            asking = AskForPin(self._window)
            asking.accepted.connect(lambda: self._set(safe=False))
        return asking

    def _set(self, *, safe: bool) -> None:
        if safe:
            pin.lock()
        self._show_to(players=safe)
        self._gm.set_screen(table_safe=safe)

    def _show_to(self, *, players: bool) -> None:
        with self.cover.on_error() if players else nullcontext():
            self.seat.set_for_players(players)
        if not players:
            self.cover.lift()

    def _on_peek(self, peeking: bool) -> None:
        if peeking and pin.has_pin():
            self.seat.say(f"The table-safe view is locked. {key_name(TABLE_SAFE)} asks for the PIN.")
        else:
            self._show_to(players=not peeking)
