"""The scene's count of the saved and the lost."""

from PySide6.QtWidgets import QWidget

from vtt.engine.people.census import Headcount, headcount
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import label, row


class HeadcountLine(QWidget):
    """Hidden in a scene with no people. Call `refresh` once it has a parent."""

    def __init__(self, seat: QtSeat) -> None:
        super().__init__()
        self.seat = seat
        self.setAccessibleName("People in this scene")
        self.saved, self.in_danger, self.lost = label(role="good"), label(), label(role="error")
        self.setLayout(row(self.saved, None, self.in_danger, None, self.lost, spacing=4))
        seat.changed.connect(self.refresh)

    def refresh(self) -> None:
        count = headcount(self.seat.play.campaign, self.seat.play.scene_id)
        self.saved.setText(f"{count.saved} saved")
        self.in_danger.setText(f"{count.in_danger} in danger")
        self.lost.setText(f"{count.lost} lost")
        self.setVisible(count != Headcount())
