"""Text files as people's editors and spreadsheets save them."""

import codecs
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from vtt.errors import BadInput

GLIMPSE = 65_536
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"SQLite format": "a campaign or another database",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
}
_LATIN = ("cp1252", "mac_roman", "cp850", "cp1250")
_OTHER_SCRIPTS = ("cp1251", "cp932", "gb18030", "cp950", "cp949", "cp1253", "cp1255", "cp1256", "koi8_r", "cp866")
_TEXT_IN_TOML = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?|#[^\n]*+",
    re.DOTALL,
)
"""Strings and comments."""
_USUAL = frozenset("áàâäãåæçéèêëíìîïñóòôöõøúùûüßąćęłńśźżčěřšž‘’“”–—…€£°½×•\xa0")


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


def glimpse(start: bytes) -> bytes:
    """Enough of a file's start to find ASCII words in, whatever its encoding."""
    return start[:GLIMPSE].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")


def decode(data: bytes, encoding: str | None = None) -> str:
    """Text with plain line ends, from any common encoding unless one is named."""
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise BadInput(f"this is {kind}, not a text file")
    encoding = encoding or _encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        raise BadInput(f"cut short or damaged: it is not whole {encoding.upper()} text") from error
    text = text.replace("\ufeff", "").replace("\0", "").rstrip("\x1a")
    if len(re.findall(r"[\x01-\x08\x0e-\x1f]", text[:4000])) > 8:
        raise BadInput("this is not a text file")
    return re.sub(r"\r\r?\n?", "\n", text)


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:2000]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) / 5:
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return _code_page_of(data)
    return "utf-8"


def _code_page_of(data: bytes) -> str:
    """Accents stand alone among ASCII letters, where statistics have too little to go on. Other scripts run."""
    runs = re.findall(rb"[\x80-\xff]+", data)[:2000]
    if sum(len(run) for run in runs if len(run) > 2) > sum(len(run) for run in runs) / 2:
        from charset_normalizer import from_bytes

        words = b" ".join(re.findall(rb"[\x80-\xff][\x40-\xff ]*", data)[:2000])
        best = from_bytes(words, cp_isolation=list(_OTHER_SCRIPTS)).best()
        if best is not None:
            return best.encoding
    return min(_LATIN, key=lambda encoding: _oddness(data[:200_000].decode(encoding, "replace")))


def _oddness(text: str) -> int:
    """How many characters would surprise a reader of a European language."""
    count = 0
    for found in re.finditer(r"[^\x00-\x7f]", text):
        char, before, after = found[0], text[found.start() - 1 : found.start()], text[found.end() : found.end() + 1]
        count += 1000 * (char == "\ufffd") + (char.lower() not in _USUAL)
        count += (char.isupper() and before.islower()) or (char in "‘“•" and before.isalpha())
        count += not char.isalpha() and char not in "’–—\xa0" and before.isalpha() and after.isalpha()
    return count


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
    place = re.search(r"at line (\d+)", message)
    line = text.split("\n")[int(place[1]) - 1] if place else ""
    if re.search("[“”‘’]", line):
        return '; use straight quotes ("), not curly ones'
    if "\xa0" in line:
        return "; that line has a non-breaking space"
    if message.startswith("Invalid value"):
        return '; text goes in quotes, as in name = "Kulu"'
    return ""
