"""Writing the open campaign somewhere else, or anew."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from vtt.errors import Refused
from vtt.storage import formats
from vtt.storage.campaign_file.file_store import FileStore
from vtt.ui.background import wait_for
from vtt.ui.files.file_dialogs import ask_target, size_text, usual_folder
from vtt.ui.files.opening import open_file
from vtt.ui.files.save_as import save_as
from vtt.ui.seat import QtSeat
from vtt.ui.shell.window import MainWindow


def _name(seat: QtSeat, ending: str = "") -> str:
    return (seat.path.stem if seat.path else seat.play.campaign.name)[:40] + ending


def save_a_copy(seat: QtSeat, window: QWidget) -> None:
    name, said = _name(seat, " (copy)"), "Saved a copy as {path}"
    save_as(window, seat, "Save a copy", name, formats.CAMPAIGN, seat.export().campaign, said)


def save_for_players(seat: QtSeat, window: QWidget) -> None:
    name, said = (
        _name(seat, " (players)"),
        "Saved {name}: the party, their scene as they know it, and the shared notes.",
    )
    save_as(window, seat, "Save a copy for players", name, formats.CAMPAIGN, seat.export(True).campaign, said)


def export_json(seat: QtSeat, window: QWidget) -> None:
    said = "Exported the whole campaign to {path}"
    save_as(window, seat, "Export the campaign", _name(seat), formats.EXPORT, seat.export().json, said)


def export_log(seat: QtSeat, window: QWidget, last_evening: bool, players: bool) -> None:
    name = f"{seat.play.campaign.name[:40]} log{' for players' * players}"
    content = partial(seat.export(players).log, last_evening=last_evening)
    save_as(window, seat, "Export the log", name, formats.MARKDOWN, content)


def save_elsewhere(window: MainWindow) -> None:
    """Write everything to another file, and go on playing there."""
    store = window.document.store
    with window.seat.telling():
        name = _name(window.seat, " (copy)" if store.read_only else "")
        folder = usual_folder(None if window.seat.save_error else store.path)
        path, replace = ask_target(window, "Save elsewhere, and go on there", name, folder)
        write = store.move_to if isinstance(store, FileStore) else store.copy_to
        wait_for(window, "Saving…", lambda report: write(path, replace=replace, report=report))
        if isinstance(store, FileStore):
            window.seat.say(f"The campaign is now saved in {path}")
        else:
            store.error = None
            open_file(window, path)


def compact(window: MainWindow) -> None:
    from vtt.ui.files.dialogs import Compact

    store = window.document.store
    with window.seat.telling():
        if not isinstance(store, FileStore) or store.read_only or store.error:
            raise Refused(store.read_only or store.error or "This campaign has no file.")
        position = store.contents.position
        dialog = Compact(window, position.last - position.horizon, _size(store.path))
        dialog.chosen.connect(partial(_compact, window, store))
        dialog.open()


def _compact(window: MainWindow, store: FileStore, keep: int) -> None:
    before = _size(store.path)
    with window.seat.telling():
        wait_for(window, "Compacting…", partial(store.compact, keep))
        window.document.refresh()
        window.seat.say(f"Compacted from {before} to {_size(store.path)}.")


def _size(path: Path) -> str:
    try:
        return size_text(path.stat().st_size)
    except OSError:
        return "an unknown size"
