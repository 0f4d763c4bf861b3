"""Rewinding a scene, and bringing back what was rewound."""

from datetime import date, datetime
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from vtt.seats import Future
from vtt.ui.background import wait_for
from vtt.ui.seat import QtSeat
from vtt.ui.shell.notices import Banners
from vtt.ui.widgets import caption
from vtt.words import counted


def time_words(seconds: float | None) -> str:
    if seconds is None:
        return ""
    time = datetime.fromtimestamp(seconds)
    return f"{time:%H:%M}" if time.date() == date.today() else f"{time.day} {time:%b}, {time:%H:%M}"


def rewind(seat: QtSeat, banners: Banners, step: int, *, anyway: bool = False) -> None:
    """Asks first only where it would take back something that was done in another scene."""
    with seat.telling():
        timeline = seat.timeline()
        jump = wait_for(banners.window(), "Rewinding…", partial(timeline.rewinding, step), only_reads=True)
        if jump.conflict and not anyway:
            again = partial(rewind, seat, banners, step, anyway=True)
            banners.put("rewind", jump.conflict, [("Rewind anyway", again)], dismiss="Leave it")
        else:
            seat.look_at(None)
            timeline.jump(jump)
            seat.say("Rewound. What came after is kept: see Table › Timeline › Bring back.")


def _bring_back(window: QWidget, seat: QtSeat, future: Future | None) -> None:
    seat.look_at(None)
    with seat.telling():
        timeline = seat.timeline()
        jump = wait_for(window, "Bringing it back…", partial(timeline.returning, future), only_reads=True)
        timeline.jump(jump)
        if jump.conflict:
            seat.say(f"{jump.conflict} Use Redo to go on.")


def list_futures(menu: QMenu, window: QWidget, seat: QtSeat) -> None:
    bring_back = partial(_bring_back, window, seat)
    timeline = seat.timeline()
    if label := timeline.redo_label:
        menu.addAction(caption(f"All that was just taken back, from “{label}” on"), partial(bring_back, None))
    for future in timeline.futures():
        text = f"{time_words(future.time)}: {counted(future.steps, 'step')}, up to “{future.label}”"
        menu.addAction(caption(text), partial(bring_back, future))
