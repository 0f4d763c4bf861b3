"""The table of file formats, which the command line, the dialogs and drops all read. Each module here reads one."""

import io
import re
from pathlib import Path
from typing import Literal, NamedTuple

GLIMPSE = 65_536

Becomes = Literal["scene", "hero", "foes"]
"""What importing a file makes. Each has its reader in `ui/files/imports.py`."""


class FileFormat(NamedTuple):
    name: str
    """What one such file is called in a message."""
    endings: tuple[str, ...] = ()
    """An export gets the first."""
    mark: bytes = b""
    """A pattern for how the file starts. It outranks the ending."""
    becomes: Becomes | None = None
    title: str = ""
    """What such files are called in a dialog."""


def _json_with(word: bytes) -> bytes:
    return rb'[{\[].*"(?:%s)"' % word


FORMATS = (
    CAMPAIGN := FileFormat("a campaign or another database", (".skysea",), b"SQLite format", None, "Skysea campaigns"),
    HERO := FileFormat("an exported hero", (".hero",), _json_with(b"skysea-hero"), "hero", "Exported heroes"),
    SCENE := FileFormat("an exported scene", (".skyscene",), _json_with(b"skysea-scene"), "scene", "Skysea scenes"),
    EXPORT := FileFormat("a whole campaign", (".json",), _json_with(b"skysea-campaign"), None, "Exported campaigns"),
    MAP := FileFormat(
        "a Universal VTT map", (".dd2vtt", ".df2vtt", ".uvtt"), _json_with(b"pixels_per_grid|line_of_sight"), "scene"
    ),
    *(
        PICTURES := (
            PNG := FileFormat("a PNG picture", (".png",), b"\x89PNG", "scene", "PNG picture"),
            FileFormat("a JPEG picture", (".jpg", ".jpeg", ".jfif"), b"\xff\xd8\xff", "scene"),
            FileFormat("a WebP picture", (".webp",), b"RIFF....WEBP", "scene"),
            FileFormat("a GIF picture", (".gif",), b"GIF8[79]a", "scene"),
            SVG := FileFormat("an SVG picture", (".svg",), rb"(?=<).*<(\w+:)?svg[\s>/]", "scene"),
        )
    ),
    CSV := FileFormat("a list of foes", (".csv", ".tsv", ".txt"), b"", "foes"),
    MARKDOWN := FileFormat("Markdown", (".md",), b"", "foes", "Markdown"),
    PDF := FileFormat("a PDF", (".pdf",), b"%PDF", None, "PDF"),
    FileFormat("a workbook or a zip archive", (), b"PK\x03\x04"),
    FileFormat("an Excel or Word file", (), b"\xd0\xcf\x11\xe0"),
    FileFormat("a compressed file", (), b"\x1f\x8b"),
)


def glimpse(start: bytes) -> bytes:
    """Enough of a file's start to find ASCII words in, whatever its encoding."""
    return start[:GLIMPSE].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")


def format_in(data: bytes) -> FileFormat | None:
    """The format whose mark the data starts with."""
    starts = data[:GLIMPSE], glimpse(data)
    marked = (each for each in FORMATS for start in starts if each.mark and re.match(each.mark, start, re.DOTALL))
    return next(marked, None)


def format_named(path: Path) -> FileFormat | None:
    return next((each for each in FORMATS if path.suffix.lower() in each.endings), None)


def format_of(path: Path) -> FileFormat | None:
    """What a file seems to be, by its start or else by its ending."""
    try:
        with path.open("rb") if path.is_file() else io.BytesIO() as file:
            start = file.read(GLIMPSE)
    except OSError:
        start = b""
    return format_in(start) or format_named(path)


def dialog_filter(*formats: FileFormat, title: str = "") -> str:
    return f"{title or formats[0].title} ({' '.join(f'*{ending}' for each in formats for ending in each.endings)})"
