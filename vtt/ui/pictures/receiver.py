"""Drops on the map, and pastes there while the clipboard holds a picture."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QGuiApplication, QImage, QKeyEvent, QKeySequence

from vtt.ui.map import MapView, SideView
from vtt.ui.map.input.tool import Pointer
from vtt.ui.shell.parts import Parts

_RECEIVE = "files.drops:receive"


class Receiver(QObject):
    def __init__(self, map_view: MapView, side_view: SideView, parts: Parts) -> None:
        super().__init__(map_view)
        self.seat, self._parts = map_view.seat, parts
        map_view.installEventFilter(self)
        for view in (map_view, side_view):
            view.files_dropped.connect(self._dropped)
            view.picture_dropped.connect(self._dropped)

    def _dropped(self, what: list[Path] | QImage, pointer: Pointer) -> None:
        from vtt.ui.pictures.sources import Source

        sources, on = [Source(each) for each in (what if isinstance(what, list) else [what])], pointer.creature
        # The program that the drag came from waits until the drop returns.
        QTimer.singleShot(0, self, lambda: self._parts.call(_RECEIVE, sources=sources, on=on))

    def paste(self) -> None:
        from vtt.ui.pictures.sources import sources_in

        if sources := sources_in(QGuiApplication.clipboard().mimeData()):
            self._parts.call(_RECEIVE, sources=sources)
        else:
            self.seat.say("The clipboard holds no picture.")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste)):
            return False
        from vtt.ui.pictures.sources import has_source

        if not has_source(QGuiApplication.clipboard().mimeData()):
            return False
        if event.type() == QEvent.Type.KeyPress:
            self.paste()
        event.accept()
        return True
