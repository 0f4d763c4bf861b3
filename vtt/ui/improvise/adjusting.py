"""Adding to a roll: to the next one, and to one that is still open."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QSizePolicy

from vtt.engine import Adjustment
from vtt.engine.adjustment import OpenRoll
from vtt.ui import theme
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import Elided, button, caption, clickable, column, row, tell
from vtt.ui.widgets.popups import passing_menu
from vtt.words import capitalised

_SIDES = (4, 6, 8, 10, 12)


class NextRollCard(QFrame):
    """Each click adds to the next roll that the GM starts. The odds on the cards follow at once."""

    def __init__(self, seat: QtSeat) -> None:
        super().__init__()
        self.seat = seat
        self.setProperty("role", "card")
        self.setAccessibleName("Add to the next roll")
        self.title = Elided()
        self.title.setFont(theme.font(11))
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.clear = button("×", partial(seat.set_adjustment, Adjustment()), about="Add nothing to the next roll")
        self.clear.setFixedWidth(theme.px(18))
        self.modifiers = {amount: self._chip(Adjustment(amount), Adjustment(amount).words) for amount in (-2, -1, 1, 2)}
        self.dice = {sides: self._chip(Adjustment(0, sides), f"d{sides}") for sides in _SIDES}
        top = row(self.title, self.clear, spacing=2)
        top.setStretch(0, 1)
        chips = (row(*each.values(), spacing=2) for each in (self.modifiers, self.dice))
        self.setLayout(column(top, *chips, margin=4, spacing=3))
        edge, fill, ink = (theme.colour(name).name() for name in ("line", "bronze", "ground"))
        self.setStyleSheet(
            f"QPushButton {{ padding: 0; min-width: 0; min-height: {theme.px(16)}px; font-size: {theme.px(11)}px; "
            f"border: 1px solid {edge}; border-radius: {theme.px(5)}px; }}"
            f"QPushButton:focus {{ border-color: {fill}; }} QPushButton:checked {{ background: {fill}; color: {ink}; }}"
        )
        self.setFixedWidth(theme.px(138))
        seat.adjustment_changed.connect(self.refresh)
        self.refresh()

    def _chip(self, more: Adjustment, text: str) -> QPushButton:
        about = f"Give the next roll {more.words}"
        made = button(text, partial(self._add, more), about=about)
        made.setAccessibleName(about)
        made.setCheckable(True)
        made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        return made

    def _add(self, more: Adjustment) -> None:
        """A second click on a die takes it away."""
        now = self.seat.adjustment
        self.seat.set_adjustment(Adjustment(now.modifier) if more == Adjustment(0, now.extra_die) else now.plus(more))

    def refresh(self) -> None:
        now = self.seat.adjustment
        added = " ".join(filter(None, (Adjustment(now.modifier).words, f"+d{now.extra_die}" if now.extra_die else "")))
        tell(self.title, f"Next: {added}" if added else "Next roll", "" if added else "muted")
        self.clear.setVisible(bool(added))
        for chips, value in ((self.modifiers, now.modifier), (self.dice, now.extra_die)):
            for key, chip in chips.items():
                chip.setChecked(key == value)


class AdjustButton(QPushButton):
    """Opens to the rolls of the last action, or of the one that waits. It is there only while there are any."""

    def __init__(self, seat: QtSeat) -> None:
        super().__init__("+/− Roll", autoDefault=False)
        self.seat = seat
        self.setProperty("role", "chip")
        self.setAccessibleName("Add to a roll")
        self.setToolTip("Give a roll a modifier or an extra die. The dice that have fallen stay.")
        clickable(self)
        self.clicked.connect(self._open)
        seat.changed.connect(self.refresh)

    def refresh(self) -> None:
        self.setVisible(bool(self.seat.open_rolls()))

    def _open(self) -> None:
        menu, rolls = passing_menu(self, self.seat.changed), self.seat.open_rolls()
        menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        for roll in rolls:
            title = caption(roll.title + (f" ({roll.adjustment.words})" if roll.adjustment.words else ""))
            if not rolls[1:]:
                menu.addAction(title).setEnabled(False)
            self._fill(menu.addMenu(title) if rolls[1:] else menu, roll)
        menu.popup(self.mapToGlobal(QPoint(0, self.height())))

    def _fill(self, menu: QMenu, roll: OpenRoll) -> None:
        for group in ([Adjustment(amount) for amount in (3, 2, 1, -1, -2, -3)], [Adjustment(0, n) for n in _SIDES]):
            for more in group:
                menu.addAction(capitalised(more.words), partial(self.seat.adjust, roll.id, roll.adjustment.plus(more)))
            menu.addSeparator()
        if roll.adjustment.words:
            menu.addAction(f"Take back {roll.adjustment.words}", partial(self.seat.adjust, roll.id, Adjustment()))
