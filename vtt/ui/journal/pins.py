"""The ways into the journal: pins on the map, a creature's menu, and a button."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from vtt.engine.commands.journal import heading_of
from vtt.mapping.selection import Selection
from vtt.model import Note
from vtt.notes.links import Linked, LinkIndex
from vtt.ui.map.core.state import MapState
from vtt.ui.panels.creature_menu import NOTES
from vtt.ui.seat import QtSeat
from vtt.ui.shell.docks import Docks
from vtt.ui.shell.parts import Parts
from vtt.ui.shell.top_bar import TopBar
from vtt.ui.widgets import button, caption
from vtt.ui.widgets.keys import key_name
from vtt.ui.widgets.popups import submenu


class NotePins(QObject):
    def __init__(self, seat: QtSeat, top_bar: TopBar, docks: Docks, parts: Parts) -> None:
        super().__init__(seat)
        self.seat, self._parts = seat, parts
        self._pinned: dict[str, Note] = {}
        about = f"Journal and search ({key_name('Ctrl+J')})"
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

    def _list(self, menu: QMenu, pinned: Callable[[Note], bool], linked: Callable[[Linked], bool]) -> None:
        """The notes that are pinned to something, and then those that link to it."""
        campaign = self.seat.play.campaign
        for note in filter(pinned, campaign.notes.values()):
            menu.addAction(caption(f"Note: {heading_of(note)}"), partial(self._open, note.id))
        if others := [note for note in LinkIndex(campaign).leading_to(linked) if not pinned(note)]:
            under = menu.addMenu("Linked from")
            for note in others:
                under.addAction(caption(heading_of(note)[:80]), partial(self._open, note.id))

    def add_for_ground(self, menu: QMenu, what: Selection) -> None:
        here = {(self.seat.play.scene_id, span) for span in what.spans}
        self._list(menu, lambda note: (note.scene, note.span) in here, lambda each: (each.scene, each.id) in here)

    def add_entries(self, menu: QMenu, who: str) -> None:
        menu = submenu(menu, NOTES)
        self._list(menu, lambda note: note.creature == who, lambda each: (each.kind, each.id) == ("creature", who))
        if not self.seat.for_players:
            menu.addAction("Pin a new note", lambda: self._parts.call("journal.panel:Journal.add_note", creature=who))
