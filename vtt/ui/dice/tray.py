"""The dice tray: the latest roll, a button for each die, and a line for formulas."""

import re

from PySide6.QtCore import QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QGuiApplication,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QLineEdit, QSizePolicy, QWidget

from vtt.dice import BadFormula, distribution, parse
from vtt.engine.commands.dice import RollFormula, UseRealDice, player_of
from vtt.errors import BadInput
from vtt.seats import ChangeSet
from vtt.ui import theme
from vtt.ui.dice.chart import DistributionChart
from vtt.ui.dice.dice_view import DiceView
from vtt.ui.dice.shapes import paint_die
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import button, clickable, column, frame, heading, row, tip
from vtt.ui.widgets.keys import key_name

SIDES = (4, 6, 8, 10, 12, 20)
_CHART_WORK = 150_000
"""What the chart may cost while someone types: a few hundredths of a second."""
_PAUSE_MS = 180
_HELP = """Enter rolls; Up brings back earlier formulas.
2d4-2, d%, 4dF
4d6kh3 keeps the highest three; 4d6d1 drops the lowest
6#4d6d1 rolls it six times
{d8,d6}kh takes the higher die
3d6! explodes; 2d6ro1 rerolls ones once
{d8,d6,d6}>=4 counts successes
d20+5 # a comment"""


class DieButton(QAbstractButton):
    """A click rolls the die; with Shift, or the right button, it is added to the formula."""

    rolled = Signal(int)
    added = Signal(int)

    def __init__(self, sides: int) -> None:
        super().__init__()
        self.sides = sides
        self.setAccessibleName(f"Roll a d{sides}")
        self.setToolTip(tip(f"Roll a d{sides}. Right-click or {key_name('Shift')}+click adds it to the formula."))
        clickable(self)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        self.clicked.connect(self._clicked)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(34), theme.px(34))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(28), theme.px(30))

    def _clicked(self) -> None:
        shift = QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        (self.added if shift else self.rolled).emit(self.sides)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.added.emit(self.sides)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            lit = self.underMouse() or self.hasFocus()
            paint_die(painter, QRectF(self.rect()), self.sides, str(self.sides), "lit" if lit else "outline")


class LastDie(QWidget):
    """The highest die that counted in the latest roll, for the folded tray."""

    def __init__(self, dice_view: DiceView) -> None:
        super().__init__()
        self._dice_view = dice_view
        self.setFixedSize(theme.px(40), theme.px(34))

    def paintEvent(self, event: QPaintEvent) -> None:
        if (roll := self._dice_view.roll) and roll.dice and not self._dice_view.isVisible():
            die = max(roll.dice, key=lambda die: (die.kept, die.face))
            with QPainter(self) as painter:
                paint_die(painter, QRectF(0, 0, self.height(), self.height()), die.sides, str(die.face), "kept")


class FormulaLine(QLineEdit):
    """Remembers what was rolled, for the Up and Down keys."""

    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.earlier: list[str] = []
        self._index = 0
        self.setAccessibleName("Dice formula")
        self.setToolTip(tip(_HELP))

    def remember(self) -> None:
        """Keep the text, and select it: Enter rolls it again, and typing replaces it."""
        self.earlier = [*(text for text in self.earlier[-50:] if text != self.text()), self.text()]
        self._index = len(self.earlier) - 1
        self.selectAll()

    def point_at(self, place: int) -> None:
        # Qt counts UTF-16 units.
        start = len(self.text()[:place].encode("utf-16-le", "surrogatepass")) // 2
        self.setCursorPosition(start)
        self.cursorForward(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.earlier:
            shown = self.earlier[self._index] == self.text()
            self._index += (-1 if event.key() == Qt.Key.Key_Up else 1) * shown
            self._index = max(0, min(self._index, len(self.earlier) - 1))
            self.setText(self.earlier[self._index])
        elif event.key() == Qt.Key.Key_Escape:
            self.clear()
            self.clearFocus()
        else:
            super().keyPressEvent(event)

    def begin_with(self, text: str, earlier: list[str]) -> None:
        """Setting the text also empties the line's own undo."""
        self.earlier, self._index = earlier, max(0, len(earlier) - 1)
        self.setText(text)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()


class DiceTray(QWidget):
    """Rolls are the selected creature's, if this seat plays it; otherwise they are nobody's."""

    def __init__(self, seat: QtSeat) -> None:
        super().__init__()
        self.seat = seat
        self.dice_view = DiceView(seat)
        self.chart = DistributionChart()
        self.chart.setParent(self.dice_view)
        self.chart.hide()
        self.private, self.real = QCheckBox("Private"), QCheckBox("Real dice")
        self.private.setToolTip(tip("Rolls from the tray are kept from the players."))
        self.real.clicked.connect(self._switch_dice)
        self.dice = {sides: DieButton(sides) for sides in SIDES}
        for die in self.dice.values():
            die.rolled.connect(self._roll_one)
            die.added.connect(self._add)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.preview)
        self.formula = FormulaLine()
        self.formula.textChanged.connect(self._typed)
        self.formula.returnPressed.connect(self._roll_typed)
        self.formula.left.connect(self._show_dice)
        head = row(heading("Dice tray"), None, self.private, self.real, spacing=8)
        self._upper = frame(column(head, self.dice_view, self.formula, spacing=5))
        self._last = LastDie(self.dice_view)
        self.unfold = button("▴", lambda: self.set_open(not self.is_open), "flat", about="Formulas, and real dice")
        self.unfold.setAccessibleName("Open or fold the dice tray")
        # The dice are the lowest row, so that they stay under the pointer as the tray opens.
        self.setLayout(column(self._upper, row(self._last, *self.dice.values(), self.unfold, spacing=2), margin=5))
        self._upper.hide()
        seat.changed.connect(self._make_room)
        self.setAccessibleName("Dice tray")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        seat.changed.connect(self._refresh)
        seat.selection_changed.connect(self._refresh)
        seat.mode_changed.connect(self._swap_typing)
        self._others_typing: tuple[str, list[str]] = "", []
        self._typing_for_players = seat.for_players
        self._refresh()

    def _swap_typing(self) -> None:
        """The GM and the players each have their own formulas, since a comment may be a secret."""
        if self._typing_for_players != self.seat.for_players:
            self._typing_for_players = self.seat.for_players
            (text, earlier), self._others_typing = self._others_typing, (self.formula.text(), self.formula.earlier)
            self.formula.begin_with(text, earlier)
            self._show_dice()

    @property
    def is_open(self) -> bool:
        return not self._upper.isHidden()

    def set_open(self, opened: bool) -> None:
        self._upper.setVisible(opened)
        self.unfold.setText("▾" if opened else "▴")
        self._last.update()

    def _make_room(self, change: ChangeSet) -> None:
        """The log gets its room back when play goes on."""
        if any(event.outcome for event in change.events) and not self.formula.hasFocus():
            self.set_open(False)
        self._last.setToolTip(self.dice_view.toolTip())
        self._last.update()

    def take_over(self, old: "DiceTray") -> None:
        self.set_open(old.is_open)
        self.private.setChecked(old.private.isChecked())
        self._others_typing = old._others_typing
        self.formula.begin_with(old.formula.text(), old.formula.earlier)

    def _roller(self) -> str | None:
        who = self.seat.selected
        return who if who and self.seat.may_play(who) else None

    def _refresh(self) -> None:
        play, who = self.seat.play, self._roller()
        player = player_of(play, who)
        self.private.setVisible(not self.seat.for_players)
        self.real.setChecked(player.real_dice if player else play.campaign.gm_real_dice)
        self.real.setEnabled(player is not None or not self.seat.for_players)
        whose = player.name if player else "The GM"
        about = f"{whose} rolls real dice and types the faces. Select a player's hero to switch that player."
        self.real.setToolTip(tip(about))
        self.formula.setPlaceholderText(f"Roll for {play.name(who)[:20]}: 2d6+1" if who else "Roll: 2d6+1, {d8,d6}kh")

    def _switch_dice(self, on: bool) -> None:
        who = self._roller()
        self.seat.do(UseRealDice(who=who if player_of(self.seat.play, who) else None, on=on))
        self._refresh()

    def _roll(self, text: str) -> None:
        self.set_open(True)
        self._show_dice()
        private = self.private.isChecked() and not self.seat.for_players
        self.seat.do(RollFormula(formula=text, by=self._roller(), private=private))

    def _roll_one(self, sides: int) -> None:
        self._roll(f"d{sides}")

    def _roll_typed(self) -> None:
        try:
            parse(self.formula.text())
        except BadFormula as error:
            self._show_fault(error, "failure")
            self.formula.point_at(error.place)
        else:
            self.formula.remember()
            self._roll(self.formula.text())

    def _add(self, sides: int) -> None:
        text = "" if self.formula.hasSelectedText() else self.formula.text().strip()
        if same := re.search(rf"(?:^|(?<=\+))(\d{{0,3}})d{sides}$", text):
            text = f"{text[: same.start()]}{int(same[1] or 1) + 1}d{sides}"
        else:
            text += f"{'+' if text else ''}d{sides}"
        self.set_open(True)
        self.formula.setFocus()
        self.formula.setText(text)

    def _typed(self) -> None:
        self._pause.start()

    def preview(self) -> None:
        """Say how the text reads, and chart its totals."""
        if not self.formula.text().strip():
            self._show_dice()
            return
        try:
            formula = parse(self.formula.text())
            odds = distribution(formula.once, _CHART_WORK)
        except BadFormula as error:
            self._show_fault(error, "muted")
        except BadInput:
            self.chart.hide()
            self.dice_view.say((f"{formula.reading} (too many outcomes to chart)", "ink"))
        else:
            self.dice_view.say(
                (f"{formula.reading}: mean {odds.mean:.1f}{' each' * (formula.times > 1)}", "ink"), covered=True
            )
            self.chart.plot({total: ways / odds.out_of for total, ways in odds.ways.items()})
            self.chart.setGeometry(self.dice_view.areas()[0].toRect())
            self.chart.show()

    def _show_fault(self, error: BadFormula, ink: str) -> None:
        self._pause.stop()
        self.chart.hide()
        self.dice_view.say((f"At character {error.place + 1}: {error.cause}", ink))

    def _show_dice(self) -> None:
        self._pause.stop()
        self.chart.hide()
        self.dice_view.say(None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.chart.setGeometry(self.dice_view.areas()[0].toRect())
