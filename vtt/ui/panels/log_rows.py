"""The log's rows. Each is three lines at most until it is opened, and a round on autopilot is one row."""

from collections.abc import Collection, Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from vtt.engine import Event, Line
from vtt.seats import Logged
from vtt.ui import theme
from vtt.ui.widgets import CENTRE, Index, plate, tip, write
from vtt.ui.widgets.lines import leading, wrapped
from vtt.ui.widgets.odds_bar import paint_mark

_CLOSED, _OPEN = 3, 60


class LogRow(NamedTuple):
    step: int | None
    event: Event
    opened: bool = False
    inner: bool = False
    """It is one of the entries of an opened round."""

    @property
    def key(self) -> tuple[int | None, str]:
        return self.step, self.event.text


def arithmetic(event: Event, between: str = "\n") -> str:
    return between.join(line.text[:600] for line in event.lines)


def _summed_up(heading: Event, held: list[Event]) -> Event:
    """A heading with no summary of its own, over the blows that landed and the falls, or else all that was tried."""
    telling = [each for each in held if each.outcome == "success" or each.kind == "fall"]
    told = telling or [each for each in held if each.kind != "gm"]
    return heading.but(lines=(Line(text=" · ".join(each.text for each in told)[:600]),) if told else ())


def rows_of(logged: list[Logged], opened: Collection[object]) -> Iterator[LogRow]:
    """A row for each entry, but one for all that follows a heading in its step, up to the next round."""
    for step, entries in groupby(logged, key=lambda each: each[0]):
        events = [event for _, event in entries]
        while events:
            event = events.pop(0)
            held = list(takewhile(lambda each: each.kind != "round", events)) if event.heads else []
            del events[: len(held)]
            is_open = (step, event.text) in opened
            yield LogRow(step, _summed_up(event, held) if held and not event.lines else event, is_open)
            for each in held if is_open else ():
                yield LogRow(step, each, (step, each.text) in opened, inner=True)


class LogRows(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.rows: list[LogRow] = []

    def show(self, rows: list[LogRow]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        event = self.rows[index.row()].event
        text = f"{event.text}\n{arithmetic(event)}".strip()
        return tip(text) if role == Qt.ItemDataRole.ToolTipRole else text


class LogCard(QStyledItemDelegate):
    def __init__(self, model: LogRows, view: QListView, scale: float) -> None:
        super().__init__(view)
        self.model, self.view, self._scale = model, view, scale
        self.fonts = theme.font(12 * scale, bold=True), theme.font(12 * scale)
        self.marked: int | None = None

    def _lines(self, row: LogRow) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The sentence, and the arithmetic."""
        event, whole = row.event, row.opened and not row.event.heads
        width = self.view.viewport().width() - theme.px(28 + 10 * row.inner)
        text = event.text[:600] + " (private)" * event.private
        title = wrapped(text, self.fonts[0], width, _OPEN if whole else _CLOSED - bool(event.lines))
        room = _OPEN if whole else _CLOSED - len(title)
        sums = arithmetic(event) if whole else arithmetic(event, " · ")
        return title, wrapped(sums, self.fonts[1], width, room) if sums else ()

    def opens(self, row: LogRow) -> bool:
        """Whether the row has more to show, or is showing it."""
        if row.opened or row.event.heads:
            return True
        return " ".join(sum(self._lines(row), ())).replace(" · ", " ") != " ".join(
            sum(self._lines(row._replace(opened=True)), ())
        ).replace(" · ", " ")

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        count = sum(map(len, self._lines(self.model.rows[index.row()])))
        return QSize(1, count * leading(self.fonts[0]) + theme.px(11))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, px, step = self.model.rows[index.row()], theme.px, leading(self.fonts[0])
        event, box = row.event, option.rect.adjusted(px(10) * row.inner, 0, 0, -px(3))
        painter.save()
        quiet = event.kind in ("gm", "move", "round") and not event.outcome
        focused = self.view.hasFocus() and index == self.view.currentIndex()
        if self.marked is not None:
            focused = row.step == self.marked
            painter.setOpacity(1 if row.step is not None and row.step <= self.marked else 0.45)
        plate(painter, box, "panel" if quiet else "card", "bronze" if focused else "card", 6)
        if accent := "foe" if event.heads else event.outcome or {"fall": "failure", "round": "bronze"}.get(event.kind):
            painter.fillRect(QRect(box.left(), box.top() + px(4), px(3), box.height() - px(8)), theme.colour(accent))
        if event.outcome:
            paint_mark(painter, QPointF(box.right() - px(9), box.top() + px(11)), event.outcome)
        muted = theme.colour("muted")
        if self._scale == 1 and self.opens(row):
            corner = QRect(box.right() - px(17), box.bottom() - px(17), px(16), px(16))
            write(painter, corner, "▾" if row.opened else "▸", self.fonts[1], muted, CENTRE)
        ink = theme.colour("bronze" if event.kind == "round" else "muted" if quiet else "ink")
        line = QRect(box.left() + px(9), box.top() + px(4), box.width() - px(26), step)
        for texts, font, colour in zip(self._lines(row), self.fonts, (ink, muted), strict=True):
            for text in texts:
                write(painter, line, text, font, colour)
                line.translate(0, step)
        painter.restore()
