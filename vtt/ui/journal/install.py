"""The journal's panel, its search, and the notes in a creature's menu."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from vtt.engine.notes import heading_of
from vtt.ui.widgets import caption

if TYPE_CHECKING:
    from vtt.ui.journal.panel import Journal
    from vtt.ui.window import MainWindow


def install(window: "MainWindow") -> None:
    seat = window.seat

    def make() -> QWidget:
        from vtt.ui.journal.panel import Journal

        return Journal(window)

    def journal() -> "Journal":
        from vtt.ui.journal.panel import Journal

        panel = window.show_dock("journal")
        assert isinstance(panel, Journal)
        return panel

    def add_notes(menu: QMenu, who: str) -> None:
        pinned = [note for note in seat.play.campaign.notes.values() if note.creature == who]
        for note in pinned:
            menu.addAction(caption(f"Note: {heading_of(note)}"), lambda key=note.id: journal().open(key))
        if not seat.for_players:
            menu.addAction("Pin a new note", lambda: journal().add_note(who))

    window.add_dock("journal", "Journal", make, "right", gm_only=False, shortcut="Ctrl+J")
    window.add_action(
        "Edit", "Search the campaign", lambda: journal().begin_search(), QKeySequence.StandardKey.Find, False
    )
    window.add_action("Table", "New note", lambda: journal().add_note())
    window.add_action("Table", "New handout…", lambda: journal().add_handout())
    window.add_creature_menu(add_notes)
