"""A trait as a chip: its name beside its die."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QWidget

from vtt.ui import theme
from vtt.ui.dice import paint_die
from vtt.ui.widgets import clickable, frame, plate, tip, write
from vtt.ui.widgets.flow import Flow


class DieChip(QAbstractButton):
    """A name beside its rank, which is drawn as the die that it is."""

    def __init__(self, name: str, rank: int | None, slot: Callable[[], object], about: str = "", ink: str = "ink"):
        super().__init__()
        self.name, self.rank, self.ink = name, rank, ink
        self.setAccessibleName(f"{name} d{rank}" if rank else name)
        self.setToolTip(tip(about))
        self.setFixedHeight(theme.px(27))
        clickable(self)
        self.clicked.connect(lambda: slot())

    def _indent(self) -> int:
        return theme.px(30 if self.rank else 9)

    def sizeHint(self) -> QSize:
        text = QFontMetrics(theme.font(12)).horizontalAdvance(self.name[:40])
        return QSize(self._indent() + text + theme.px(10), theme.px(27))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(60), theme.px(27))

    def paintEvent(self, event: QPaintEvent) -> None:
        lit, on = self.isEnabled() and (self.underMouse() or self.hasFocus()), self.isChecked()
        edge = "ink" if self.hasFocus() else "bronze" if on or lit else "edge"
        with QPainter(self) as painter:
            plate(painter, self.rect(), "chosen" if on else "hover" if lit else "card", edge, 7)
            if self.rank:
                box = QRectF(theme.px(3), theme.px(1.5), theme.px(24), self.height() - theme.px(3))
                paint_rank(painter, box, self.rank, on)
            text = self.rect().adjusted(self._indent(), 0, -theme.px(4), 0)
            write(painter, text, self.name, theme.font(12), theme.colour("ink" if on else self.ink))


def paint_rank(painter: QPainter, box: QRectF, rank: int, lit: bool = False) -> None:
    """A die too small for 'd8': the shape, and over it the number in type that can be read."""
    paint_die(painter, box, rank, "", "kept" if lit else "outline")
    dark = min(theme.colour("ink"), theme.colour("ground"), key=lambda colour: colour.lightness())
    painter.setFont(theme.font(10, bold=True))
    painter.setPen(dark if lit else theme.colour("ink"))
    drop = box.height() * (0.13 if rank == 4 else 0.02)
    painter.drawText(box.translated(0, drop), Qt.AlignmentFlag.AlignCenter, str(rank))


def chip_flow(chips: Iterable[QWidget]) -> QFrame:
    flow = Flow()
    for chip in chips:
        flow.addWidget(chip)
    return frame(flow)
