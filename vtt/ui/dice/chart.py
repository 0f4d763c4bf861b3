"""A bar chart of the chance of each total."""

import math
from collections.abc import Mapping
from fractions import Fraction

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from vtt.ui import theme
from vtt.ui.widgets import CENTRE, tip, write
from vtt.words import percent

MOST_BARS = 48
_TAIL = 0.002
"""A long tail is left off the chart where it is lower than this share of the tallest bar."""


class DistributionChart(QWidget):
    """Pointing at a bar gives its chance, and the chance of that much or more."""

    def __init__(self, name: str = "Chance of each total") -> None:
        super().__init__()
        self.bars: list[tuple[range, float]] = []
        self._chances: dict[int, float] = {}
        self.setAccessibleName(name)
        self.setMouseTracking(True)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(200), theme.px(72))

    def plot(self, chances: Mapping[int, Fraction] | Mapping[int, float]) -> None:
        self._chances = {total: float(chance) for total, chance in chances.items()}
        self.bars = _bars(self._chances) if chances else []
        mean = sum(total * chance for total, chance in self._chances.items())
        self.setAccessibleDescription(f"From {min(chances)} to {max(chances)}, mean {mean:.1f}" if chances else "")
        self.update()

    def _bar_width(self) -> float:
        return min(self.width() / len(self.bars), theme.px(44))

    def _left(self) -> float:
        return (self.width() - self._bar_width() * len(self.bars)) / 2

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        font, width, line = theme.font(10), self._bar_width(), theme.px(13)
        label_width = max(QFontMetrics(font).horizontalAdvance(str(totals.start)) for totals, _ in self.bars)
        every = math.ceil((label_width + theme.px(6)) / width)
        figures = width >= theme.px(30) and self.height() >= theme.px(48)
        floor, tallest = self.height() - line, max(chance for _, chance in self.bars)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, (totals, chance) in enumerate(self.bars):
                left, height = self._left() + index * width, (floor - figures * line - 1) * chance / tallest
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.colour("bronze"))
                painter.drawRoundedRect(QRectF(left + width * 0.1, floor - height, width * 0.8, height), 1.5, 1.5)
                if figures and chance:
                    above = QRectF(left, floor - height - line, width, line)
                    write(painter, above, percent(chance), font, theme.colour("ink"), CENTRE)
                below = QRectF(left + (width - label_width) / 2 - 1, floor, label_width + 2, line)
                if index % every == every // 2 and below.right() <= self.width() + 1:
                    write(painter, below, str(totals.start), font, theme.colour("muted"), CENTRE)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index = math.floor((event.position().x() - self._left()) / self._bar_width()) if self.bars else -1
        if 0 <= index < len(self.bars):
            totals, chance = self.bars[index]
            what = str(totals.start) if len(totals) == 1 else f"{totals.start} to {totals[-1]}"
            or_more = sum(share for total, share in self._chances.items() if total >= totals.start)
            text = f"{what}: {percent(chance)}\n{totals.start} or more: {percent(round(or_more, 8))}"
            QToolTip.showText(event.globalPosition().toPoint(), tip(text), self)


def _bars(chances: dict[int, float]) -> list[tuple[range, float]]:
    least = _TAIL * max(chances.values()) if max(chances) - min(chances) > MOST_BARS else 0
    seen = [total for total, chance in chances.items() if chance >= least]
    low, high = min(seen), max(seen)
    step = math.ceil((high - low + 1) / MOST_BARS)
    heights = [0.0] * ((high - low) // step + 1)
    for total, chance in chances.items():
        if low <= total <= high:
            heights[(total - low) // step] += chance
    return [(range(low + n * step, low + (n + 1) * step), height) for n, height in enumerate(heights)]
