"""The ways into the journal: pins on the map, a creature's menu, and a button."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from vtt.engine.commands.journal import heading_of
from vtt.model import Note
from vtt.ui.map.core.state import MapState
from vtt.ui.seat import QtSeat
from vtt.ui.shell.docks import Docks
from vtt.ui.shell.parts import Parts
from vtt.ui.shell.top_bar import TopBar
from vtt.ui.widgets import button, caption


class NotePins(QObject):
    def __init__(self, seat: QtSeat, top_bar: TopBar, docks: Docks, parts: Parts) -> None:
        super().__init__(seat)
        self.seat, self._parts = seat, parts
        self._pinned: dict[str, Note] = {}
        about = "Journal and search (Ctrl+J)"
        top_bar.add_widget(button("", partial(docks.show, "journal"), icon="journal", about=about))
        MapState.of(seat).note_clicked.connect(self._open)
        seat.changed.connect(self._show_pins)
        self._show_pins()

    def _open(self, note: str) -> None:
        self._parts.call("journal.panel:Journal.bring_up", note=note)

    def _show_pins(self) -> None:
        if (notes := self.seat.play.campaign.notes) != self._pinned:
            self._pinned = notes
            MapState.of(self.seat).set_notes(notes.values())

    def add_entries(self, menu: QMenu, who: str) -> None:
        for note in self.seat.play.campaign.notes.values():
            if note.creature == who:
                menu.addAction(caption(f"Note: {heading_of(note)}"), partial(self._open, note.id))
        if not self.seat.for_players:
            menu.addAction("Pin a new note", lambda: self._parts.call("journal.panel:Journal.add_note", creature=who))
