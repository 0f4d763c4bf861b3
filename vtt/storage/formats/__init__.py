"""The table of file formats, which the command line, the dialogs and drops all read. Each module here reads one."""

import io
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from vtt.errors import BadInput
from vtt.words import listed

GLIMPSE = 65_536

Becomes = Literal["scene", "hero", "foes", "notes"]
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


def _picture(name: str, endings: str, mark: bytes) -> FileFormat:
    return FileFormat(f"{name} picture", tuple(endings.split()), mark, "scene", "Pictures")


_ZIP = b"PK\x03\x04"
_MAP_WORDS = _json_with(b"pixels_per_grid|line_of_sight")

FORMATS = (
    CAMPAIGN := FileFormat("a campaign or another database", (".skysea",), b"SQLite format", None, "Skysea campaigns"),
    *(
        PICTURES := (
            PNG := _picture("a PNG", ".png", b"\x89PNG"),
            _picture("a JPEG", ".jpg .jpeg .jfif", b"\xff\xd8\xff"),
            _picture("a WebP", ".webp", b"RIFF....WEBP"),
            _picture("a GIF", ".gif", b"GIF8[79]a"),
            _picture("a BMP", ".bmp", rb"BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0"),
            _picture("a TIFF", ".tiff .tif", rb"II[*+]\0|MM\0[*+]"),
            SVG := _picture("an SVG", ".svg", rb"(?=<).*<(\w+:)?svg[\s>/]"),
        )
    ),
    HERO := FileFormat("an exported hero", (".hero",), _json_with(b"skysea-hero"), "hero", "Exported heroes"),
    SCENE := FileFormat("an exported scene", (".skyscene",), _json_with(b"skysea-scene"), "scene", "Skysea scenes"),
    EXPORT := FileFormat(
        "an exported campaign", (".json",), _json_with(b"skysea-campaign"), None, "Exported campaigns"
    ),
    MAP := FileFormat(
        "a Universal VTT map", (".dd2vtt", ".df2vtt", ".uvtt"), _MAP_WORDS, "scene", "Universal VTT maps"
    ),
    CSV := FileFormat("a text file", (".csv", ".tsv", ".txt"), b"", "foes", "Lists of foes"),
    *(
        WORKBOOKS := (
            FileFormat("a workbook", (".xlsx", ".xlsm"), _ZIP + b".*xl/w", "foes", CSV.title),
            FileFormat("a workbook", (".ods",), _ZIP + rb".*opendocument\.spreadsheet", "foes", CSV.title),
            FileFormat("an Excel or Word file", (".xls",), b"\xd0\xcf\x11\xe0", "foes", CSV.title),
        )
    ),
    MARKDOWN := FileFormat("Markdown", (".md", ".markdown"), b"", "notes", "Markdown notes"),
    PDF := FileFormat("a PDF", (".pdf",), b"%PDF", None, "PDF"),
    # The rest are known only so that a refusal can name them.
    FileFormat("an AVIF picture", mark=b"....ftypavi[fs]"),
    FileFormat("a HEIC picture", mark=b"....ftyp(hei|hev|mif1)"),
    FileFormat("a JPEG XL or JPEG 2000 picture", mark=rb"\xff\x0a|\0\0\0\x0c(JXL|jP)"),
    FileFormat("a Photoshop or GIMP document", mark=rb"8BPS\0|gimp xcf"),
    FileFormat("an icon", mark=rb"\0\0\x01\0|icns\0"),
    FileFormat("a video or a sound", mark=rb"\0...ftyp|\x1aE\xdf\xa3|RIFF....(AVI|WAVE)|ID3[\2-\4]|OggS\0|fLaC\0"),
    FileFormat("a Wonderdraft or Dungeondraft project", mark=rb'GCPF|\{\s*"header".{0,200}"creation_build"'),
    FileFormat("a word processor's document", mark=_ZIP + rb".*(word/|opendocument\.text)|\{\\rtf"),
    FileFormat("a zip archive", mark=_ZIP),
    FileFormat("a compressed file", mark=rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a"),
)
_VAGUE = (
    FileFormat("another program's JSON, such as a map maker's own file", mark=rb"\{|\[\s*[\[{]"),
    FileFormat("a web page or other XML", mark=rb"<[?!\w]"),
    FileFormat("a kind of file that Skysea doesn't know", mark=rb"(?:[^\1-\7\x0e-\x19]{0,500}+[\1-\7\x0e-\x19]){9}"),
)
"""What a file seems to be when neither a mark nor its ending says more."""


def glimpse(start: bytes) -> bytes:
    """Enough of a file's start to find ASCII words in, whatever its encoding."""
    return start[:GLIMPSE].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")


def format_in(data: bytes, among: Iterable[FileFormat] = FORMATS) -> FileFormat | None:
    """The format whose mark the data starts with."""
    starts = data[:GLIMPSE], glimpse(data)
    marked = (each for each in among for start in starts if each.mark and re.match(each.mark, start, re.DOTALL))
    return next(marked, None)


def format_named(path: Path) -> FileFormat | None:
    return next((each for each in FORMATS if path.suffix.lower() in each.endings), None)


def start_of(path: Path) -> bytes:
    """A file's first bytes; none if it can't be read, which its reader then tells."""
    try:
        with path.open("rb") if path.is_file() else io.BytesIO() as file:
            return file.read(GLIMPSE)
    except OSError:
        return b""


def format_of(path: Path) -> FileFormat | None:
    """What a file seems to be, by its start or else by its ending."""
    return format_in(start_of(path)) or format_named(path)


def becomes(path: Path) -> Becomes:
    """What importing a file makes. A folder holds notes, and any plain text may be a list of foes. Raises BadInput."""
    start, named = start_of(path), format_named(path)
    # A note may start with anything, such as a [[link]] or a line of HTML.
    if named is MARKDOWN or path.is_dir():
        return "notes"
    kind = format_in(start) or (named if named and named.becomes else format_in(start, _VAGUE)) or CSV
    if kind.becomes is None:
        raise BadInput(f"this seems to be {kind.name}, which can't be imported. {what_is_imported()}")
    return kind.becomes


def what_is_imported() -> str:
    endings: dict[str, list[str]] = {}
    for each in FORMATS:
        if each.becomes:
            endings.setdefault(each.title, []).append(each.endings[0])
    kinds = (f"{title} ({' '.join(found)})" for title, found in endings.items())
    return f"Skysea imports: {', '.join(kinds)}."


def wrong_kind(data: bytes, *wanted: FileFormat) -> BadInput:
    """The error for data that is none of the wanted formats: what it seems to be, and what would do."""
    if not data.strip():
        return BadInput("the file is empty")
    names = [each.name for each in wanted if each not in PICTURES]
    if kinds := [each.name.split()[1] for each in wanted if each in PICTURES]:
        names.insert(0, f"a {listed(kinds, 'or')} picture")
    seems = format_in(data) or format_in(data, _VAGUE) or CSV
    damaged = "a damaged one" if seems in wanted else seems.name
    return BadInput(f"this is not {', nor '.join(names)}: it seems to be {damaged}")


def dialog_filter(*formats: FileFormat, title: str = "") -> str:
    return f"{title or formats[0].title} ({' '.join(f'*{ending}' for each in formats for ending in each.endings)})"
