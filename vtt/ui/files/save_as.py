"""Asking where an export goes, and writing it."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from vtt.errors import UserError
from vtt.storage.disk import free_name, write_whole
from vtt.ui import theme
from vtt.ui.seat import Seat


def save_as(
    parent: QWidget, seat: Seat, title: str, name: str, kind: tuple[str, str], content: Callable[[], bytes]
) -> bool:
    """`kind` is the type of file in words, and its ending. Says how it went, and returns whether a file was written."""
    words, suffix = kind
    settings = theme.settings()
    stem = re.sub(r'[\\/:*?"<>|\x00-\x1f]+', " ", name)[:60].strip(" .") or "Untitled"
    start = Path(str(settings.value("exports/folder", str(Path.home())))) / f"{stem}{suffix}"
    chosen, _ = QFileDialog.getSaveFileName(parent, title, str(start), f"{words} (*{suffix})")
    if not chosen:
        return False
    # The dialog has asked about replacing only the name that was typed.
    path = Path(chosen) if chosen.lower().endswith(suffix) else free_name(Path(chosen + suffix))
    try:
        write_whole(path, content())
    except UserError as error:
        seat.say(str(error))
        return False
    settings.setValue("exports/folder", str(path.parent))
    seat.say(f"Saved as {path}")
    return True
