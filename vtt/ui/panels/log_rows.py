"""The log's rows. Each is three lines at most until it is opened, and a round on autopilot is one row."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import groupby, takewhile
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from vtt.engine import Event, Line, Outcome
from vtt.seats import Logged
from vtt.ui import theme
from vtt.ui.map.scenery.textures import blank
from vtt.ui.widgets import CENTRE, Index, plate, tip, write
from vtt.ui.widgets.lines import leading, wrapped
from vtt.ui.widgets.odds_bar import paint_mark

_CLOSED, _OPEN = 3, 60
_KEPT = 80
_Lines = tuple[str, ...]


class LogRow(NamedTuple):
    step: int | None
    event: Event
    opened: bool = False
    inner: bool = False
    """It is one of the entries of an opened round."""

    @property
    def key(self) -> tuple[int | None, str]:
        return self.step, self.event.text


def arithmetic(event: Event) -> str:
    return "\n".join(line.text[:600] for line in event.lines)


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


class _RowLook(NamedTuple):
    """All that a row's picture depends on."""

    sentence: _Lines
    sums: _Lines
    kind: str
    outcome: Outcome | None
    heads: bool
    arrow: str


class LogCard(QStyledItemDelegate):
    def __init__(self, model: LogRows, view: QListView, scale: float) -> None:
        super().__init__(view)
        self.model, self.view, self._scale = model, view, scale
        self.fonts = theme.font(12 * scale, bold=True), theme.font(12 * scale)
        self.marked: int | None = None
        self._leading = leading(self.fonts[0])
        # Each step moves every row up, and so paints them all again.
        self._picture = lru_cache(_KEPT)(self._painted)
        self._lines = lru_cache(4 * _KEPT)(self._wrapped)

    def _wrapped(self, text: str, sums: tuple[str, ...], width: int, opened: bool) -> tuple[_Lines, _Lines, bool]:
        """The sentence, the arithmetic, and whether either is cut short."""

        def lines(whole: bool) -> tuple[_Lines, _Lines]:
            title = wrapped(text, self.fonts[0], width, _OPEN if whole else _CLOSED - bool(sums))
            room, joined = _OPEN if whole else _CLOSED - len(title), ("\n" if whole else " · ").join(sums)
            return title, wrapped(joined, self.fonts[1], width, room) if joined else ()

        shown, whole = (" ".join(sum(lines(each), ())).replace(" · ", " ") for each in (opened, True))
        return *lines(opened), shown != whole

    def look(self, row: LogRow) -> _RowLook:
        event, width = row.event, self.view.viewport().width() - theme.px(28 + 10 * row.inner)
        words = event.text[:600] + " (private)" * event.private, tuple([line.text[:600] for line in event.lines])
        sentence, sums, cut = self._lines(*words, width, row.opened and not event.heads)
        arrow = "▾" if row.opened else "▸" if event.heads or cut else ""
        return _RowLook(sentence, sums, event.kind, event.outcome, event.heads, arrow)

    def opens(self, row: LogRow) -> bool:
        """Whether the row has more to show, or is showing it."""
        return bool(self.look(row).arrow)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        look = self.look(self.model.rows[index.row()])
        return QSize(1, (len(look.sentence) + len(look.sums)) * self._leading + theme.px(11))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row = self.model.rows[index.row()]
        box = option.rect.adjusted(theme.px(10) * row.inner, 0, 0, -theme.px(3))
        focused = self.view.hasFocus() and index == self.view.currentIndex()
        if self.marked is not None:
            focused = row.step == self.marked
            painter.setOpacity(1 if row.step is not None and row.step <= self.marked else 0.45)
        size = box.width(), box.height(), painter.device().devicePixelRatioF()
        painter.drawPixmap(box.topLeft(), self._picture(self.look(row), focused, size, theme.signals.theme))
        painter.setOpacity(1)

    def _painted(self, look: _RowLook, focused: bool, size: tuple[int, int, float], _theme: int) -> QPixmap:
        picture, box, px, muted = blank(*size), QRect(0, 0, *size[:2]), theme.px, theme.colour("muted")
        quiet = look.kind in ("gm", "move", "round") and not look.outcome
        with QPainter(picture) as painter:
            plate(painter, box, "panel" if quiet else "card", "bronze" if focused else "card", 6)
            if accent := "foe" if look.heads else look.outcome or {"fall": "failure", "round": "bronze"}.get(look.kind):
                painter.fillRect(QRect(0, px(4), px(3), box.height() - px(8)), theme.colour(accent))
            if look.outcome:
                paint_mark(painter, QPointF(box.right() - px(9), px(11)), look.outcome)
            if self._scale == 1 and look.arrow:
                corner = QRect(box.right() - px(17), box.bottom() - px(17), px(16), px(16))
                write(painter, corner, look.arrow, self.fonts[1], muted, CENTRE)
            ink = theme.colour("bronze" if look.kind == "round" else "muted" if quiet else "ink")
            line = QRect(px(9), px(4), box.width() - px(26), self._leading)
            for texts, font, colour in zip((look.sentence, look.sums), self.fonts, (ink, muted), strict=True):
                for text in texts:
                    write(painter, line, text, font, colour)
                    line.translate(0, self._leading)
        return picture
