"""The button called "The party"."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from vtt.ui.group.members import Group
from vtt.ui.map import MapView
from vtt.ui.seat import QtSeat
from vtt.ui.tracker.bar import Tracker
from vtt.ui.widgets import button
from vtt.ui.widgets.keys import key_name


class PartyButton(QObject):
    """A click on it selects the party, and a drag from it carries the party across the map."""

    def __init__(self, seat: QtSeat, view: MapView, tracker: Tracker) -> None:
        super().__init__(view)
        self.group, self.view = Group.of(seat), view
        about = f"Select the whole party ({key_name('Shift+P')}), or drag from here to where it goes"
        self.button = button("The party", self.choose, "chip", about=about)
        self.button.installEventFilter(self)
        self._pressed = self._carrying = False
        tracker.tools.addWidget(self.button)

    def choose(self) -> None:
        self.group.choose_party()
        self.view.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        kind, at = event.type(), self.view.mapFromGlobal(event.globalPosition())
        on_button = self.button.rect().contains(event.position().toPoint())
        if kind == QEvent.Type.MouseButtonPress and event.button() == Qt.MouseButton.LeftButton:
            self._pressed = True
        elif kind == QEvent.Type.MouseMove and self._pressed and not on_button:
            self._pressed, self._carrying = False, True
            self.button.setDown(False)
            self.group.choose_party()
            self.view.carry_group(at)
        carrying = self._carrying
        if carrying and on_button and kind == QEvent.Type.MouseButtonRelease:
            self.view.cancel_gesture()
        if carrying:
            passed = QMouseEvent(kind, at, event.globalPosition(), event.button(), event.buttons(), event.modifiers())
            QApplication.sendEvent(self.view, passed)
        if kind == QEvent.Type.MouseButtonRelease and event.button() == Qt.MouseButton.LeftButton:
            self._pressed, self._carrying = False, False
        return carrying
