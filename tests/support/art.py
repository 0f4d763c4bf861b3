"""Small pictures and maps of our own, as files would hold them, and ways to hand them to the window."""

import base64
import json
import struct
import warnings
import zlib

from PySide6.QtCore import QBuffer, QIODevice, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QImage, QPainter
from PySide6.QtWidgets import QApplication, QFileDialog

QUARTERS = ("red", "blue", "lime", "white")
"""Top left, top right, bottom left, bottom right."""


def flag(width=60, height=40):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        for index, colour in enumerate(QUARTERS):
            painter.fillRect(index % 2 * width // 2, index // 2 * height // 2, width, height, QColor(colour))
    return image


def saved(image, kind="png"):
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    assert image.save(buffer, kind, 100 if kind != "png" else -1)
    return bytes(buffer.data().data())


def quarters(image):
    """The name of the colour in the middle of each quarter."""

    def name(x, y):
        seen = image.pixelColor(image.width() * x // 4, image.height() * y // 4)
        near = (
            c for c in QUARTERS if all(abs(a - b) < 40 for a, b in zip(QColor(c).getRgb(), seen.getRgb(), strict=True))
        )
        return next(near, "clear" if seen.alpha() == 0 else seen.name())

    return name(1, 1), name(3, 1), name(1, 3), name(3, 3)


def chunk(name, body):
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def exif(orientation, order=">"):
    start = b"MM\0*" if order == ">" else b"II*\0"
    return start + struct.pack(f"{order}IHHHIHHI", 8, 1, 0x0112, 3, 1, orientation, 0, 0)


def turned_jpeg(orientation, order=">"):
    data, segment = saved(flag(), "jpeg"), b"Exif\0\0" + exif(orientation, order)
    return data[:2] + b"\xff\xe1" + struct.pack(">H", len(segment) + 2) + segment + data[2:]


def png_claiming(width, height):
    """A header for a picture of any size, with no pixels behind it."""
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(b"\0")) + chunk(b"IEND", b"")


def gif(*frames):
    """One pixel, with a frame for each index into red and blue."""
    screen = b"GIF89a" + struct.pack("<HHBBB", 1, 1, 0x80, 0, 0) + b"\xff\0\0\0\0\xff"
    place = b"," + struct.pack("<HHHHB", 0, 0, 1, 1, 0)
    return screen + b"".join(place + bytes([2, 2, 0x44 | index << 3, 1, 0]) for index in frames) + b";"


def svg(body, size='width="60" height="40"'):
    names = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {names} {size}>{body}</svg>".encode()


SVG_FLAG = "".join(
    f'<rect x="{n % 2 * 30}" y="{n // 2 * 20}" width="30" height="20" fill="{colour}"/>'
    for n, colour in enumerate(QUARTERS)
)


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def portal(start, end, closed=True):
    return {"position": {"x": 0, "y": 0}, "bounds": line(start, end), "closed": closed}


def cottage(**changes):
    """A Universal VTT map, 12 squares by 8 from (10, 20): two rooms, a door between them, a window and a table."""
    return {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 12, "y": 8}, "pixels_per_grid": 10},
        "line_of_sight": [
            line((16, 23), (16, 21), (11, 21), (11, 27), (16, 27), (16, 24)),
            line((16, 21), (21, 21), (21, 23)),
            line((21, 24), (21, 27), (16, 27)),
        ],
        "objects_line_of_sight": [line((12, 22), (13, 22), (13, 23), (12, 23), (12, 22))],
        "portals": [portal((16, 23), (16, 24)), portal((21, 23), (21, 24), closed=False)],
        "lights": [],
        "image": base64.b64encode(saved(flag(120, 80))).decode(),
        **changes,
    }


def written(folder, name, content):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return path


def drop(widget, what, at=None):
    """Drag files or a picture in from another program."""
    mime, at = QMimeData(), at or widget.rect().center()
    if isinstance(what, QImage):
        mime.setImageData(what)
    else:
        mime.setUrls([QUrl.fromLocalFile(str(path)) for path in what])
    how = (Qt.DropAction.CopyAction, mime, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        # Whole points are deprecated in the newest Qt, and are all that the oldest takes.
        enter = QDragEnterEvent(at, *how)
    for event in (enter, QDropEvent(QPointF(at), *how)):
        QApplication.sendEvent(widget, event)


def answer_file_dialogs(monkeypatch, path):
    for name in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))
