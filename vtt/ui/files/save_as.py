"""Asking where an export goes, and writing it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from vtt.errors import Cancelled, UserError
from vtt.storage.disk import write_whole
from vtt.ui import theme
from vtt.ui.files.file_dialogs import ask_target, path_for
from vtt.ui.seat import QtSeat


def save_as(
    parent: QWidget, seat: QtSeat, title: str, name: str, kind: tuple[str, str], content: Callable[[], bytes]
) -> bool:
    """`kind` is the type of file in words, and its ending. Says how it went, and returns whether a file was written."""
    words, suffix = kind
    settings = theme.settings()
    folder = Path(str(settings.value("exports/folder", str(Path.home()))))
    try:
        path, _ = ask_target(parent, title, path_for(name, folder, suffix), f"{words} (*{suffix})")
        seat.refuse_own_file(path)
        write_whole(path, content())
    except Cancelled:
        return False
    except UserError as error:
        seat.say(str(error))
        return False
    settings.setValue("exports/folder", str(path.parent))
    seat.say(f"Saved as {path}")
    return True
