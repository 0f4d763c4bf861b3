"""The ways to the full sheet, which is imported on first use."""

from functools import partial

from vtt.ui.seat import QtSeat
from vtt.ui.shell.parts import Parts


def show_sheet(seat: QtSeat, parts: Parts, who: str | None = None) -> None:
    if who := who or seat.viewed:
        parts.call("full_sheet.page:FullSheet", who=who).open()
    else:
        seat.say("Click someone first.")


def connect(seat: QtSeat, parts: Parts) -> None:
    seat.sheet_wanted.connect(partial(show_sheet, seat, parts))
