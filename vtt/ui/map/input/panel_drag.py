"""Carrying something from a panel onto the map."""

from collections.abc import Callable

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDrag, QPixmap
from PySide6.QtWidgets import QWidget

from vtt.engine import Command
from vtt.model import Spot

FORMAT = "application/x-skysea-carried"


class Carried(QMimeData):
    """A foe or a terrain piece on its way to the map, which highlights the spot and runs the command."""

    def __init__(self, label: str, command_at: Callable[[Spot], Command | None]) -> None:
        """`command_at` gives None for a spot where it can't go."""
        super().__init__()
        self.label = label
        self.command_at = command_at
        self.setData(FORMAT, label.encode())

    def carry(self, source: QWidget, picture: QPixmap | None = None) -> None:
        """Start the drag, and return when it is over."""
        drag = QDrag(source)
        drag.setMimeData(self)
        if picture is not None:
            drag.setPixmap(picture)
        drag.exec(Qt.DropAction.CopyAction)
