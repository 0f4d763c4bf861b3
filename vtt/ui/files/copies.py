"""Writing the open campaign somewhere else, or anew."""

from functools import partial
from pathlib import Path

from vtt.errors import Refused
from vtt.storage.campaign_file.database import SUFFIX
from vtt.storage.campaign_file.file_store import FileStore
from vtt.ui.background import wait_for
from vtt.ui.files.file_dialogs import SaveTarget, ask_target, path_for, size_text, usual_folder
from vtt.ui.files.opening import open_file
from vtt.ui.files.save_as import save_as
from vtt.ui.shell.window import MainWindow


def _ask(window: MainWindow, title: str, ending: str, suffix: str = SUFFIX) -> SaveTarget:
    document = window.document
    name = document.path.stem if document.path else document.campaign.name
    folder = usual_folder(None if document.save_error else document.path)
    target = ask_target(window, title, path_for(name[:40] + ending, folder, suffix))
    document.store.refuse_own_file(target.path)
    return target


def save_a_copy(window: MainWindow) -> None:
    store = window.document.store
    with window.seat.telling():
        path, replace = _ask(window, "Save a copy", " (copy)")
        wait_for(window, "Saving a copy…", lambda report: store.copy_to(path, replace=replace, report=report))
        window.seat.say(f"Saved a copy as {path}")


def save_for_players(window: MainWindow) -> None:
    from vtt.document.player_copy import players_store

    with window.seat.telling():
        path, replace = _ask(window, "Save a copy for players", " (players)")
        store = players_store(window.document)
        wait_for(window, "Saving a copy…", lambda report: store.copy_to(path, replace=replace, report=report))
        window.seat.say(f"Saved {path.name}: the party, this scene as they know it, and the shared notes.")


def export_json(window: MainWindow) -> None:
    from vtt.storage.formats.json_export import export

    with window.seat.telling():
        path, _ = _ask(window, "Export the campaign", "", ".json")
        wait_for(window, "Exporting…", partial(export, window.document.store, path))
        window.seat.say(f"Exported the whole campaign to {path}")


def export_log(window: MainWindow, last_evening: bool, players: bool) -> None:
    from vtt.document.campaign_log import log_markdown

    def content() -> bytes:
        return log_markdown(window.document, players=players, last_evening=last_evening).encode()

    name = f"{window.document.campaign.name[:40]} log{' for players' * players}"
    save_as(window, window.seat, "Export the log", name, ("Markdown", ".md"), content)


def save_elsewhere(window: MainWindow) -> None:
    """Write everything to another file, and go on playing there."""
    store = window.document.store
    with window.seat.telling():
        path, replace = _ask(window, "Save elsewhere, and go on there", " (copy)" if store.read_only else "")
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
