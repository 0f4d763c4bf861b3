"""A key that does something for as long as it is held."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QShortcut
from PySide6.QtWidgets import QWidget

from vtt.ui.widgets.keys import shortcuts


class HeldKey(QObject):
    held = Signal(bool)

    def __init__(self, keys: str, widget: QWidget) -> None:
        """It works anywhere in the widget's window."""
        super().__init__(widget)
        self.shortcut = QShortcut(widget)
        self.shortcut.setKeys(shortcuts(keys))
        # A Mac may not tell of a letter's release while ⌘ is down, so letting go of a modifier counts too.
        self._keys = {
            getattr(Qt.Key, f"Key_{name.replace('Ctrl', 'Control')}") for name in keys.replace("+", " ").split()
        }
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
            and event.key() in self._keys
            and not event.isAutoRepeat()
        )
        # A release that happens in another program never arrives.
        if released or event.type() == QEvent.Type.ApplicationDeactivate:
            self.watch(False)
            self.held.emit(False)
        return False
