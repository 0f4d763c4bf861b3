"""The log: a sentence for each event, with its arithmetic under it."""

from functools import partial

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPoint, QPointF, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from vtt.engine import Event
from vtt.seats import LateOffer, Logged
from vtt.ui import theme
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import WRAP, Index, as_cards, button, caption, clear, column, heading, label, plate, row, tip
from vtt.ui.widgets.odds_bar import paint_mark
from vtt.ui.widgets.popups import drop_down, passing_menu

_PAGE = 40


def _arithmetic(event: Event) -> str:
    return "\n".join(line.text[:600] for line in event.lines)


class _Entries(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.rows: list[Logged] = []

    def show(self, rows: list[Logged]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return None
        event = self.rows[index.row()][1]
        return f"{event.text}\n{_arithmetic(event)}".strip()


class _LogCard(QStyledItemDelegate):
    def __init__(self, entries: _Entries, view: QListView, scale: float) -> None:
        super().__init__(view)
        self.entries, self.view = entries, view
        self.fonts = theme.font(12.5 * scale, bold=True), theme.font(12 * scale)
        self.marked: int | None = None
        self._heights: dict[tuple[str, int, int], int] = {}

    def _height(self, text: str, font: int, width: int) -> int:
        if (text, font, width) not in self._heights:
            if len(self._heights) > 2000:
                self._heights.clear()
            bounds = QFontMetrics(self.fonts[font]).boundingRect(QRect(0, 0, width, 4000), WRAP, text)
            self._heights[text, font, width] = bounds.height() if text else 0
        return self._heights[text, font, width]

    def _layout(self, event: Event) -> tuple[QRect, QRect]:
        px = theme.px
        width = self.view.viewport().width() - px(22)
        narrow = width - px(14) * bool(event.outcome)
        title = QRect(px(12), px(7), narrow, self._height(self._title(event), 0, narrow))
        return title, QRect(px(12), title.bottom() + px(3), width, self._height(_arithmetic(event), 1, width))

    def _title(self, event: Event) -> str:
        return event.text[:600] + (" (private)" if event.private else "")

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, self._layout(self.entries.rows[index.row()][1])[1].bottom() + theme.px(12))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        (step, event), px = self.entries.rows[index.row()], theme.px
        title, lines = self._layout(event)
        box = QRect(0, 0, option.rect.width(), option.rect.height() - px(5))
        painter.save()
        painter.translate(option.rect.topLeft())
        quiet = event.kind in ("gm", "move", "round") and not event.outcome
        focused = self.view.hasFocus() and index == self.view.currentIndex()
        if self.marked is not None:
            focused = step == self.marked
            painter.setOpacity(1 if step is not None and step <= self.marked else 0.45)
        plate(painter, box, "panel" if quiet else "card", "bronze" if focused else "card", 6)
        if accent := event.outcome or {"fall": "failure", "round": "bronze"}.get(event.kind):
            painter.fillRect(QRect(0, px(5), px(3), box.height() - px(10)), theme.colour(accent))
        if event.outcome:
            paint_mark(painter, QPointF(box.right() - px(12), px(15)), event.outcome)
        painter.setFont(self.fonts[0])
        painter.setPen(theme.colour("bronze" if event.kind == "round" else "muted" if quiet else "ink"))
        painter.drawText(title, WRAP, self._title(event))
        painter.setFont(self.fonts[1])
        painter.setPen(theme.colour("muted"))
        painter.drawText(lines, WRAP, _arithmetic(event))
        painter.restore()


class Log(QWidget):
    """The log, newest entry last. Under it are the offers that can still reopen the last roll."""

    entry_clicked = Signal(int)

    def __init__(self, seat: QtSeat, *, display_only: bool = False, scale: float = 1.0) -> None:
        super().__init__()
        self.seat, self._display_only = seat, display_only
        self._limit = _PAGE
        self._entries = _Entries(self)
        self.list = QListView()
        as_cards(self.list, "Log")
        self.list.setModel(self._entries)
        self._card = _LogCard(self._entries, self.list, scale)
        self.list.setItemDelegate(self._card)
        self.list.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        # Its room is always kept, or the entries would wrap anew as it came and went.
        self.list.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.list.verticalScrollBar().setEnabled(False)
        self.list.setMinimumHeight(theme.px(70))
        self.list.clicked.connect(self._clicked)
        self.list.activated.connect(self._clicked)
        self._following = True
        bar = self.list.verticalScrollBar()
        bar.setSingleStep(theme.px(20))
        bar.actionTriggered.connect(self._scrolled)
        bar.rangeChanged.connect(self._keep_end_in_view)
        self._empty = label("What happens is written here, with its arithmetic.", "muted", wrap=True)
        self.late = row()
        self.setLayout(column(row(heading("Log"), None, self.late), self._empty, self.list, spacing=4))
        seat.changed.connect(self.refresh)
        self.refresh()

    def events(self) -> list[Event]:
        return [event for _, event in self._entries.rows]

    def refresh(self) -> None:
        if self.seat.past is None:
            self._limit, self._following = _PAGE, True
            self._entries.show(self.seat.log(self._limit))
            self.list.scrollToBottom()
        self._empty.setVisible(not self._entries.rows)
        self._offer_late()

    def mark(self, step: int | None) -> None:
        """Pick out the step that is being looked at, and dim what came after it."""
        self._card.marked, self._following = step, step is None
        self.list.viewport().update()
        if step is None:
            return
        rows = self._entries.rows
        while len(rows) >= self._limit and (rows[0][0] or 0) >= step:
            self._limit *= 2
            rows = self.seat.log(self._limit)
        if rows is not self._entries.rows:
            self._entries.show(rows)
        if found := [number for number, (each, _) in enumerate(rows) if each == step]:
            self.list.scrollTo(self._entries.index(found[-1]))

    def _keep_end_in_view(self, low: int, high: int) -> None:
        self.list.verticalScrollBar().setEnabled(high > low)
        if self._following:
            self.list.verticalScrollBar().setValue(high)

    def _scrolled(self) -> None:
        bar = self.list.verticalScrollBar()
        self._following = bar.sliderPosition() >= bar.maximum()
        if bar.sliderPosition() <= 0 and len(self._entries.rows) >= self._limit:
            had, self._limit = len(self._entries.rows), self._limit + _PAGE
            self._entries.show(self.seat.log(self._limit))
            self.list.scrollTo(
                self._entries.index(len(self._entries.rows) - had), QAbstractItemView.ScrollHint.PositionAtTop
            )

    def _clicked(self, index: QModelIndex) -> None:
        step = self._entries.rows[index.row()][0]
        if step is not None:
            self.entry_clicked.emit(step)

    def _offer_late(self) -> None:
        clear(self.late)
        offers: dict[str, list[LateOffer]] = {}
        for late in () if self._display_only else self.seat.late_offers():
            offers.setdefault(late.offer.offer, []).append(late)
        for offer, choices in offers.items():
            made = button(
                offer.replace("-", " ").capitalize() + "…",
                role="chip",
                about="Reopen the last roll, with the same dice",
            )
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
