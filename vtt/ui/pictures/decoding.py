"""A picture of pixels to an upright sRGB image. Safe on any thread, and for any bytes."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QByteArray, QDataStream, QIODevice, QObject, QSize, Qt
from PySide6.QtGui import QColorSpace, QImage, QImageIOHandler, QImageReader, QImageWriter, QTransform

from vtt.errors import BadInput
from vtt.storage.formats import PICTURES, wrong_kind
from vtt.ui.background import Job, Report
from vtt.ui.pictures.headers import is_cut_short, raster_kind, transformation

MOST_PIXELS = 300_000_000
MOST_BYTES = 500 * 2**20
ANIMATED = "The picture is animated: its first frame is used."
_PAGES = "The picture has several pages: the first is used."
_LARGE = 8 * 2**20
_REPORT_SECONDS = 0.02
_Turn = QImageIOHandler.Transformation


class Facts(NamedTuple):
    """What is known of a picture without decoding it."""

    kind: str
    width: int
    height: int
    """The upright picture's size in pixels."""
    notices: tuple[str, ...] = ()
    """What the user should be told, such as that only the first frame is used."""


def inspect(data: bytes) -> Facts:
    """A picture's kind and size, quickly. Raises BadInput for anything that is no picture, or past the limits."""
    kind = _kind(data)
    reader, _stream = _reader(data, kind)
    size = checked_size(reader.size(), kind)
    size = size.transposed() if _Turn.TransformationRotate90 in transformation(reader, data) else size
    # To Qt an animated PNG is a still one.
    animated = b"acTL" in data[: data.find(b"IDAT")] if kind == "png" else reader.imageCount() > 1
    return Facts(kind, size.width(), size.height(), (_PAGES if kind == "tiff" else ANIMATED,) * animated)


def decode(data: bytes, longest: int | None = None, report: Report | None = None) -> QImage:
    """The picture, upright and in sRGB, no larger than `longest` on either side. Raises BadInput."""
    kind = _kind(data)
    reader, stream = _reader(data, kind)
    size, turn = checked_size(reader.size(), kind), transformation(reader, data)
    if longest and max(size.width(), size.height()) > longest:
        reader.setScaledSize(fitted(size, longest))
    image = _read_reporting(reader, stream, len(data), report) if report else reader.read()
    if image.isNull():
        raise BadInput(f"the {kind.upper()} picture is damaged: its pixels can't be read")
    return _finished(image, turn)


def plain(data: bytes, report: Report | None = None) -> bytes:
    """A BMP or a TIFF as a PNG, which is smaller and which every browser shows. Any other picture as it is."""
    return png(decode(data, None, report)) if raster_kind(data) in ("bmp", "tiff") else data


def decode_later(data: bytes, longest: int | None, parent: QObject, done: Callable[[QImage | None], object]) -> None:
    """Decode in the background, then call `done` on the UI thread, with None for a damaged picture."""

    def work(report: Report) -> QImage | None:
        with suppress(BadInput):
            # Reporting takes another thread, which only a large file is worth.
            return decode(data, longest, report if len(data) > _LARGE else None)
        return None

    job = Job(work, parent)
    job.finished.connect(lambda: done(job.future.result()))
    job.finished.connect(job.deleteLater)


def _kind(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise BadInput(f"the picture is larger than the limit of {MOST_BYTES // 2**20} MB")
    kind = raster_kind(data)
    if kind is None:
        raise wrong_kind(data, *PICTURES)
    if is_cut_short(data, kind):
        raise BadInput(f"the {kind.upper()} picture is cut short or damaged: it ends at byte {len(data):,}")
    return kind


def _read_reporting(reader: QImageReader, stream: QDataStream, size: int, report: Report) -> QImage:
    """Qt's readers report no progress and can't be stopped, so one is watched, and left to finish if cancelled."""
    device, thread = stream.device(), ThreadPoolExecutor(1, "decoding")
    report(0, size)
    # The stream goes along, so that it lasts as long as the reading.
    reading = thread.submit(lambda _kept: reader.read(), stream)
    thread.shutdown(wait=False)
    while wait([reading], _REPORT_SECONDS).not_done:
        report(device.pos(), size)
    report(size, size)
    return reading.result()


def _reader(data: bytes, kind: str) -> tuple[QImageReader, QDataStream]:
    """A reader, and the stream that owns its buffer. The caller must keep both."""
    # Qt's own limit is far below ours, and gives no reason. 16-bit colour takes 8 bytes a pixel.
    QImageReader.setAllocationLimit(MOST_PIXELS * 8 // 2**20 + 1)
    # A buffer made in Python takes the interpreter's lock while the reader holds one of Qt's, and so can deadlock with
    # a window that is loading an icon. A stream's buffer is made by Qt.
    stream = QDataStream(QByteArray(data))
    reader = QImageReader(stream.device(), QByteArray(kind.encode()))
    reader.setAutoDetectImageFormat(False)
    reader.setAutoTransform(False)
    return reader, stream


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


def _finished(image: QImage, turn: _Turn) -> QImage:
    usual = QImage.Format.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else QImage.Format.Format_RGB32
    srgb = QColorSpace(QColorSpace.NamedColorSpace.SRgb)
    if image.colorSpace().isValid() and image.colorSpace() != srgb:
        managed = image.convertedToColorSpace(srgb, usual)
        image = image if managed.isNull() else managed
    image = image.convertToFormat(usual)
    across, down = (-1 if flip in turn else 1 for flip in (_Turn.TransformationMirror, _Turn.TransformationFlip))
    return image.transformed(QTransform().rotate(90 * (_Turn.TransformationRotate90 in turn)).scale(across, down))


def png(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    QImageWriter(buffer, QByteArray(b"png")).write(image)
    return bytes(buffer.data().data())
