"""Where a picture comes from: a file, a drop or the clipboard."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, QTimer
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QWidget

from vtt.errors import Cancelled, UserError, about
from vtt.storage.formats import PICTURES, dialog_filter
from vtt.storage.text import read_bytes
from vtt.ui import theme
from vtt.ui.background import wait_for
from vtt.ui.pictures.decoding import MOST_BYTES, Facts, png
from vtt.ui.pictures.intake import Picture, checked
from vtt.ui.seat import QtSeat
from vtt.ui.widgets.dialog import ask_to_open

_PICTURES = dialog_filter(*PICTURES, title="Pictures")
_MIME_TYPES = ("image/png", "image/jpeg", "image/webp", "image/gif", "image/bmp", "image/tiff", "image/svg+xml")


@dataclass(frozen=True)
class Source:
    """Something that may be a picture, not yet read."""

    content: Path | bytes | QImage

    @property
    def path(self) -> Path | None:
        return self.content if isinstance(self.content, Path) else None

    @property
    def name(self) -> str:
        return self.path.name if self.path else "Pasted picture"

    @property
    def title(self) -> str:
        return self.path.stem if self.path else self.name

    def read(self) -> bytes:
        if isinstance(self.content, Path):
            return read_bytes(self.content, MOST_BYTES)
        return png(self.content) if isinstance(self.content, QImage) else self.content


def load(parent: QWidget, source: Source, longest: int = 256) -> Picture | None:
    """Read a picture with progress. None when the user cancels; raises BadInput."""
    with suppress(Cancelled), about(source.name):
        doing = f"Reading {source.name}…"
        return wait_for(parent, doing, lambda report: checked(source.read(), longest, report), only_reads=True)
    return None


def store(parent: QWidget, seat: QtSeat, source: Source) -> tuple[str, Facts] | None:
    """Read a picture and keep it in the campaign: its hash, and its size. When it can't be, says why."""
    try:
        picture = load(parent, source)
        if picture is None:
            return None
        name = seat.add_picture(picture.data)
    except UserError as error:
        seat.say(str(error))
        return None
    if picture.facts.notices:
        seat.say(" ".join(picture.facts.notices))
    return name, picture.facts


def has_source(mime: QMimeData | None) -> bool:
    """Whether a drag or the clipboard holds files or a picture. Quick enough to ask at every move."""
    if mime is None:
        return False
    return any(url.isLocalFile() for url in mime.urls()) or mime.hasImage() or any(map(mime.hasFormat, _MIME_TYPES))


def sources_in(mime: QMimeData | None) -> list[Source]:
    """The files or the picture in a drop or the clipboard. A web address is never followed."""
    if mime is None:
        return []
    if files := [Source(Path(url.toLocalFile())) for url in mime.urls() if url.isLocalFile()]:
        return files
    for kind in _MIME_TYPES:
        if mime.hasFormat(kind) and (data := bytes(mime.data(kind).data())):
            return [Source(data)]
    image = mime.imageData() if mime.hasImage() else None
    return [Source(image)] if isinstance(image, QImage) and not image.isNull() else []


def take_drop(widget: QWidget, event: QDropEvent, take: Callable[[list[Source]], object]) -> None:
    """Read what was dropped a moment later: the program that it came from waits until the drop returns."""
    sources = sources_in(event.mimeData())
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
    QTimer.singleShot(0, widget, lambda: take(sources))


def ask_for_file(parent: QWidget, title: str, kinds: str = _PICTURES) -> Source | None:
    settings = theme.settings()
    start = str(settings.value("pictures/folder", str(Path.home())))
    if (path := ask_to_open(parent, title, start, kinds)) is None:
        return None
    settings.setValue("pictures/folder", str(path.parent))
    return Source(path)
