"""Which way up a picture is, and a check for a file that is cut short."""

import re

from PySide6.QtGui import QImageIOHandler, QImageReader

from vtt.storage.formats import PICTURES, SVG, format_in

_EXIF_ORIENTATION = re.compile(
    rb"(?:eXIf|EXIF....)(?:Exif\0\0)?(?:MM\0\*|II\*\0).{6,2000}?"
    rb"(?:\x01\x12\0\x03\0\0\0\x01\0|\x12\x01\x03\0\x01\0\0\0)([\x01-\x08])",
    re.DOTALL,
)
_TRANSFORMATIONS = (0, 1, 3, 2, 6, 4, 5, 7)
"""Qt's number for each of EXIF's orientations."""


def raster_kind(data: bytes) -> str | None:
    """Qt's name for a picture's format, if it is one that we accept."""
    kind = format_in(data)
    return kind.name.split()[1].lower() if kind and kind in PICTURES and kind is not SVG else None


def transformation(reader: QImageReader, data: bytes) -> QImageIOHandler.Transformation:
    """What turns a picture upright. Qt reads EXIF only in a JPEG."""
    found = _EXIF_ORIENTATION.search(data) if reader.format().toStdString() in ("png", "webp") else None
    return QImageIOHandler.Transformation(_TRANSFORMATIONS[found[1][0] - 1]) if found else reader.transformation()


def is_cut_short(data: bytes, kind: str) -> bool:
    """Whether a picture lacks its end. Qt would fill the rest of a JPEG with grey, and give no cause for the others."""
    if kind == "jpeg":
        at = 2
        # A thumbnail in the leading segments has an end mark of its own.
        while data[at : at + 1] == b"\xff" and data[at + 1 : at + 2] >= b"\xe0":
            at += 1 if data[at + 1] == 0xFF else 2 + int.from_bytes(data[at + 2 : at + 4])
        return data.find(b"\xff\xd9", at) < 0
    if kind == "bmp":
        return len(data) < int.from_bytes(data[2:6], "little")
    if kind == "webp":
        return len(data) < int.from_bytes(data[4:8], "little") + 8
    return kind == "png" and data.rfind(b"IEND") < 0
