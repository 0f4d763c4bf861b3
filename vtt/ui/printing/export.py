"""Pages to a PDF file or a printer."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QSizeF
from PySide6.QtGui import QPagedPaintDevice, QPainter, QPdfWriter

from vtt.errors import UserError
from vtt.seats import Seat
from vtt.storage.disk import write_whole
from vtt.ui.printing.paper import Paper
from vtt.ui.printing.printout import PrintOptions, printout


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


def export_pdf(seat: Seat, out: Path, players: bool = False, paper: str = "a4", view: str = "plan") -> None:
    """The party's sheets, and the foes and the map of the scene in view."""
    play = seat.shown_to_players() if players else seat.play
    write_whole(out, pdf(printout(play, seat.picture, PrintOptions(view=view, players=players, paper=paper))))
