"""A scene's picture, kept at several sizes so that painting it costs the same however large it is."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage

from vtt.errors import UserError
from vtt.model import Backdrop
from vtt.ui.map.scenery.faces import Canvas

Pictures = Callable[[str], bytes | None]
"""Gives a stored picture by its hash."""

LONGEST = 8192
_SMALLEST = 256


def stored(pictures: Pictures | None, name: str) -> bytes:
    """A picture's bytes; none for one that is missing, so that the map shows without it."""
    try:
        return (pictures and pictures(name)) or b""
    except (UserError, LookupError):
        return b""


def pyramid(data: bytes, longest: int = LONGEST) -> list[QImage]:
    """The picture, then each half of the one before; empty if it is damaged. It can run on any thread."""
    from vtt.ui.pictures import decode

    try:
        sizes = [decode(data, longest)]
    except UserError:
        return []
    while (side := max(sizes[-1].width(), sizes[-1].height())) > _SMALLEST and min(sizes[-1].size().toTuple()) > 1:
        mode = Qt.AspectRatioMode.KeepAspectRatio
        sizes.append(sizes[-1].scaled(side // 2, side // 2, mode, Qt.TransformationMode.SmoothTransformation))
    return sizes


def extent(backdrop: Backdrop) -> QRectF:
    """Where it lies on the plan."""
    scale = backdrop.metres_per_pixel
    return QRectF(*backdrop.at, backdrop.width * scale, backdrop.height * scale)


def hang(canvas: Canvas, backdrop: Backdrop, sizes: list[QImage]) -> None:
    """Give a canvas the picture to paint wherever the scenery asks for it."""
    box, painter = extent(backdrop), canvas.painter
    wanted = box.width() * canvas.pixels / (2 if canvas.draft else 1)
    image = next((size for size in reversed(sizes) if size.width() >= wanted), sizes[0] if sizes else None)

    def paint(z: float) -> None:
        painter.save()
        painter.translate(0, -z * canvas.slant.lift)
        painter.scale(1, canvas.slant.squash)
        painter.rotate(90 * canvas.lens.camera.turn)
        if image is None:
            painter.fillRect(box, Qt.GlobalColor.darkGray)
        else:
            painter.drawImage(box, image)
        painter.restore()

    canvas.picture = paint
