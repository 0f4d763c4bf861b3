"""Text files as people's editors and spreadsheets save them."""

import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from vtt.errors import BadInput
from vtt.storage.formats import format_in, glimpse

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
"""One code page only: with any second one to choose from, short Windows-1252 files are often misread."""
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
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise BadInput(f"can't be read: {error.strerror or error}") from error
    if len(data) > most:
        raise BadInput(f"larger than the limit of {most // 2**20} MB")
    return data


def encoding_of(data: bytes) -> str:
    """A file's encoding: a form of Unicode, or else "cp1252", which is only assumed."""
    import chardet

    if (kind := format_in(data)) and not glimpse(data).startswith((b"{", b"[", b"<")):
        raise BadInput(f"this is {kind.name}, not a text file")
    found = chardet.detect(
        data.rstrip(b"\0\x1a"),
        include_encodings=_ENCODINGS,
        no_match_encoding=None,
        max_bytes=len(data) + 1,
        compat_names=False,
    )
    if found["encoding"] is None:
        raise BadInput("this is not a text file in UTF-8, UTF-16 or Windows-1252")
    return found["encoding"]


def decode(data: bytes, encoding: str | None = None) -> str:
    """A file's text with plain line ends, in the encoding that it seems to have unless one is named."""
    encoding = encoding or encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        raise BadInput(f"cut short or damaged: it is not whole {encoding.upper()} text") from error
    return re.sub(r"\r\r?\n?", "\n", text.replace("\ufeff", "").replace("\0", "").rstrip("\x1a"))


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
