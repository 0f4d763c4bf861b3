"""Files that the system hands to the running program: on a Mac, those double-clicked or dropped on the Dock."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from vtt.storage.campaign_file.database import SUFFIX


class SkyseaApplication(QApplication):
    def __init__(self, arguments: list[str]) -> None:
        self._waiting: list[Path] = []
        self._receive: Callable[[list[Path]], object] | None = None
        super().__init__(arguments)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._waiting.append(Path(event.file()))
            # Files that are dropped together come one by one.
            QTimer.singleShot(0, self._hand_over)
            return True
        return super().event(event)

    def first_campaign(self) -> Path | None:
        """The campaign that the program was started for, if the system has named one by now."""
        self.processEvents()
        path = next((each for each in self._waiting if each.suffix.lower() == SUFFIX), None)
        self._waiting = [each for each in self._waiting if each != path]
        return path

    def hand_files_to(self, receive: Callable[[list[Path]], object]) -> None:
        """Those that have waited for a window, and all that come later."""
        self._receive = receive
        QTimer.singleShot(0, self._hand_over)

    def _hand_over(self) -> None:
        if self._receive and self._waiting:
            paths, self._waiting = self._waiting, []
            self._receive(paths)
