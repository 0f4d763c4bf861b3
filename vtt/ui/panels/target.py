"""The target's own card, under the open sheet."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton

from vtt.ui import theme
from vtt.ui.seat import QtSeat
from vtt.ui.tracker.cards import in_words
from vtt.ui.tracker.everyone import paint_row
from vtt.ui.widgets import CENTRE, clickable, plate, tip, write


class TargetCard(QAbstractButton):
    """It keeps its place when there is no target, so that nothing under it moves. A click opens the target's sheet."""

    def __init__(self, seat: QtSeat) -> None:
        super().__init__()
        self.seat = seat
        self.setFixedHeight(theme.px(40))
        clickable(self)
        self.clicked.connect(lambda: seat.select(seat.target))
        seat.changed.connect(self._refresh)
        seat.selection_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        target = self.seat.target
        words = f"Target: {in_words(self.seat, target)}" if target else "No target"
        self.setEnabled(target is not None)
        self.setAccessibleName(words)
        self.setToolTip(tip(f"{words}\nClick to open its sheet. Esc lets it go.") if target else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        seat, who, target = self.seat, self.seat.selected, self.seat.target
        with QPainter(self) as painter:
            if not (who and target):
                plate(painter, self.rect(), "panel", "card")
                words = "No target: click one on the map" if who else "No target"
                write(painter, self.rect(), words, theme.font(12), theme.colour("muted"), CENTRE)
                return
            plate(painter, self.rect(), "foe_tint", "failure" if self.underMouse() or self.hasFocus() else "foe_tint")
            play = seat.play
            far = (
                play.ruleset.relation(play, who, target)
                if play.creature(who).sheet and play.creature(target).sheet
                else ""
            )
            paint_row(painter, self.rect(), seat, target, " · ".join(filter(None, ["Target", far])))
