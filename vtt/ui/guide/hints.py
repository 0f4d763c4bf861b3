"""The first-run guide: a card over the map, which moves on when its hint has been followed."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QFrame

from vtt.seats import ChangeSet
from vtt.ui import theme
from vtt.ui.seat import QtSeat
from vtt.ui.shell.map_panels import MapPanels
from vtt.ui.tracker.bar import Tracker
from vtt.ui.widgets import button, column, label, row

_SETTING = "guide/hint"


class Hint(NamedTuple):
    text: str
    followed: Callable[[QtSeat, ChangeSet], bool]


HINTS = (
    Hint(
        "Begin with the button at the top right. Nothing here asks “are you sure?”: there is always Undo.",
        lambda seat, change: bool(seat.round.waiting),
    ),
    Hint("Click someone whose turn it is, then click their target.", lambda seat, change: seat.target is not None),
    Hint(
        "Click an action under the map, or press its number. The log on the right shows the arithmetic.",
        lambda seat, change: any(event.dice for event in change.events),
    ),
    Hint(
        "Drag a token to move it. Before you let go, it tells you the cost, or the fall.",
        lambda seat, change: any(event.path for event in change.events),
    ),
    Hint(
        "All is saved as you go. Build, at the top, changes the map. The scene's name opens the other scenes, "
        "and View › Journal has the GM's notes.",
        lambda seat, change: seat.building,
    ),
)


class Guide(QFrame):
    def __init__(self, seat: QtSeat, tracker: Tracker, panels: MapPanels) -> None:
        super().__init__(panels.notes)
        self.seat = seat
        tracker.notes.addWidget(self)
        self.setAccessibleName("Hint")
        saved = str(theme.settings().value(_SETTING, "0"))
        self.number = int(saved) if saved.isdecimal() else 0
        self._count, self.text = label(role="heading"), label(wrap=True)
        self.next = button("Next", lambda: self.go_to(self.number + 1), "chip")
        self.dismiss = button("", lambda: self.go_to(len(HINTS)), "flat", icon="close", about="No more hints")
        self.setLayout(column(row(self._count, None, self.next, self.dismiss), self.text, margin=2, spacing=2))
        self.seat.changed.connect(self._check)
        self.seat.selection_changed.connect(self._check)
        self.seat.mode_changed.connect(self._check)
        self._show()

    def go_to(self, number: int) -> None:
        self.number = number
        theme.settings().setValue(_SETTING, number)
        self._show()

    def _check(self, change: ChangeSet | None = None) -> None:
        if self.number < len(HINTS) and HINTS[self.number].followed(self.seat, change or ChangeSet()):
            self.go_to(self.number + 1)
        self._show()

    def _show(self) -> None:
        seat = self.seat
        wanted = (
            self.number < len(HINTS) and not (seat.for_players or seat.building) and bool(seat.play.scene.placements)
        )
        self.setVisible(wanted)
        if wanted:
            self._count.setText(f"HINT {self.number + 1} OF {len(HINTS)}")
            self.text.setText(HINTS[self.number].text)
            self.next.setText("Next" if self.number + 1 < len(HINTS) else "Done")
