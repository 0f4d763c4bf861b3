"""Pages to a PDF file or a printer."""

from collections.abc import Sequence

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QSizeF
from PySide6.QtGui import QPagedPaintDevice, QPainter, QPdfWriter

from vtt.errors import UserError
from vtt.ui.printing.paper import Paper


def paint_pages(paper: Paper, device: QPagedPaintDevice, pages: Sequence[int] | None = None) -> None:
    painter = QPainter()
    if not painter.begin(device):
        raise UserError("The printer can't be used. Check it, or save a PDF.")
    try:
        for count, index in enumerate(range(len(paper.pages)) if pages is None else pages):
            if count:
                device.newPage()
            paper.paint(painter, index, QSizeF(device.width(), device.height()))
    finally:
        painter.end()


def pdf(paper: Paper) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(paper.title)
    writer.setCreator("Skysea")
    writer.setPageSize(paper.page_size)
    writer.setPageMargins(QMarginsF())
    paint_pages(paper, writer)
    return bytes(buffer.data().data())
