"""The sheets of an Excel or OpenDocument workbook, as tab-separated text."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Sequence

from vtt.errors import BadInput

MOST_UNPACKED = 50 * 2**20
MOST_CELLS = 2_000_000
"""From A1 to the farthest cell that holds something."""
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]*?\br="([A-Z]{1,3})(\d{1,10})"[^<>]*(?<!/)>')
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*)>")


def sheets_in(data: bytes) -> dict[str, str]:
    """The sheets that are neither hidden nor empty, by name. A formula gives the value that was saved with it."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(_repacked(data) if data.startswith(b"PK") else io.BytesIO(data))
        shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = {name: book.get_sheet_by_name(name) for name in shown}
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise BadInput(
            "this can't be read as a workbook: it is damaged, locked with a password, or another kind of document"
        ) from error
    for name, sheet in sheets.items():
        if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > MOST_CELLS:
            raise _too_wide(f"the sheet {name!r}")
    return {name: _text(sheet.to_python(skip_empty_area=False)) for name, sheet in sheets.items() if sheet.end}


def _too_wide(sheet: str) -> BadInput:
    return BadInput(
        f"{sheet} reaches past the limit of {MOST_CELLS:,} cells: delete what lies far down or to the right"
    )


def _repacked(data: bytes) -> io.BytesIO:
    """A zipped workbook, checked for size: the reader spends memory on every cell up to the farthest, or aborts."""
    repacked = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(repacked, "w") as copy:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise BadInput(f"unpacked, it is larger than the limit of {MOST_UNPACKED // 2**20} MB")
        for part in archive.infolist():
            xml = archive.read(part)
            if (_reach_in_ods if part.filename == "content.xml" else _reach_in_xlsx)(xml) > MOST_CELLS:
                raise _too_wide("a sheet")
            # The reader would give a cell with #DIV/0! as empty, and so as the default.
            copy.writestr(part.filename, re.sub(rb'(<(?:\w+:)?c\s[^<>]*\bt=)"e"', rb'\1"str"', xml))
    return io.BytesIO(repacked.getvalue())


def _reach_in_xlsx(xml: bytes) -> int:
    cells = _FILLED_CELL.findall(xml) or [(b"A", b"1")]
    letters = max({column for column, _ in cells}, key=lambda column: (len(column), column))
    columns: int = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
    return columns * max(int(row) for _, row in cells)


def _reach_in_ods(xml: bytes) -> int:
    """Of all the sheets together. Empty cells are repeated to the end of a sheet, and don't count."""
    total = row = column = rows = columns = 0
    for kind, attributes in _ODS_TAG.findall(xml):
        times = int(found[1]) if (found := re.search(rb"repeated=.(\d{1,12})", attributes)) else 1
        if kind == b"table":
            total, row, rows, columns = total + rows * columns, 0, 0, 0
        elif kind == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value" in attributes or b"formula" in attributes:
                rows, columns = row, max(columns, column)
    return total + rows * columns


def _text(rows: Sequence[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)
