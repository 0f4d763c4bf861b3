"""What Qt's readers don't tell: a picture's kind by content, its EXIF turn, animation, and a missing end."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from vtt.errors import BadInput

_ORIENTATION_TAG = 0x0112


class Header(NamedTuple):
    kind: str
    """Qt's name for the format."""
    orientation: int = 1
    """EXIF's number: 1 is upright, and 5 to 8 swap width and height."""
    animated: bool = False


def raster_kind(data: bytes) -> str | None:
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return "png"
    if data.startswith(b"\xff\xd8\xff"):
        return "jpeg"
    if data.startswith((b"GIF87a", b"GIF89a")):
        return "gif"
    return "webp" if data.startswith(b"RIFF") and data[8:12] == b"WEBP" else None


def read_header(data: bytes, kind: str) -> Header:
    """Raises BadInput for a file that is cut short, which Qt would fill with grey."""
    try:
        return {"png": _png, "jpeg": _jpeg, "gif": _gif, "webp": _webp}[kind](data)
    except (EOFError, IndexError, struct.error):
        raise BadInput(f"the {kind.upper()} picture is cut short or damaged: it ends at byte {len(data):,}") from None


def _orientation(exif: bytes) -> int:
    exif = exif.removeprefix(b"Exif\0\0")
    order = "<" if exif.startswith(b"II") else ">"
    # Damaged EXIF data is no reason to refuse a picture.
    with suppress(struct.error):
        (start,) = struct.unpack_from(f"{order}I", exif, 4)
        (count,) = struct.unpack_from(f"{order}H", exif, start)
        for index in range(count):
            tag, _, _, value = struct.unpack_from(f"{order}HHIH", exif, start + 2 + 12 * index)
            if tag == _ORIENTATION_TAG and 1 <= value <= 8:
                return int(value)
    return 1


def _png(data: bytes) -> Header:
    header, at = Header("png"), 8
    while True:
        length, name = struct.unpack_from(">I4s", data, at)
        if name == b"IEND":
            return header
        if name == b"eXIf":
            header = header._replace(orientation=_orientation(data[at + 8 : at + 8 + length]))
        elif name == b"acTL":
            header = header._replace(animated=struct.unpack_from(">I", data, at + 8)[0] > 1)
        elif name == b"\0\0\0\0":
            raise EOFError
        at += length + 12


def _jpeg(data: bytes) -> Header:
    header, at = Header("jpeg"), 2
    while (at := data.find(b"\xff", at)) >= 0:
        marker, length = struct.unpack_from(">BH", data, at + 1)
        if marker == 0xFF:
            at += 1
        elif marker == 0xDA:
            if data.find(b"\xff\xd9", at) < 0:
                break
            return header
        else:
            if marker == 0xE1 and data.startswith(b"Exif", at + 4):
                header = Header("jpeg", _orientation(data[at + 4 : at + 2 + length]))
            at += 2 + length
    raise EOFError


def _gif_frame_ends(data: bytes) -> Iterator[int]:
    def palette(flags: int) -> int:
        return 3 << ((flags & 7) + 1) if flags & 0x80 else 0

    at = 13 + palette(data[10])
    while data[at : at + 1] in (b"!", b","):
        is_frame = data[at : at + 1] == b","
        at += 11 + palette(data[at + 9]) if is_frame else 2
        while data[at]:
            at += data[at] + 1
        at += 1
        if is_frame:
            yield at


def _gif(data: bytes) -> Header:
    frames = _gif_frame_ends(data)
    if next(frames, None) is None:
        raise EOFError
    return Header("gif", animated=next(frames, None) is not None)


def _webp(data: bytes) -> Header:
    end = struct.unpack_from("<I", data, 4)[0] + 8
    if end > len(data):
        raise EOFError
    orientation, frames, at = 1, 0, 12
    while at + 8 <= end:
        name, length = struct.unpack_from("<4sI", data, at)
        if name == b"EXIF":
            orientation = _orientation(data[at + 8 : at + 8 + length])
        elif name == b"\0\0\0\0":
            raise EOFError
        frames += name == b"ANMF"
        at += 8 + length + length % 2
    return Header("webp", orientation, frames > 1)
