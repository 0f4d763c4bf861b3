"""The smallest workbooks that a spreadsheet would open."""

import io
import zipfile
from xml.sax.saxutils import escape

_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def _zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def xlsx(sheets, last=""):
    """`sheets` has rows of cells by name, and `last` is more XML for the end of each."""

    def cell(place, value):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    parts, listed, related = {}, "", ""
    for index, (name, rows) in enumerate(sheets.items(), 1):
        body = "".join(
            f'<row r="{y}">{"".join(cell(f"{chr(65 + x)}{y}", value) for x, value in enumerate(row))}</row>'
            for y, row in enumerate(rows, 1)
        )
        parts[f"xl/worksheets/sheet{index}.xml"] = f"<worksheet><sheetData>{body}{last}</sheetData></worksheet>"
        listed += f'<sheet name="{name}" sheetId="{index}" r:id="r{index}"/>'
        related += f'<Relationship Id="r{index}" Type="{_OFFICE}/worksheet" Target="worksheets/sheet{index}.xml"/>'
    parts["xl/workbook.xml"] = f'<workbook xmlns:r="{_OFFICE}"><sheets>{listed}</sheets></workbook>'
    parts["xl/_rels/workbook.xml.rels"] = f"<Relationships>{related}</Relationships>"
    main = f'<Relationship Id="r" Type="{_OFFICE}/officeDocument" Target="xl/workbook.xml"/>'
    return _zipped({"_rels/.rels": f"<Relationships>{main}</Relationships>", **parts})


def ods(sheets, last=""):
    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        return f"<table:table-cell office:value-type={kind}><text:p>{escape(str(value))}</text:p></table:table-cell>"

    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(
            f"<table:table-row>{''.join(map(cell, row)) or '<table:table-cell/>'}</table:table-row>" for row in rows
        )
        + f"{last}</table:table>"
        for name, rows in sheets.items()
    )
    return _zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:spreadsheet>{tables}</office:spreadsheet>",
        }
    )
