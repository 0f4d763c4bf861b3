"""The menu of an entry of the log."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from vtt.errors import UserError
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import caption
from vtt.ui.widgets.popups import passing_menu

_MOST_LINES = 8


def show_entry_menu(seat: QtSeat, window: QWidget, step: int, at: QPoint) -> None:
    """Offer to mend the entry's step. Under that stands what it would change, or why it can't be done."""
    if seat.for_players:
        return
    menu = passing_menu(window, seat.changed)
    try:
        mend = seat.mending(step)
    except UserError as error:
        menu.addAction("This step can't be mended").setEnabled(False)
        lines = [str(error)]
    else:
        menu.addAction(caption(f"Take back the losses and gains of “{mend.title}”"), partial(seat.do, mend))
        lines = [each.words for each in mend.mended]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [f"and {len(lines) - _MOST_LINES + 1} others"]
    menu.addSeparator()
    for line in lines:
        menu.addAction(caption(line)).setEnabled(False)
    menu.popup(at)
