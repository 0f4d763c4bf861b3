"""How far the user has come. It is kept in the settings, since it belongs to the person and not to a campaign."""

from pathlib import Path

from vtt.rules import DEFAULT
from vtt.seats import Seat
from vtt.ui import theme

LESSON = "first-fight"
"""The name of the easy fight's sample, and the id of its scene."""
FINISHED = 99
_WELCOME = "guide/welcome"


def is_lesson(seat: Seat) -> bool:
    return seat.play.scene_id == LESSON


def applies(seat: Seat) -> bool:
    """The first game is taught by its easy fight, and Ardor by hints in any scene with a cast."""
    return is_lesson(seat) or (seat.play.ruleset.id == "ardor" and bool(seat.play.scene.placements))


def step_of(seat: Seat) -> int:
    saved = str(theme.settings().value(f"guide/{seat.play.ruleset.id}", "0"))
    return int(saved) if saved.isdecimal() else 0


def keep(seat: Seat, step: int) -> None:
    theme.settings().setValue(f"guide/{seat.play.ruleset.id}", step)


def restart_lesson() -> None:
    theme.settings().setValue(f"guide/{DEFAULT}", 0)


def expect_welcome(over: Path | None) -> None:
    """Have the welcome open with this campaign, until it is answered or another campaign is opened."""
    theme.settings().setValue(_WELCOME, str(over))


def welcome_due(seat: Seat) -> bool:
    over = theme.settings().value(_WELCOME)
    if over not in (None, str(seat.path)):
        end_welcome()
    return bool(over == str(seat.path))


def end_welcome() -> None:
    theme.settings().remove(_WELCOME)
