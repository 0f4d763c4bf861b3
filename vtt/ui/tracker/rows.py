"""A row of cards or tokens that follows a list of creatures."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QLayout, QWidget

from vtt.ui.seat import QtSeat
from vtt.ui.tracker.cards import CreatureButton
from vtt.ui.widgets import discard

MOST_HEROES = 8
"""Any more fold away with the others, or their cards would cover the map."""


def heroes_in_view(seat: QtSeat) -> list[str]:
    """The campaign's heroes, on this map or not. Those who are here have the first claim to a card."""
    play = seat.play
    heroes = [each.id for each in play.campaign.creatures.values() if each.side == "heroes" and each.sheet]
    return sorted(heroes, key=lambda who: who not in play.scene.placements)[:MOST_HEROES]


class CreatureRow(QWidget):
    menu_wanted = Signal(str, QPoint)

    def __init__(self, layout: QLayout, make: Callable[[str], CreatureButton]) -> None:
        super().__init__()
        self.buttons: dict[str, CreatureButton] = {}
        self._layout, self._make = layout, make
        self.setLayout(layout)

    def put(self, creatures: Sequence[str]) -> None:
        if list(self.buttons) != list(creatures):
            for old in self.buttons.values():
                self._layout.removeWidget(old)
                discard(old)
            self.buttons = {who: self._make(who) for who in creatures}
            for new in self.buttons.values():
                new.menu_wanted.connect(self.menu_wanted)
                self._layout.addWidget(new)
                new.show()
        for each in self.buttons.values():
            each.refresh()
