"""The tick that stages new creatures unseen."""

from PySide6.QtWidgets import QCheckBox

from vtt.ui.seat import QtSeat
from vtt.ui.widgets import tip


class UnseenTick(QCheckBox):
    """All of a window's ticks are one setting, so it holds whichever panel a creature comes from."""

    def __init__(self, seat: QtSeat, text: str = "Unseen") -> None:
        super().__init__(text)
        self.setAccessibleName("Place tokens unseen")
        self.setToolTip(tip("New foes, bystanders and markers are staged unseen by the players."))
        self.setChecked(seat.placing_unseen)
        self.toggled.connect(seat.place_unseen)
        seat.placing_changed.connect(self.setChecked)
