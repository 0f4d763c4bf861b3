"""The players' screen: the table in large type, with no secrets and no controls."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QStackedLayout, QWidget

from vtt.document import Document
from vtt.ui import theme
from vtt.ui.dice import Felt
from vtt.ui.journal.reader import NoteReader
from vtt.ui.map import MapView, SideView
from vtt.ui.panels.log import Log
from vtt.ui.panels.tracker import Tracker
from vtt.ui.seat import Seat
from vtt.ui.widgets import CENTRE, column, frame, label, row


class PlayersScreen(QFrame):
    """It has a seat of its own, so nothing that it is given could show a secret."""

    closed = Signal()

    def __init__(self, document: Document, scale: float) -> None:
        super().__init__()
        self.setWindowTitle("Skysea: players' screen")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAutoFillBackground(True)
        self.setStyleSheet(theme.stylesheet(scale) + f"QLabel {{ font-size: {theme.px(13 * scale)}px; }}")
        self.seat = seat = Seat(document, for_players=True, parent=self)
        self.map_view, self.side_view = MapView(seat), SideView(seat)
        self.map_view.show_controls(False)
        for view in (self.map_view, self.side_view):
            view.set_type_scale(scale)
        self.side_view.setFixedHeight(theme.px(125 * scale))
        self.tracker = Tracker(seat, display_only=True, scale=scale)
        self.tracker.setFixedWidth(theme.px(235 * scale))
        self.log, felt = Log(seat, display_only=True, scale=scale), Felt(seat, scale=scale)
        felt.setFixedHeight(theme.px(125 * scale))
        right = frame(column(self.log, felt, margin=10))
        right.setFixedWidth(theme.px(265 * scale))
        self.table = frame(row(self.tracker, column(self.map_view, self.side_view, spacing=3), right, spacing=0))
        self.table.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        for child in self.table.findChildren(QWidget):
            child.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.handout = NoteReader(seat, scale)
        self.curtain = label("Skysea", "brand")
        self.curtain.setAlignment(CENTRE)
        self._pages = QStackedLayout(self)
        for page in (self.table, self.handout, self.curtain):
            self._pages.addWidget(page)

    def present(self, blank: bool, note: str | None) -> None:
        self.handout.show_note(note)
        self._pages.setCurrentWidget(self.curtain if blank else self.handout if note else self.table)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.showNormal()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
