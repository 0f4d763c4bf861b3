"""A table saved or pasted from a spreadsheet: any separator, letter case and column order."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import islice

from vtt.errors import BadInput

MOST_BYTES = 5 * 2**20
MOST_ROWS = 2_000
MOST_COLUMNS = 500
HEADER_WITHIN = 100
"""How many rows may stand above the header."""

_ALIGNED = "  "
_SEPARATORS = ("\t", ",", ";", "|", ":", "~", "^", "，", _ALIGNED, " ")
_SUMS = ("total", "totals", "grandtotal", "subtotal", "sum", "average")

Columns = Mapping[str, Sequence[str]]
"""The columns that are wanted, each with its other names. The first must be there, and names each row.

The last is free text, which several headings may feed.
"""


class NoHeader(BadInput):
    """A text holds no table with the wanted columns."""


@dataclass(frozen=True)
class SheetRow:
    """The cells of one row that hold something, by column."""

    number: int
    """The row's number, as the spreadsheet counts."""
    cells: Mapping[str, str]


@dataclass
class Spreadsheet:
    """The rows under the header, and what was passed over."""

    headings: dict[str, str]
    """Each column that was found, as the user knows it: 'C (Agi)'."""
    rows: list[SheetRow] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def place(self, row: SheetRow, column: str) -> str:
        return f"row {row.number}, column {self.headings.get(column, column)}"


def read_spreadsheet(text: str, columns: Columns) -> Spreadsheet:
    """Find the header and read the rows beneath it. Raises BadInput with the row and the cause."""
    if len(text) > MOST_BYTES:
        raise BadInput(f"larger than the limit of {MOST_BYTES // 2**20} MB")
    text = re.sub(r"\r\n?", "\n", text.replace("\0", ""))
    if not text.strip():
        raise BadInput("it is empty")
    names, key = _names(columns), next(iter(columns))
    separator, start = _find_header(text, names, key, list(columns))
    rows = _rows(text, separator, start)
    number, header = next(rows)
    places = _places(number, header, names, list(columns))
    sheet = Spreadsheet({column: f"{_letter(at)} ({header[at]})" for at, column in places.items()})
    if unread := [repr(cell[:40]) for at, cell in enumerate(header) if cell and at not in places]:
        sheet.notes.append(f"Columns not used: {', '.join(unread)}.")
    for count, (number, cells) in enumerate(rows):
        if count == 5 * MOST_ROWS:
            raise BadInput(f"row {number}: more than the limit of {MOST_ROWS:,} rows")
        if not any(cell.strip("-:=+ ") for cell in cells) or cells == header:
            continue
        filled: dict[str, str] = {}
        for at, column in places.items():
            if cells[at:] and cells[at]:
                filled[column] = f"{filled[column]}\n\n{cells[at]}" if column in filled else cells[at]
        row = SheetRow(number, filled)
        if _is_title(cells, row, key, len(places)):
            sheet.notes.append(f"Row {number} ({next(filter(None, cells))[:40]!r}) was skipped as a title or a total.")
            continue
        if stray := [at for at in range(len(header), len(cells)) if cells[at]]:
            raise BadInput(
                f"row {number}, column {_letter(stray[0])}: {cells[stray[0]][:40]!r} has no heading; "
                f"a cell that holds the separator {separator!r} must be in quotes"
            )
        if key not in row.cells:
            raise BadInput(f"{sheet.place(row, key)}: this cell can't be empty")
        if len(sheet.rows) == MOST_ROWS:
            raise BadInput(f"row {number}: more than the limit of {MOST_ROWS:,} rows")
        sheet.rows.append(row)
    if not sheet.rows:
        raise BadInput("there is a header, but no row with values under it")
    return sheet


def has_header(text: str, columns: Columns) -> bool:
    with suppress(NoHeader):
        return bool(_find_header(text, _names(columns), next(iter(columns)), list(columns)))
    return False


def _names(columns: Columns) -> dict[str, str]:
    return {_plain(name): column for column, others in columns.items() for name in (column, *others)}


def _plain(heading: str) -> str:
    """A heading without case, punctuation or a remark in brackets."""
    bare = re.sub(r"(?<=\S)\s*[(\[][^)\]]{0,40}[)\]]", "", heading[:200])
    return "".join(char for char in unicodedata.normalize("NFKC", bare).casefold() if char.isalnum())


def _letter(index: int) -> str:
    return (_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _split(text: str, separator: str) -> Iterator[list[str]]:
    if separator == _ALIGNED:
        return (re.split(r"\s{2,}", line.strip()) for line in text.split("\n"))
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _find_header(text: str, names: Mapping[str, str], key: str, wanted: list[str]) -> tuple[str, int]:
    """The separator and the line that between them give the most known headings."""
    best, found = 0, None
    lines = text.split("\n", HEADER_WITHIN + 1)[: HEADER_WITHIN + 1]
    for separator in _SEPARATORS:
        for index, line in enumerate(lines):
            cells = islice(next(_split(line[:20_000], separator), []), MOST_COLUMNS)
            known = {names.get(_plain(cell)) for cell in cells} - {None}
            if key in known and len(known) > best:
                best, found = len(known), (separator, index)
    if found is None or best < 2:
        raise NoHeader(
            f"no header in the first {HEADER_WITHIN} rows: one row must name the columns, "
            f"{key} and some of {', '.join(wanted[1:8])}"
        )
    return found


def _rows(text: str, separator: str, start: int) -> Iterator[tuple[int, list[str]]]:
    """The rows from line `start` on, with their numbers."""
    body = text.split("\n", start)[-1]
    number = start
    # A spreadsheet's cell can be longer than the module's default allows.
    csv.field_size_limit(max(csv.field_size_limit(), MOST_BYTES))
    # A quote that is never closed would swallow every later row, and this last one with them.
    rows = _split(body + "\n\n", separator)
    for cells in rows:
        number += 1
        if cells and cells[-1].endswith("\n\n") and next(rows, None) is None:
            raise BadInput(f"row {number}, column {_letter(len(cells) - 1)}: a quotation mark is never closed")
        while cells and not cells[-1].strip():
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise BadInput(f"row {number}: more than the limit of {MOST_COLUMNS} columns")
        if cells:
            yield number, [_tidy(cell) for cell in cells]


def _tidy(cell: str) -> str:
    cell = unicodedata.normalize("NFC", cell).replace("\u200b", "").replace("\ufeff", "").replace("\xa0", " ").strip()
    cell = re.sub(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f]", "", cell)
    kept_as_text = re.fullmatch(r'="(.*)"', cell)
    return kept_as_text[1] if kept_as_text else cell


def _places(number: int, header: list[str], names: Mapping[str, str], wanted: list[str]) -> dict[int, str]:
    """Which column each cell of a row belongs to."""
    places: dict[int, str] = {}
    for at, cell in enumerate(header):
        column = names.get(_plain(cell))
        if column in places.values() and column != wanted[-1]:
            raise BadInput(f"row {number}, column {_letter(at)} ({cell}): there are two columns for {column}")
        if column:
            places[at] = column
    missing = {_plain(column): column for column in wanted if column not in places.values()}
    for at, cell in enumerate(header):
        # Skipping a mistyped heading would silently give every row the default.
        if at not in places and (close := get_close_matches(_plain(cell), missing, n=1, cutoff=0.85)):
            raise BadInput(
                f"row {number}, column {_letter(at)}: unknown heading {cell!r} (did you mean {missing[close[0]]!r}?)"
            )
    return places


def _is_title(cells: list[str], row: SheetRow, key: str, width: int) -> bool:
    filled = [cell for cell in cells if cell]
    if len(filled) == 1 and width > 1:
        return not filled[0].isdigit()
    return filled[0].startswith(("# ", "//")) or _plain(row.cells.get(key, filled[0])) in _SUMS
