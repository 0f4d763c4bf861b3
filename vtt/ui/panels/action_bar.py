"""What the selected creature can do, each with its cost and odds, or why it is barred."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QMenu, QSizePolicy, QWidget

from vtt.engine import Action
from vtt.engine.advice import Advice
from vtt.ui import theme
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import CENTRE, RIGHT, WRAP, button, caption, clickable, label, plate, row, tip, write
from vtt.ui.widgets.odds_bar import paint_chances
from vtt.ui.widgets.popups import passing_menu

MOST_CARDS = 9


def fill_menu(menu: QMenu, seat: QtSeat, actions: Iterable[Action]) -> None:
    """Add actions to a menu, in a submenu for each group. A barred one stays, with its reason."""
    groups: dict[str, QMenu] = {"": menu}
    menu.setToolTipsVisible(True)
    for action in sorted(actions, key=lambda action: bool(action.group)):
        if action.group not in groups:
            groups[action.group] = menu.addMenu(caption(action.group))
            groups[action.group].setToolTipsVisible(True)
        entry = groups[action.group].addAction(
            f"{caption(action.label)}{'…' if action.fields else ''}\t{caption(action.note)}"
        )
        entry.setToolTip(tip(action.tip))
        entry.setData(action.id)
        if action.refusal:
            entry.setIcon(theme.icon("close", "failure"))
        entry.triggered.connect(partial(_choose, seat, action))


def _choose(seat: QtSeat, action: Action) -> None:
    if action.fields:
        seat.show_form(action)
    else:
        seat.act(action)


class ActionCard(QAbstractButton):
    """An action's card. A click runs the action; its corner button, or a right click, opens its options."""

    def __init__(self, seat: QtSeat, number: int) -> None:
        super().__init__()
        self.seat, self.number = seat, number
        self.action: Action | None = None
        self.advice: Advice | None = None
        self.options = button("", self._open_options, "flat", icon="options", about="Options")
        self.options.setParent(self)
        self.options.setFixedSize(theme.px(26), theme.px(24))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        clickable(self)
        self.clicked.connect(self._run)

    def offer(self, action: Action | None) -> None:
        self.action, self.advice = action, None
        self.setVisible(action is not None)
        texts = ["", "", "", ""]
        if action:
            if self.seat.sees_odds and not action.refusal:
                self.advice = self.seat.adviser.on_action(action.command)
            note = action.note
            texts = [action.label, note, self.advice.tip if self.advice else "", action.tip]
            self.options.setVisible(bool(action.fields) and not action.form)
        self.setAccessibleName(texts[0])
        self.setAccessibleDescription(texts[1])
        self.setToolTip(tip("\n\n".join(text for text in texts if text)))
        self.update()

    def texts(self, action: Action) -> tuple[str, str]:
        """The title and the note. A target that doesn't fit in the title moves down, unless the user chose it."""
        note = action.note
        verb, _, target = action.label.partition(" → ")
        room = self.width() - theme.px(28)
        if not target or QFontMetrics(theme.font(13, bold=True)).horizontalAdvance(action.label) <= room:
            return action.label, note
        if self.seat.target and self.seat.play.name(self.seat.target) == target:
            return verb, note
        shorten = QFontMetrics(theme.font(12)).elidedText
        line = shorten(f"→ {target}", Qt.TextElideMode.ElideMiddle, room)
        if self.advice and self.advice.chances:
            # The odds leave one line, and the cost comes last in it.
            note = shorten(note, Qt.TextElideMode.ElideLeft, room + theme.px(10))
        return verb, f"{line}\n{note}"

    def _run(self) -> None:
        if self.action:
            self.seat.act(self.action)

    def _open_options(self) -> None:
        if self.action and self.action.fields:
            self.seat.show_form(self.action)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._open_options()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.options.move(
            self.width() - self.options.width() - theme.px(3), self.height() - self.options.height() - theme.px(3)
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.action is None:
            return
        action, px = self.action, theme.px
        lit = self.underMouse() or self.hasFocus()
        heading, words = self.texts(action)
        inner = self.rect().adjusted(px(10), px(7), -px(8), -px(5))
        with QPainter(self) as painter:
            fill = "panel" if action.refusal else "hover" if lit else "card"
            first = self.number == 1 and not action.refusal
            plate(painter, self.rect(), fill, "bronze" if lit or first else "line" if action.refusal else "edge")
            title = QRect(inner.left(), inner.top(), inner.width(), px(20))
            write(painter, title, str(self.number), theme.font(11), theme.colour("faint"), RIGHT)
            ink = theme.colour("muted" if action.refusal else "ink")
            write(painter, title.adjusted(0, 0, -px(10), 0), heading, theme.font(13, bold=True), ink)
            chances = self.advice.chances if self.advice else ()
            note = QRect(inner.left(), title.bottom() + px(1), inner.width(), px(30 if chances else 46))
            painter.setFont(theme.font(12))
            painter.setPen(theme.colour("faint" if action.refusal else "muted"))
            painter.drawText(note, WRAP, words)
            width = inner.width() - (px(20) if self.options.isVisible() else 0)
            paint_chances(painter, QRectF(inner.left(), inner.bottom() - px(28), width, px(28)), chances)


class ActionBar(QWidget):
    """As many cards as fit, and a menu of everything."""

    def __init__(self, seat: QtSeat) -> None:
        super().__init__()
        self.seat = seat
        self.offered: list[Action] = []
        self.cards = [ActionCard(seat, number + 1) for number in range(MOST_CARDS)]
        self.hint = label(role="muted", wrap=True)
        self.hint.setAlignment(CENTRE)
        self.more = button("More…", self._show_more, about="Everything that this creature can do")
        self.more.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        layout = row(*self.cards, self.hint, self.more, margin=8, spacing=7)
        for index in range(MOST_CARDS + 1):
            layout.setStretch(index, 1)
        self.setLayout(layout)
        self.setAccessibleName("Actions")
        seat.changed.connect(self.refresh)
        seat.selection_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        seat, play, who = self.seat, self.seat.play, self.seat.selected
        self.offered = []
        if seat.past is not None:
            hint = "You are looking at the past."
        elif who is None:
            hint = "Click a token to see what it can do, then click its target. Drag a token to move it."
        elif play.creature(who).sheet is None:
            hint = "A marker takes no actions. Drag it wherever you like."
        elif not seat.may_play(who):
            hint = f"The GM plays {play.name(who)}."
        else:
            self.offered = seat.actions(who, seat.target)
            hint = "" if any(not action.danger for action in self.offered) else f"{play.name(who)} can do nothing now."
        self.hint.setText(hint)
        self.hint.setVisible(bool(hint))
        self.more.setVisible(bool(self.offered))
        self.deal()

    def deal(self) -> None:
        """Put the actions on the cards."""
        room = max(1, (self.width() - theme.px(90)) // theme.px(205 if self.width() > theme.px(900) else 165))
        # A slip of the finger must not throw anyone off the island: falls are in the menu only.
        shown = [action for action in self.offered if not action.danger][:room]
        for index, card in enumerate(self.cards):
            card.offer(shown[index] if index < len(shown) else None)

    def keep(self, edited: Action) -> None:
        """Show an action with the options that were just ticked, until the table changes."""
        self.offered = [edited if action.id == edited.id else action for action in self.offered]
        self.deal()

    def press(self, number: int) -> None:
        if self.cards[number - 1].isVisible():
            self.cards[number - 1].click()

    def _show_more(self) -> None:
        menu = passing_menu(self, self.seat.changed)
        fill_menu(menu, self.seat, self.offered)
        size = menu.sizeHint()
        menu.popup(self.more.mapToGlobal(QPoint(self.more.width() - size.width(), -size.height() - 4)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.deal()
