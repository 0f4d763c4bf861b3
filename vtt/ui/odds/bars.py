"""The bars of the forecast."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from vtt.ui import theme
from vtt.ui.widgets import RIGHT, tip, write
from vtt.words import percent

if TYPE_CHECKING:
    from vtt.analysis.fight import FightTally


def _bar(painter: QPainter, box: QRectF, start: float, share: float, colour: str) -> None:
    if share > 0:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(colour))
        part = QRectF(box.left() + box.width() * start, box.top(), max(2, box.width() * share - 1), box.height())
        painter.drawRoundedRect(part, 2, 2)


def headline(tally: "FightTally", *, ends: bool = True) -> str:
    """The margin is the longer arm of the interval. Where it would pass 0 or 100, the interval's `ends` are given."""
    share, (low, high) = tally.share(), tally.interval()
    margin = tally.margin
    if margin > min(share, 1 - share):
        return f"Heroes win {percent(share)}" + f" ({100 * low:.0f}–{100 * high:.0f})" * ends
    return f"Heroes win {percent(share)} ± {max(1, round(100 * margin))}"


class WinBar(QWidget):
    """Heroes, undecided and foes from left to right, with the interval drawn under the heroes' end."""

    def __init__(self) -> None:
        super().__init__()
        self.tally: FightTally | None = None
        self.setFixedHeight(theme.px(14))
        self.setAccessibleName("Who wins")

    def plot(self, tally: "FightTally") -> None:
        self.tally = tally
        low, high = tally.interval()
        text = (
            f"Heroes {percent(tally.share())} (95% interval: {percent(low)} to {percent(high)}), "
            f"undecided {percent(tally.share('undecided'))}, foes {percent(tally.share('foes'))}"
        )
        self.setAccessibleDescription(text)
        self.setToolTip(tip(text))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.tally is None:
            return
        heroes, foes, (low, high) = self.tally.share(), self.tally.share("foes"), self.tally.interval()
        box = QRectF(0, 0, self.width(), theme.px(8))
        with QPainter(self) as painter:
            _bar(painter, box, 0, heroes, "success")
            _bar(painter, box, heroes, self.tally.share("undecided"), "partial")
            _bar(painter, box, 1 - foes, foes, "failure")
            _bar(painter, QRectF(0, theme.px(11), self.width(), theme.px(2)), low, high - low, "muted")


class Risk(NamedTuple):
    name: str
    shares: tuple[float, ...]
    """The bar's shares, each of which lies within the one before it."""


class RiskBars(QWidget):
    """A row for each name, with a bar and a figure under each heading."""

    _COLOURS = ("partial", "failure")

    def __init__(self, title: str, *headings: str) -> None:
        super().__init__()
        self.title, self.headings = title, headings
        self.rows: Sequence[Risk] = ()
        self.setAccessibleName(title)

    def plot(self, rows: Sequence[Risk]) -> None:
        self.rows = rows
        self.setFixedHeight(theme.px(22) * (len(rows) + 1))
        self.setVisible(bool(rows))
        told = (
            f"{row.name}: "
            + ", ".join(f"{word} {percent(share)}" for word, share in zip(self.headings, row.shares, strict=True))
            for row in rows
        )
        self.setAccessibleDescription("; ".join(told))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        line, cell = theme.px(22), theme.px(44)
        figures = self.width() - cell * len(self.headings)
        names = figures * 0.55
        with QPainter(self) as painter:
            small, muted = theme.font(11, bold=True), theme.colour("muted")
            write(painter, QRectF(0, 0, figures, line), self.title.upper(), small, muted)
            for index, heading in enumerate(self.headings):
                write(painter, QRectF(figures + index * cell, 0, cell, line), heading, theme.font(11), muted, RIGHT)
            for number, row in enumerate(self.rows, 1):
                top = number * line
                write(painter, QRectF(0, top, names - 4, line), row.name, theme.font(13), theme.colour("ink"))
                track = QRectF(names, top + (line - theme.px(8)) / 2, figures - names - theme.px(4), theme.px(8))
                _bar(painter, track, 0, 1, "hover")
                for index, (share, colour) in enumerate(zip(row.shares, self._COLOURS, strict=False)):
                    _bar(painter, track, 0, share, colour)
                    box = QRectF(figures + index * cell, top, cell, line)
                    write(painter, box, percent(share), theme.font(12, bold=True), theme.colour(colour), RIGHT)
