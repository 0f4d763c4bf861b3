"""All of the phones that is loaded with the window: an offer to carry on where the last evening stopped."""

from vtt.ui import theme
from vtt.ui.seat import QtSeat
from vtt.ui.shell.notices import Banners
from vtt.ui.shell.parts import Parts

LEFT_OPEN = "phones/left-open"
"""The setting that names the campaign whose phones were in when its window closed."""
AGAIN = "phones-again"


def offer_again(seat: QtSeat, banners: Banners, parts: Parts) -> None:
    def carry_on() -> None:
        parts.call("phones.controls:PhoneControls.carry_on")

    def decline() -> None:
        theme.settings().remove(LEFT_OPEN)
        banners.take(AGAIN)

    if seat.path and theme.settings().value(LEFT_OPEN) == str(seat.path):
        buttons = ("Let phones in again", carry_on), ("Not now", decline)
        banners.put(AGAIN, "Phones were at this table last time, and still have their seats.", buttons)
