"""Bringing up the welcome or a guide. Neither is imported for a user who is past them."""

from vtt.ui.guide import progress
from vtt.ui.seat import QtSeat
from vtt.ui.shell.parts import Parts

_GUIDE = "guide.bar:Guide"


def start(seat: QtSeat, parts: Parts) -> None:
    def guide_if_due() -> None:
        if progress.applies(seat):
            seat.changed.disconnect(guide_if_due)
            parts.part(_GUIDE)

    if progress.welcome_due(seat):
        parts.call("guide.welcome:Welcome.open")
    if progress.step_of(seat) < progress.FINISHED:
        seat.changed.connect(guide_if_due)
        guide_if_due()


def show_hints(parts: Parts) -> None:
    parts.call(f"{_GUIDE}.go_to", number=0)
