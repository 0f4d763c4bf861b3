"""Noticing that a screen reader is at work."""

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QAccessible

from vtt.ui.shell.parts import Parts


class ReaderWatch(QObject):
    """A reader may start at any time, and PySide6 has no signal for that."""

    def __init__(self, parts: Parts, parent: QObject) -> None:
        super().__init__(parent)
        self._parts = parts
        self.timer = QTimer(self, interval=1000, timerType=Qt.TimerType.VeryCoarseTimer)
        self.timer.timeout.connect(self._check)
        self.timer.start()

    def _check(self) -> None:
        if QAccessible.isActive():
            self.timer.stop()
            self._parts.part("screen_reader.announcer:Announcer")
            self._parts.part("screen_reader.maps:ReadableMaps")
