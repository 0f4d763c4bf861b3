"""Text files as people's editors and spreadsheets save them."""

import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from vtt.errors import BadInput
from vtt.storage.formats import CSV, format_in, glimpse, wrong_kind

CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1257": "Baltic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese",
    "cp949": "Korean",
    "mac-roman": "Mac Western",
    "cp850": "DOS Western",
    "cp866": "DOS Cyrillic",
    "koi8-r": "Unix Cyrillic",
}
"""The encodings that are offered for a file that is not Unicode. Any other can be named."""
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_BEYOND_WESTERN = re.compile(rb"[\x80-\xff]{4}|[\x81\x8d\x8f\x90\x9d]")
"""A word in another script, or a byte that Windows-1252 lacks. With less to go on, any other guess is mostly wrong."""
_NAMED = re.compile(rb"(?:\A|[\r\n])#\s*(?:en)?coding\s*[:=]\s*([\w-]{1,40})", re.IGNORECASE)
_TEXT_IN_TOML = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?|#[^\n]*+",
    re.DOTALL,
)
"""Strings and comments."""


def read_bytes(path: Path, most: int) -> bytes:
    """A file's content. One larger than `most` is refused before it is read."""
    try:
        if path.exists() and not path.is_file():
            raise BadInput("this is not a file")
        # Not `read(most)`, for which Windows would set aside that much memory.
        data = path.read_bytes() if path.stat().st_size <= most else None
    except OSError as error:
        raise BadInput(f"can't be read: {error.strerror or error}") from error
    if data is None or len(data) > most:
        raise BadInput(f"larger than the limit of {most // 2**20} MB")
    return data


def encoding_of(data: bytes) -> str:
    """A file's encoding: a form of Unicode, the code page that a comment names, or else one that is only assumed."""
    import chardet

    found = None
    if not format_in(data) or glimpse(data).startswith((b"{", b"[", b"<")):
        found = chardet.detect(
            data.rstrip(b"\0\x1a"),
            include_encodings=(*_UNICODE, *(CODE_PAGES if _BEYOND_WESTERN.search(data) else ["cp1252"])),
            no_match_encoding=None,
            max_bytes=len(data) + 1,
            compat_names=False,
        )["encoding"]
    if found is None:
        raise wrong_kind(data, CSV)
    # A file that was saved again as Unicode may still have its comment.
    return named[1].decode() if found not in _UNICODE and (named := _NAMED.search(data, 0, 1000)) else found


def assumption(data: bytes, encoding: str) -> str:
    """What to tell of a file whose encoding `encoding_of` could only assume, with some words as read; else nothing."""
    if encoding in _UNICODE or _NAMED.search(data, 0, 1000):
        return ""
    cells = re.split(r'[,;|="\t\n]', decode(data, encoding))
    words = [cell.strip()[:40] for cell in dict.fromkeys(cells) if not cell.isascii()]
    shown = ", ".join(words[:4]) + ", …" * (len(words) > 4)
    return f"It is not Unicode, so the encoding {encoding} ({CODE_PAGES[encoding]}) was assumed, which gives: {shown}."


def decode(data: bytes, encoding: str | None = None) -> str:
    """A file's text with plain line ends, in the encoding that it seems to have unless one is named."""
    encoding = encoding or encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        raise BadInput(f"it is not {encoding} text, or is cut short or damaged") from error
    except (LookupError, ValueError):
        raise BadInput(f"there is no encoding {encoding[:40]!r}; try utf-8, {', '.join(CODE_PAGES)}") from None
    return re.sub(r"\r\r\n|\r\n?", "\n", text.replace("\ufeff", "").replace("\0", "").rstrip("\x1a"))


def parse_toml(text: str) -> dict[str, Any]:
    """TOML as data. The error gives the line and the column."""
    # tomllib's work grows with the square of a dotted key's length.
    bare = _TEXT_IN_TOML.sub(lambda found: "\n" * found[0].count("\n"), text)
    if deep := re.search(r"(?:\.[^.=,\n]*+){50}", bare):
        raise BadInput(f"line {bare.count(chr(10), 0, deep.start()) + 1}: nested too deeply")
    try:
        return tomllib.loads(unicodedata.normalize("NFC", text))
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"not valid TOML: {error}{_toml_hint(text, str(error))}") from error
    except RecursionError:
        raise BadInput("nested too deeply") from None
    except ValueError:
        raise BadInput("a number has too many digits") from None


def _toml_hint(text: str, message: str) -> str:
    # Before Python 3.14, tomllib gives the place only in its message.
    place = re.search(r"at line (\d+)", message)
    line = text.split("\n")[int(place[1]) - 1] if place else ""
    if re.search("[“”‘’]", line):
        return '; use straight quotes ("), not curly ones'
    if "\xa0" in line:
        return "; that line has a non-breaking space"
    if re.match(r"[^=]*=[\s\[]*(?!true\b|false\b)[^\W\d]", line):
        return '; text goes in quotes, as in name = "Kulu"'
    return ""
