"""Asking where an export goes, and writing it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from vtt.seats.files import Content
from vtt.storage.disk import write_whole
from vtt.storage.formats import FileFormat
from vtt.ui import theme
from vtt.ui.background import wait_for
from vtt.ui.files.file_dialogs import ask_target, usual_folder
from vtt.ui.seat import QtSeat


def save_as(
    parent: QWidget,
    seat: QtSeat,
    title: str,
    name: str,
    kind: FileFormat,
    content: Callable[[], Content],
    said: str = "",
) -> bool:
    """Returns whether a file was written. What can be opened again goes beside the campaign, and has its own `said`."""
    settings = theme.settings()
    last = Path(str(settings.value("exports/folder", str(Path.home()))))
    with seat.telling():
        path, replace = ask_target(
            parent, title, name, usual_folder(None if seat.save_error else seat.path) if said else last, kind
        )
        seat.refuse_own_file(path)
        if isinstance(made := content(), bytes):
            write_whole(path, made)
        else:
            wait_for(parent, f"Saving {path.name}…", partial(made, path, replace))
        if not said:
            settings.setValue("exports/folder", str(path.parent))
        seat.say((said or "Saved as {path}").replace("{name}", path.name).replace("{path}", str(path)))
        return True
    return False
