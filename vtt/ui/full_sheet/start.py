"""The ways to the full sheet, which is imported on first use."""

from functools import partial

from PySide6.QtWidgets import QMenu

from vtt.ui.seat import QtSeat
from vtt.ui.shell.parts import Parts


def show_sheet(seat: QtSeat, parts: Parts, who: str | None = None) -> None:
    if who := who or seat.viewed:
        parts.call("full_sheet.page:FullSheet", who=who).open()
    else:
        seat.say("Click someone first.")


def connect(seat: QtSeat, parts: Parts) -> None:
    seat.sheet_wanted.connect(partial(show_sheet, seat, parts))


def add_entry(menu: QMenu, who: str, seat: QtSeat) -> None:
    menu.addAction("Full sheet…", partial(seat.sheet_wanted.emit, who))
