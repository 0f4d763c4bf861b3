"""Rewinding a scene, and bringing back what was rewound."""

from datetime import date, datetime
from functools import partial

from PySide6.QtWidgets import QMenu

from vtt.seats import Future
from vtt.ui.seat import QtSeat
from vtt.ui.shell.notices import Banners
from vtt.ui.widgets import caption
from vtt.words import counted


def time_words(seconds: float | None) -> str:
    if seconds is None:
        return ""
    time = datetime.fromtimestamp(seconds)
    return f"{time:%H:%M}" if time.date() == date.today() else f"{time.day} {time:%b}, {time:%H:%M}"


def rewind(seat: QtSeat, banners: Banners, step: int) -> None:
    """Asks first only where it would take back something that was done in another scene."""
    with seat.telling():
        if conflict := seat.timeline().rewind_conflict(step):
            banners.put("rewind", conflict, [("Rewind anyway", partial(_rewind, seat, step))], dismiss="Leave it")
        else:
            _rewind(seat, step)


def _rewind(seat: QtSeat, step: int) -> None:
    seat.look_at(None)
    with seat.telling():
        seat.timeline().rewind(step)
        seat.say("Rewound. What came after is kept: see Table › Timeline › Bring back.")


def _bring_back(seat: QtSeat, future: Future | None) -> None:
    seat.look_at(None)
    with seat.telling():
        seat.timeline().bring_back(future)


def list_futures(menu: QMenu, seat: QtSeat) -> None:
    timeline = seat.timeline()
    if label := timeline.redo_label:
        menu.addAction(caption(f"All that was just taken back, from “{label}” on"), partial(_bring_back, seat, None))
    for future in timeline.futures():
        text = f"{time_words(future.time)}: {counted(future.steps, 'step')}, up to “{future.label}”"
        menu.addAction(caption(text), partial(_bring_back, seat, future))
