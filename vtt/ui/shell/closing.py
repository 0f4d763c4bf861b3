"""How a window's parts hear that it is closing."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal


class Closing(QObject):
    happened = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.checks: list[Callable[[], bool]] = []
        """Each is asked before the campaign is closed, and may refuse."""

    def allowed(self) -> bool:
        return all(check() for check in self.checks)
