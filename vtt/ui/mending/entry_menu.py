"""The menu of an entry of the log."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QWidgetAction

from vtt.errors import UserError
from vtt.ui import theme
from vtt.ui.panels.log import Log
from vtt.ui.seat import QtSeat
from vtt.ui.shell.parts import Parts
from vtt.ui.widgets import caption, column, frame, label
from vtt.ui.widgets.popups import passing_menu

_MOST_LINES = 8


def add_to_log(seat: QtSeat, log: Log, parts: Parts) -> None:
    log.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    log.list.customContextMenuRequested.connect(partial(_show_menu, seat, log, parts))


def _show_menu(seat: QtSeat, log: Log, parts: Parts, at: QPoint) -> None:
    """Offer to mend the entry's step. Under that stands what it would change, or why it can't be done."""
    step = log.step_at(at)
    if step is None or seat.for_players:
        return
    if seat.past is not None:
        # A click on an entry looks back at it, and nothing can be changed there.
        parts.call("timeline.bar:TimeBar.leave")
    menu = passing_menu(log, seat.changed)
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
    words, note = label("\n".join(line[:300] for line in lines), wrap=True), QWidgetAction(menu)
    words.setMinimumWidth(theme.px(340))
    note.setDefaultWidget(frame(column(words, margin=10)))
    menu.addAction(note)
    menu.popup(log.list.viewport().mapToGlobal(at))
