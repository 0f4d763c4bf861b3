"""A PNG, JPEG, WebP or GIF to an upright sRGB image. Safe on any thread, and for any bytes."""

from typing import NamedTuple

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QSize, Qt
from PySide6.QtGui import QColorSpace, QImage, QImageReader, QImageWriter, QTransform

from vtt.errors import BadInput
from vtt.ui.background import Watch
from vtt.ui.pictures.headers import Header, raster_kind, read_header

MOST_PIXELS = 300_000_000
MOST_BYTES = 500 * 2**20
KINDS = "PNG, JPEG, WebP, GIF or SVG"
ANIMATED = "The picture is animated: its first frame is used."
_UPRIGHT = {
    2: (-1, 0, 0, 1),
    3: (-1, 0, 0, -1),
    4: (1, 0, 0, -1),
    5: (0, 1, 1, 0),
    6: (0, 1, -1, 0),
    7: (0, -1, -1, 0),
    8: (0, -1, 1, 0),
}


class Facts(NamedTuple):
    """What is known of a picture without decoding it."""

    kind: str
    width: int
    height: int
    """Pixels, upright."""
    notices: tuple[str, ...] = ()
    """What the user should be told, such as that only the first frame is used."""


class _Watched(QBuffer):
    """Qt's readers report no progress and can't be stopped, but the bytes that they ask for can."""

    def __init__(self, data: bytes, watch: Watch) -> None:
        super().__init__()
        self.setData(QByteArray(data))
        self._data, self._watch = data, watch

    def readData(self, most: int) -> bytes:
        at = self.pos()
        return self._data[at : at + most] if self._watch(at / len(self._data)) else b""


def inspect(data: bytes) -> Facts:
    """A picture's kind and size, quickly. Raises BadInput for anything that is no picture, or past the limits."""
    kind = _kind(data)
    header = read_header(data, kind)
    reader, _buffer = _reader(data, kind, None)
    size = checked_size(reader.size(), kind)
    size = size.transposed() if header.orientation >= 5 else size
    return Facts(kind, size.width(), size.height(), (ANIMATED,) * header.animated)


def decode(data: bytes, longest: int | None = None, watch: Watch | None = None) -> QImage:
    """The picture, upright and in sRGB, no larger than `longest` on either side. Raises BadInput."""
    kind = _kind(data)
    header = read_header(data, kind)
    reader, _buffer = _reader(data, kind, watch)
    size = checked_size(reader.size(), kind)
    if longest and max(size.width(), size.height()) > longest:
        reader.setScaledSize(fitted(size, longest))
    image = reader.read()
    if image.isNull():
        raise BadInput(f"the {kind.upper()} picture is damaged: its pixels can't be read")
    return _finished(image, header)


def _kind(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise BadInput(f"the picture is larger than the limit of {MOST_BYTES // 2**20} MB")
    if kind := raster_kind(data):
        return kind
    raise BadInput(f"this is not a {KINDS} picture" if data else "the file is empty")


def _reader(data: bytes, kind: str, watch: Watch | None) -> tuple[QImageReader, QBuffer]:
    """The reader does not own its buffer, so the caller must keep both."""
    # Qt's own limit is far below ours, and gives no reason. 16-bit colour takes 8 bytes a pixel.
    QImageReader.setAllocationLimit(MOST_PIXELS * 8 // 2**20 + 1)
    buffer = _Watched(data, watch) if watch else QBuffer()
    if watch is None:
        buffer.setData(QByteArray(data))
    buffer.open(QIODevice.OpenModeFlag.ReadOnly)
    reader = QImageReader(buffer, QByteArray(kind.encode()))
    reader.setAutoDetectImageFormat(False)
    reader.setAutoTransform(False)
    return reader, buffer


def checked_size(size: QSize, kind: str) -> QSize:
    if size.isEmpty():
        raise BadInput(f"the {kind.upper()} picture is damaged: its header gives no usable size")
    if size.width() * size.height() > MOST_PIXELS:
        raise BadInput(
            f"the picture is {size.width():,} × {size.height():,} pixels, "
            f"and the limit is {MOST_PIXELS // 1_000_000} megapixels: save a smaller copy"
        )
    return size


def fitted(size: QSize, longest: int) -> QSize:
    return size.scaled(longest, longest, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))


def _finished(image: QImage, header: Header) -> QImage:
    usual = QImage.Format.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else QImage.Format.Format_RGB32
    srgb = QColorSpace(QColorSpace.NamedColorSpace.SRgb)
    if image.colorSpace().isValid() and image.colorSpace() != srgb:
        managed = image.convertedToColorSpace(srgb, usual)
        image = image if managed.isNull() else managed
    image = image.convertToFormat(usual)
    if header.orientation in _UPRIGHT:
        image = image.transformed(QTransform(*_UPRIGHT[header.orientation], 0, 0))
    return image


def png(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    QImageWriter(buffer, QByteArray(b"png")).write(image)
    return bytes(buffer.data().data())
