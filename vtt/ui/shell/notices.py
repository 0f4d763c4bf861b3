"""Messages that don't stop play: a passing note over the map, and banners that stay until dealt with."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from vtt.engine import Command
from vtt.seats import ChangeSet
from vtt.ui import theme
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import button, column, discard, frame, label, row

Buttons = Sequence[tuple[str, Callable[[], object]]]
_MOST_ECHOED = 8


class Toast(QFrame):
    """Says why something was refused, and lets the GM overrule it."""

    def __init__(self, seat: QtSeat, over: QWidget, top: Callable[[], int]) -> None:
        """`top` gives the height of what lies along the top of the map."""
        super().__init__(over)
        self.seat, self._over, self._top = seat, over, top
        self._command: Command | None = None
        self.setProperty("role", "notice")
        self.text = label(wrap=True)
        self.allow = button("Allow it anyway", self._allow, "primary", about="Waive the check. The log notes it.")
        dismiss = button("", self.hide, "flat", icon="close", about="Dismiss")
        layout = row(self.text, self.allow, dismiss, margin=9, spacing=10)
        layout.setStretchFactor(self.text, 1)
        self.setLayout(layout)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()
        seat.said.connect(self._say)
        seat.changed.connect(self._drop_stale_offer)
        seat.mode_changed.connect(self.hide)

    def _say(self, text: str, command: Command | None) -> None:
        self._command = command
        self.text.setText(text[:900])
        self.allow.setVisible(command is not None)
        room = self._over.width() - theme.px(24)
        buttons = theme.px(210 if command else 70)
        longest = max(map(self.text.fontMetrics().horizontalAdvance, self.text.text().split("\n")))
        width = min(longest + buttons + 8, theme.px(640), room)
        self.resize(width, max(self.heightForWidth(width), theme.px(44)))
        self.move((self._over.width() - width) // 2, self._top() + theme.px(12))
        self.show()
        self.raise_()
        self._timer.start(5000 + 50 * len(text[:900]))

    def _drop_stale_offer(self) -> None:
        if self._command is not None:
            self._command = None
            self.hide()

    def _allow(self) -> None:
        command = self._command
        self.hide()
        if command is not None:
            self.seat.do(command, waive=True)


def echo_results(seat: QtSeat, log: QWidget, change: ChangeSet) -> None:
    """Say over the map how the rolls came out, while another panel covers the log."""
    results = [event.text for event in change.events if event.outcome or event.kind in ("fall", "roll")]
    if results and log.visibleRegion().isEmpty():
        seat.say("\n".join(results[-_MOST_ECHOED:]))


class Banners(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shown: dict[str, QFrame] = {}
        self.column = column(spacing=0)
        self.setLayout(self.column)

    def put(self, name: str, text: str, buttons: Buttons = (), dismiss: str = "") -> None:
        """Show a banner in place of any of that name. `dismiss` is the caption of a last button that hides it."""
        self.take(name)
        layout = row(margin=7, spacing=8)
        layout.addWidget(label(text[:900], wrap=True), 1)
        for title, slot in (*buttons, (dismiss, lambda: self.take(name))) if dismiss else buttons:
            layout.addWidget(button(title, slot))
        self.shown[name] = frame(layout, "banner")
        self.shown[name].setAccessibleName(text[:900])
        self.column.addWidget(self.shown[name])

    def take(self, name: str) -> None:
        if banner := self.shown.pop(name, None):
            discard(banner)


class UnderMap(QVBoxLayout):
    """The place for a line of help under the map."""

    def __init__(self) -> None:
        super().__init__()
