"""The log: a sentence for each event, with its arithmetic under it."""

from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QCursor, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QListView, QWidget

from vtt.engine import Event
from vtt.seats import LateOffer, Logged
from vtt.ui import theme
from vtt.ui.panels.log_rows import LogCard, LogRows, rows_of
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import as_cards, button, caption, clear, column, heading, label, row, tip
from vtt.ui.widgets.popups import drop_down, passing_menu

_PAGE, _MOST, _LEAST_STEPS = 40, 320, 6
_LATE_LETTERS = 12


class Log(QWidget):
    """The log, newest entry last. Under it are the offers that can still reopen the last roll."""

    entry_clicked = Signal(int)

    def __init__(self, seat: QtSeat, *, display_only: bool = False, scale: float = 1.0) -> None:
        super().__init__()
        self.seat, self._display_only = seat, display_only
        self._limit = _PAGE
        self._entries = LogRows(self)
        self._logged: list[Logged] = []
        self._opened: set[object] = set()
        self.list = QListView()
        as_cards(self.list, "Log")
        self.list.setModel(self._entries)
        self._card = LogCard(self._entries, self.list, scale)
        self.list.setItemDelegate(self._card)
        self.list.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        # Its room is always kept, or the entries would wrap anew as it came and went.
        self.list.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.list.verticalScrollBar().setEnabled(False)
        self.list.setMinimumHeight(theme.px(70))
        self.list.clicked.connect(self._clicked)
        self.list.activated.connect(self._clicked)
        self.list.installEventFilter(self)
        self._following = True
        bar = self.list.verticalScrollBar()
        bar.setSingleStep(theme.px(20))
        bar.actionTriggered.connect(self._scrolled)
        bar.rangeChanged.connect(self._keep_end_in_view)
        self._empty = label("What happens is written here, with its arithmetic.", "muted", wrap=True)
        self.late, self.tools = row(), row()
        title = heading("Log")
        # As high as an offer beside it, so that the entries hold still as offers come and go.
        title.setFixedHeight(theme.px(22))
        top = row(title, None, self.late, self.tools)
        self.setLayout(column(*([] if display_only else [top]), self._empty, self.list, spacing=2))
        seat.changed.connect(self.refresh)
        self.refresh()

    def events(self) -> list[Event]:
        return [event for _, event in self._logged]

    def _show(self, logged: list[Logged]) -> None:
        # A page is of rows, and a round may hold many entries. Its first step may be cut short, and is left out.
        while len(logged) >= self._limit and len({step for step, _ in logged}) <= _LEAST_STEPS and self._limit < _MOST:
            self._limit *= 2
            logged = self.seat.log(self._limit)
        whole = [each for each in logged if each[0] != logged[0][0]] if len(logged) >= self._limit else []
        self._logged = logged
        self._entries.show(list(rows_of(whole or logged, self._opened)))

    def toggle(self, number: int) -> None:
        """Open a row to all that it holds, or close it again."""
        self._opened ^= {self._entries.rows[number].key}
        self._following = False
        self._show(self._logged)
        self.list.scrollTo(self._entries.index(number))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = (
            isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Space
        )
        if pressed and (number := self.list.currentIndex().row()) >= 0:
            self.toggle(number)
            self.list.setCurrentIndex(self._entries.index(number))
        return pressed

    def refresh(self) -> None:
        if self.seat.past is None:
            self._limit, self._following = _PAGE, True
            self._show(self.seat.log(self._limit))
            self.list.scrollToBottom()
        self._empty.setVisible(not self._entries.rows)
        if not self._display_only:
            self._offer_late()

    def mark(self, step: int | None) -> None:
        """Pick out the step that is being looked at, and dim what came after it."""
        self._card.marked, self._following = step, step is None
        self.list.viewport().update()
        if step is None:
            return
        rows = self._logged
        while len(rows) >= self._limit and (rows[0][0] or 0) >= step:
            self._limit *= 2
            rows = self.seat.log(self._limit)
        if rows is not self._logged:
            self._show(rows)
        if found := [number for number, each in enumerate(self._entries.rows) if each.step == step]:
            self.list.scrollTo(self._entries.index(found[-1]))

    def _keep_end_in_view(self, low: int, high: int) -> None:
        self.list.verticalScrollBar().setEnabled(high > low)
        if self._following:
            self.list.verticalScrollBar().setValue(high)

    def _scrolled(self) -> None:
        bar = self.list.verticalScrollBar()
        self._following = bar.sliderPosition() >= bar.maximum()
        if bar.sliderPosition() <= 0 and len(self._logged) >= self._limit:
            had, self._limit = len(self._entries.rows), self._limit * 2
            self._show(self.seat.log(self._limit))
            self.list.scrollTo(
                self._entries.index(len(self._entries.rows) - had), QAbstractItemView.ScrollHint.PositionAtTop
            )

    def _clicked(self, index: QModelIndex) -> None:
        """A click on a round, or on an entry's right edge, opens it. Any other looks back at that moment."""
        row, pointer = self._entries.rows[index.row()], self.list.viewport().mapFromGlobal(QCursor.pos())
        at_edge = 0 <= self.list.viewport().width() - pointer.x() < theme.px(32)
        if row.event.heads or (at_edge and self._card.opens(row)):
            self.toggle(index.row())
        elif row.step is not None:
            self.entry_clicked.emit(row.step)

    def _offer_late(self) -> None:
        clear(self.late)
        offers: dict[str, list[LateOffer]] = {}
        for late in self.seat.late_offers():
            offers.setdefault(late.offer.offer.replace("-", " ").capitalize(), []).append(late)
        # The row has room for two short names. Any more would widen the panel, and shift the map.
        if len(offers) > 1 and len("".join(offers)) > _LATE_LETTERS:
            short = [name for name in offers if len(name) + len("More") <= _LATE_LETTERS][:1]
            rest = [late for name in offers if name not in short for late in offers[name]]
            offers = {name: offers[name] for name in short} | {"More": rest}
        for name, choices in offers.items():
            made = button(f"{name}…", role="chip", about="Reopen the last roll, with the same dice")
            made.clicked.connect(partial(self._show_late, made, choices))
            self.late.addWidget(made)

    def _show_late(self, near: QWidget, choices: list[LateOffer]) -> None:
        menu = passing_menu(self, self.seat.changed)
        menu.setToolTipsVisible(True)
        headed = ""
        for late in choices:
            if late.request != headed:
                headed = late.request
                menu.addAction(caption(late.question)).setEnabled(False)
            title, variants = f"{caption(late.offer.title)}\t{caption(late.offer.cost)}", late.offer.variants
            under = menu.addMenu(title) if variants[0].label else menu
            for variant in variants:
                reopen = partial(self.seat.reopen, late.request, variant.id)
                under.addAction(caption(variant.label) or title, reopen).setToolTip(tip(variant.tip))
        drop_down(menu, near)

    def step_at(self, at: QPoint) -> int | None:
        """The step of the entry at a position in the list; None while its action is unfinished."""
        index = self.list.indexAt(at)
        return self._entries.rows[index.row()].step if index.isValid() else None
