"""Asking for a file."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLocale, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QWidget

from vtt import folders
from vtt.errors import Cancelled, Refused
from vtt.storage.campaign_file.database import SUFFIX
from vtt.storage.disk import free_name, is_there, safe_name
from vtt.storage.formats import CAMPAIGN, FileFormat, dialog_filter
from vtt.ui.widgets.dialog import ask_to_open


class SaveTarget(NamedTuple):
    path: Path
    replace: bool
    """The user was asked, and agreed to replace the file."""


def usual_folder(campaign: Path | None) -> Path:
    """The campaign's own folder while that is there and is not the hidden one, and otherwise the default one."""
    if campaign and is_there(campaign.parent) and campaign.parent != folders.former_campaigns().resolve():
        return campaign.parent
    with suppress(OSError):
        folders.campaigns().mkdir(parents=True, exist_ok=True)
    return folders.campaigns()


def show_folder(folder: Path) -> None:
    """Open it in the system's file manager, or raise Refused."""
    if not is_there(folder):
        raise Refused(f"The folder {folder} is gone, or its disk is.")
    if not QDesktopServices.openUrl(QUrl.fromLocalFile(folder)):
        raise Refused(f"No program on this computer shows folders. The folder is {folder}")


def path_for(name: str, folder: Path, suffix: str = SUFFIX) -> Path:
    """A free path, with a name that every system accepts."""
    return free_name(folder / (safe_name(name, "Campaign") + suffix))


def ask_source(parent: QWidget, title: str, folder: Path, kind: FileFormat = CAMPAIGN) -> Path:
    if (path := ask_to_open(parent, title, folder, dialog_filter(kind))) is None:
        raise Cancelled
    return path


def ask_target(parent: QWidget, title: str, name: str, folder: Path, kind: FileFormat = CAMPAIGN) -> SaveTarget:
    ending = kind.endings[0]
    typed, _ = QFileDialog.getSaveFileName(parent, title, str(path_for(name, folder, ending)), dialog_filter(kind))
    if not typed:
        raise Cancelled
    if typed.lower().endswith(ending):
        return SaveTarget(Path(typed), True)
    # The dialog has asked about replacing only the name that was typed.
    return SaveTarget(free_name(Path(typed + ending)), False)


def size_text(size: int) -> str:
    return QLocale().formattedDataSize(size, 1, QLocale.DataSizeFormat.DataSizeSIFormat)


def time_text(time: datetime) -> str:
    local = time.astimezone()
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M:%S}"
