"""What becomes of files and pictures that are dropped or pasted on the map."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from vtt.errors import about
from vtt.seats.viewer import FOR_THE_GM
from vtt.storage import formats
from vtt.ui.files.importing import import_source
from vtt.ui.files.opening import open_file
from vtt.ui.pictures.actions import lay_backdrop, set_portrait
from vtt.ui.pictures.sources import Source
from vtt.ui.shell.window import MainWindow, manifest_of


def receive_from_system(paths: list[Path]) -> None:
    """What is handed to the program is taken as if it had been dropped on the map."""
    for window in MainWindow.shown[-1:]:
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.raise_()
        if dialog := QApplication.activeModalWidget():
            window.seat.say(f"Close “{dialog.windowTitle()}” first, then open {paths[0].name} again.")
        else:
            receive(window, [Source(path) for path in paths])


def receive(window: MainWindow, sources: list[Source], on: str | None = None) -> None:
    """One picture becomes a creature's portrait or the backdrop. Several, and maps and scenes, become new scenes."""
    seat = window.seat
    if seat.for_players:
        seat.say(FOR_THE_GM)
        return
    for source in sources:
        path = source.path
        if path and formats.format_of(path) is formats.CAMPAIGN:
            # The window is another one after this.
            open_file(window, path)
            return
        with seat.telling():
            with about(source.name):
                becomes = formats.becomes(path) if path else "scene"
            is_picture = path is None or formats.format_of(path) in formats.PICTURES
            if becomes == "foes" and (shown := manifest_of(seat.play.ruleset.id).foe_file):
                window.parts.call(shown, path=path)
            elif becomes == "notes":
                window.parts.call("journal.panel:Journal.import_notes", source=source)
            elif len(sources) > 1 or not is_picture:
                import_source(seat, window, source, becomes)
            elif on:
                set_portrait(seat, window, on, source)
            else:
                lay_backdrop(window.map_view, source)
