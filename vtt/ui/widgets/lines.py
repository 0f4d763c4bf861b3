"""Text in a fixed number of lines: wrapped, and ended with … where there is more."""

from functools import lru_cache

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from vtt.ui.widgets import LEFT, tip, write


@lru_cache(maxsize=2000)
def wrapped(text: str, font: QFont, width: int, most: int) -> tuple[str, ...]:
    metrics, lines = QFontMetrics(font), list[str]()
    for paragraph in text[:3000].splitlines():
        lines.append("")
        for word in paragraph.split():
            longer = f"{lines[-1]} {word}".lstrip()
            if lines[-1] and metrics.horizontalAdvance(longer) >= width:
                lines.append(word)
            else:
                lines[-1] = longer
    if len(lines) > most:
        lines[most - 1 :] = [" ".join(lines[most - 1 :]) + " …"]
    return tuple(metrics.elidedText(line, Qt.TextElideMode.ElideRight, width) for line in lines)


def leading(font: QFont) -> int:
    return round(font.pixelSize() * 1.25)


def write_lines(
    painter: QPainter, box: QRect, text: str, font: QFont, ink: QColor, align: Qt.AlignmentFlag = LEFT
) -> int:
    """Paint as many lines as the box holds, from its top. Returns their height."""
    step = leading(font)
    lines = wrapped(text, font, box.width(), max(1, box.height() // step))
    for index, line in enumerate(lines):
        write(painter, QRect(box.left(), box.top() + index * step, box.width(), step), line, font, ink, align)
    return step * len(lines)


class FewLines(QLabel):
    """A label that is always `lines` high, so that nothing moves when its text changes."""

    def __init__(self, lines: int, role: str = "") -> None:
        super().__init__()
        self._lines = lines
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)

    def setText(self, text: str) -> None:
        if text != self.text():
            super().setText(text)
            self.setToolTip(tip(text))

    def sizeHint(self) -> QSize:
        self.ensurePolished()
        return QSize(0, leading(self.font()) * self._lines)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            write_lines(painter, self.rect(), self.text(), self.font(), self.palette().color(self.foregroundRole()))
