"""The players' screen: the table in large type, with no secrets and no controls."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QStackedLayout, QWidget

from vtt.ui import theme
from vtt.ui.clocks.dials import ClockDials
from vtt.ui.dice import DiceView
from vtt.ui.journal.reader import Handout
from vtt.ui.map import MapView, SideView
from vtt.ui.panels.log import Log
from vtt.ui.panels.tracker import Tracker
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import CENTRE, column, frame, label, row


class PlayersScreen(QFrame):
    """The players' screen. It has a seat of its own, so nothing that it is given could show a secret."""

    closed = Signal()

    def __init__(self, beside: QtSeat, scale: float) -> None:
        super().__init__()
        self.setWindowTitle("Skysea: players' screen")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAutoFillBackground(True)
        self.setStyleSheet(theme.stylesheet(scale) + f"QLabel {{ font-size: {theme.px(13 * scale)}px; }}")
        self.seat = seat = beside.for_shared_screen(self)
        self.map_view, self.side_view = MapView(seat), SideView(seat)
        self.map_view.show_controls(False)
        for view in (self.map_view, self.side_view):
            view.set_type_scale(scale)
        self.side_view.setFixedHeight(theme.px(125 * scale))
        self.tracker = Tracker(seat, display_only=True, scale=scale)
        self.tracker.setFixedWidth(theme.px(235 * scale))
        self.clocks = ClockDials(seat, scale=scale * 1.2, most=6)
        self.tracker.extras.addWidget(self.clocks)
        self.clocks.refresh()
        self.scene_badges = label(role="muted", wrap=True)
        self.tracker.extras.addWidget(self.scene_badges)
        self.log, dice_view = Log(seat, display_only=True, scale=scale), DiceView(seat, scale=scale)
        dice_view.setFixedHeight(theme.px(125 * scale))
        right = frame(column(self.log, dice_view, margin=10))
        right.setFixedWidth(theme.px(265 * scale))
        self.question, self.offers = label(role="strong", wrap=True), label(wrap=True)
        self._prompt = frame(column(self.question, self.offers, margin=12), "notice")
        self._prompt.setFixedHeight(self.side_view.height())
        middle = column(self.map_view, self.side_view, self._prompt, spacing=3)
        self.table = frame(row(self.tracker, middle, right, spacing=0))
        self.table.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        for child in self.table.findChildren(QWidget):
            child.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.handout = Handout(seat, scale)
        self.curtain = label("Skysea", "brand")
        self.curtain.setAlignment(CENTRE)
        self._pages = QStackedLayout(self)
        for page in (self.table, self.handout, self.curtain):
            self._pages.addWidget(page)
        for refresh in (self._ask, self._list_badges, self._present):
            seat.changed.connect(refresh)
            refresh()

    def _list_badges(self) -> None:
        badges = self.seat.play.ruleset.scene_badges(self.seat.play)
        self.scene_badges.setText("\n".join(badge.label[:80] for badge in badges[:6]))
        self.scene_badges.setVisible(bool(badges))

    def _ask(self) -> None:
        """What a player is being asked takes the side view's place, so that they can choose from their chair."""
        prompt = self.seat.prompt
        question, asked = (prompt.question, prompt.offers) if prompt and prompt.here else ("", ())
        offers = [f"{n}. {each.title}" + (f" ({each.cost})" if each.cost else "") for n, each in enumerate(asked, 1)]
        self.question.setText(question[:200])
        self.offers.setText("     ".join(offer.replace(" ", "\N{NO-BREAK SPACE}") for offer in offers))
        self._prompt.setVisible(bool(question))
        self.side_view.setVisible(not question)

    def _present(self) -> None:
        state = self.seat.screen
        note = state.handout if state.handout in self.seat.play.campaign.notes else None
        self.handout.show_note(note)
        self._pages.setCurrentWidget(self.curtain if state.blank else self.handout if note else self.table)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.showNormal()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
