"""Drops on a view, from the panels and from other programs."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QImage,
)

from vtt.ui.map.core import captions
from vtt.ui.map.core.pane import Pane
from vtt.ui.map.input.drop_preview import DropPreview
from vtt.ui.map.input.panel_drag import Carried
from vtt.ui.seat import QtSeat
from vtt.words import one_line


class DropPane(Pane):
    files_dropped = Signal(list, object)
    """Paths, and the Pointer."""
    picture_dropped = Signal(QImage, object)

    def __init__(self, seat: QtSeat) -> None:
        super().__init__(seat)
        self.setAcceptDrops(True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        wanted = isinstance(data, Carried) or data.hasImage() or any(url.isLocalFile() for url in data.urls())
        if wanted and not self.seat.for_players:
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        data = event.mimeData()
        if isinstance(data, Carried):
            spot = self.pointer_at(event.position()).spot
            fits = spot is not None and data.command_at(spot) is not None
            text = spot and captions.joined(one_line(data.label), captions.spot_words(self.state.board, spot), by="\n")
            self.state.show(DropPreview(None, spot, text or "", "aim" if fits else "barred") if spot else None)
            event.setAccepted(fits)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.state.show(None)

    def dropEvent(self, event: QDropEvent) -> None:
        data, pointer = event.mimeData(), self.pointer_at(event.position())
        self.state.show(None)
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        if isinstance(data, Carried):
            if command := pointer.spot and data.command_at(pointer.spot):
                self.seat.do(command)
        elif paths:
            self.files_dropped.emit(paths, pointer)
        elif data.hasImage():
            self.picture_dropped.emit(QImage(data.imageData()), pointer)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
