"""The journal's panel, its search, and the notes in a creature's menu."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from vtt.engine.commands.journal import heading_of
from vtt.model import Note
from vtt.ui.map.core.state import MapState
from vtt.ui.widgets import button, caption

if TYPE_CHECKING:
    from vtt.ui.journal.panel import Journal
    from vtt.ui.shell.window import MainWindow


def install(window: "MainWindow") -> None:
    seat = window.seat
    pinned: dict[str, Note] = {}

    def make() -> QWidget:
        from vtt.ui.journal.panel import Journal

        return Journal(window)

    def journal() -> "Journal":
        from vtt.ui.journal.panel import Journal

        panel = window.show_dock("journal")
        assert isinstance(panel, Journal)
        return panel

    def open_note(note: str) -> None:
        journal().open(note)

    def show_pins() -> None:
        nonlocal pinned
        if (notes := seat.play.campaign.notes) != pinned:
            pinned = notes
            MapState.of(seat).set_notes(notes.values())

    def add_notes(menu: QMenu, who: str) -> None:
        for note in seat.play.campaign.notes.values():
            if note.creature == who:
                menu.addAction(caption(f"Note: {heading_of(note)}"), partial(open_note, note.id))
        if not seat.for_players:
            menu.addAction("Pin a new note", lambda: journal().add_note(who))

    window.add_dock("journal", "Journal", make, "right", gm_only=False, shortcut="Ctrl+J")
    window.add_action(
        "Edit", "Search the campaign", lambda: journal().begin_search(), QKeySequence.StandardKey.Find, False
    )
    window.add_action("Table", "New note", lambda: journal().add_note())
    window.add_action("Table", "New handout…", lambda: journal().add_handout())
    window.add_creature_menu(add_notes)
    window.top_bar.add_widget(button("", journal, icon="journal", about="Journal and search (Ctrl+J)"))
    MapState.of(seat).note_clicked.connect(open_note)
    seat.changed.connect(show_pins)
    show_pins()
