"""The buttons that choose the floor in view."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from vtt.ui import theme
from vtt.ui.bindings import DOWN, UP
from vtt.ui.map.core.floors import Floors
from vtt.ui.map.core.state import MapState
from vtt.ui.widgets import button, caption, column, tip
from vtt.ui.widgets.keys import key_name
from vtt.words import one_line

_MOST = 7
"""Of a taller building, the floors round the one in view have buttons."""


def floor_title(floors: Floors, floor: int | None) -> str:
    """'Outside', '−1 · Cellar', or with several rooms '0 · Hall…'."""
    if floor is None:
        return "Outside"
    rooms = [room for room in floors.rooms.values() if room.level == floor]
    name = one_line(rooms[0].name) or "Room" if rooms else "Beneath"
    return f"{floor} · ".replace("-", "−") + name + "…" * (len(rooms) > 1)


class FloorControl(QFrame):
    def __init__(self, state: MapState, over: QWidget) -> None:
        super().__init__(over)
        self._state = state
        self._floors: list[int | None] = []
        self._shown: object = None
        self.setProperty("role", "segments")
        self.setAccessibleName("Floors")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.buttons: list[QPushButton] = []
        self._column = column(margin=3, spacing=1)
        self.setLayout(self._column)
        self.move(theme.px(12), theme.px(12))
        self.hide()

    def refresh(self, wanted: bool) -> None:
        board = self._state.board
        floors, floor = board.places.floors, board.cut.floor
        self.setVisible(wanted and len(floors.choices) > 1)
        if self.isHidden() or self._shown == (floors, floor):
            return
        self._shown = floors, floor
        first = max(0, min(floors.choices.index(floor) - _MOST // 2, len(floors.choices) - _MOST))
        self._floors = floors.choices[first : first + _MOST]
        for n in range(len(self.buttons), len(self._floors)):
            self.buttons.append(button("", partial(self._choose, n), "floor"))
            self.buttons[n].setCheckable(True)
            self._column.addWidget(self.buttons[n])
        for n, each in enumerate(self.buttons):
            each.setVisible(n < len(self._floors))
        for each, level in zip(self.buttons, self._floors, strict=False):
            title = floor_title(floors, level)
            each.setText(caption(each.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, theme.px(120))))
            each.setAccessibleName(title)
            about = "Put every roof on" if level is None else f"Cut the map away to level {level}"
            each.setToolTip(tip(f"{about} ({key_name(UP)}, {key_name(DOWN)})"))
            each.setChecked(level == floor)
        self.adjustSize()

    def _choose(self, n: int) -> None:
        self.buttons[n].setChecked(True)
        self._state.set_floor(self._floors[n])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click between two buttons is not a click on the map."""
