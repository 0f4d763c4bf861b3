"""One screen for everyone: a key hides the GM's secrets, and holding another shows them for a moment."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut

from vtt.ui.shell.window import MainWindow

SWITCH, PEEK = "F4", Qt.Key.Key_F3


class SafeView(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.seat = window.seat
        self._peeking = False
        self.action = window.add_action("Table", "Table-safe view", self._switch, SWITCH, gm_only=False)
        self.action.setCheckable(True)
        self.action.setAutoRepeat(False)
        self.action.setToolTip(f"Hide the GM's secrets on this screen ({SWITCH}). Hold F3 to peek.")
        self.action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        self._peek = QShortcut(QKeySequence(PEEK), window)
        self._peek.activated.connect(self._begin_peek)
        self._peek.setAutoRepeat(False)
        self._peek.setEnabled(False)
        window.top_bar.add(self.action, "", "eye").setAccessibleName("Table-safe view")
        self.seat.mode_changed.connect(self._follow)

    def _follow(self) -> None:
        self.action.setChecked(self.seat.for_players or self._peeking)
        self._peek.setEnabled(self.seat.for_players)

    def _switch(self) -> None:
        self._watch_keys(False)
        self.seat.set_for_players(self.action.isChecked())
        self._follow()

    def _begin_peek(self) -> None:
        self._watch_keys(True)
        self.seat.set_for_players(False)

    def _watch_keys(self, peeking: bool) -> None:
        """Filter the application's events only during a peek: it slows every one of them."""
        app = QCoreApplication.instance()
        assert app is not None
        self._peeking = peeking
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
