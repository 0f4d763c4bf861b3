"""Rewinding a scene, and bringing back what was rewound."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from vtt.errors import UserError
from vtt.storage.campaign_file.steps import Future
from vtt.ui.files.file_dialogs import telling
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import caption
from vtt.words import counted

if TYPE_CHECKING:
    from vtt.ui.shell.window import MainWindow


def rewind(window: "MainWindow", step: int) -> None:
    """Asks first only where it would take back something that was done in another scene."""
    with telling(window):
        if conflict := window.seat.document.rewind_conflict(step):
            leave = partial(window.hide_banner, "rewind")
            window.show_banner(
                "rewind", conflict, [("Rewind anyway", partial(_rewind, window.seat, step)), ("Leave it", leave)]
            )
        else:
            _rewind(window.seat, step)


def _rewind(seat: QtSeat, step: int) -> None:
    seat.look_at(None)
    if seat.attempt(partial(seat.document.rewind, step)):
        seat.say("Rewound. What came after is kept: see Table › Timeline › Bring back.")


def redo_all(seat: QtSeat) -> None:
    """Redo to the end, or up to a step that would overwrite later work, which Redo itself asks about."""
    document = seat.document
    while document.next_step("redo"):
        if conflict := document.redo_conflict():
            raise UserError(f"{conflict} Use Redo to go on.")
        document.redo()


def _bring_back(seat: QtSeat, future: Future | None) -> None:
    seat.look_at(None)
    seat.attempt(partial(redo_all, seat) if future is None else partial(seat.document.recover, future))


def fill_futures(menu: QMenu, seat: QtSeat) -> None:
    from vtt.ui.timeline.bar import time_words

    menu.clear()
    if label := seat.document.redo_label:
        menu.addAction(caption(f"All that was just taken back, from “{label}” on"), partial(_bring_back, seat, None))
    for future in seat.document.futures():
        text = f"{time_words(future.time)}: {counted(future.steps, 'step')}, up to “{future.label}”"
        menu.addAction(caption(text), partial(_bring_back, seat, future))
    if menu.isEmpty():
        menu.addAction("Nothing has been rewound in this scene").setEnabled(False)
