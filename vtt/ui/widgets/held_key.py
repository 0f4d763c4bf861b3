"""A key that does something for as long as it is held."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget


class HeldKey(QObject):
    held = Signal(bool)

    def __init__(self, key: Qt.Key, widget: QWidget) -> None:
        """It works anywhere in the widget's window."""
        super().__init__(widget)
        self._key, self.shortcut = key, QShortcut(QKeySequence(key), widget)
        self.shortcut.setAutoRepeat(False)
        self.shortcut.activated.connect(self._press)

    def _press(self) -> None:
        self.watch(True)
        self.held.emit(True)

    def watch(self, watching: bool) -> None:
        """Filter the application's events only while the key is down: it slows every one of them."""
        app = QCoreApplication.instance()
        assert app is not None
        if watching:
            app.installEventFilter(self)
        else:
            app.removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        released = (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyRelease
            and event.key() == self._key
            and not event.isAutoRepeat()
        )
        # A release that happens in another program never arrives.
        if released or event.type() == QEvent.Type.ApplicationDeactivate:
            self.watch(False)
            self.held.emit(False)
        return False
