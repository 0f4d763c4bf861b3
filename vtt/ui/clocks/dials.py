"""Clocks as segmented dials, for the window and the players' screen alike."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from vtt.engine.clocks.ticking import clocks_of
from vtt.engine.clocks.words import TICKS
from vtt.engine.commands.clocks import TickClock
from vtt.model import Clock, Key
from vtt.ui import theme
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import RIGHT, clickable, column, discard, label, plate, tip, write
from vtt.words import counted, one_line

_MOST_DIVIDED = 24
"""More segments than this are too fine to draw one by one."""


def paint_dial(painter: QPainter, box: QRectF, clock: Clock) -> None:
    """The segments fill clockwise from the top. A secret clock has a broken rim."""
    ink = theme.colour("failure" if clock.shown == clock.segments else "muted" if clock.secret else "bronze")
    line = max(1.0, box.width() / 22)
    box = box.adjusted(line, line, -line, -line)
    face, step = box.adjusted(*[line * 1.8] * 2, *[-line * 1.8] * 2), -360 * 16 / clock.segments
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(theme.colour("ground"))
    painter.setPen(QPen(ink, line, Qt.PenStyle.DotLine if clock.secret else Qt.PenStyle.SolidLine))
    painter.drawEllipse(box)
    painter.setPen(QPen(theme.colour("ground"), line))
    divided = clock.segments <= _MOST_DIVIDED
    slices = (
        [(n, 1) for n in range(clock.segments)]
        if divided
        else [(0, clock.shown), (clock.shown, clock.segments - clock.shown)]
    )
    empty = theme.colour("faint")
    empty.setAlphaF(0.45)
    for first, count in slices:
        painter.setBrush(ink if first < clock.shown else empty)
        if count:
            painter.drawPie(face, round(90 * 16 + first * step), round(count * step))


class Dial(QAbstractButton):
    """A dial, with the clock's name and count beside it."""

    def __init__(self, clock: Clock, scale: float = 1.0) -> None:
        super().__init__()
        self._scale = scale
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.show_clock(clock)

    def show_clock(self, clock: Clock, count: str = "") -> None:
        """`count` stands in for the filled segments and their number."""
        self.clock, self._count = clock, count or f"{clock.shown}/{clock.segments}"
        said = count or f"{clock.shown} of {clock.segments}"
        self.setAccessibleName(f"{clock.title}: {said}" + ", secret" * clock.secret)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.px(150 * self._scale), theme.px(26 * self._scale))

    def paintEvent(self, event: QPaintEvent) -> None:
        clock, box, gap = self.clock, QRectF(self.rect()), theme.px(6 * self._scale)
        font, count = theme.font(13 * self._scale, bold=True), self._count
        with QPainter(self) as painter:
            if self.hasFocus() or (
                self.underMouse() and self.isEnabled() and self.focusPolicy() != Qt.FocusPolicy.NoFocus
            ):
                plate(painter, box, "hover", "bronze" if self.hasFocus() else "hover")
            paint_dial(painter, QRectF(1, 1, box.height() - 2, box.height() - 2), clock)
            box.adjust(box.height() + gap, 0, -gap, 0)
            write(painter, box, count, font, theme.colour("muted"), RIGHT)
            box.adjust(0, 0, -QFontMetrics(font).horizontalAdvance(count) - gap, 0)
            write(painter, box, one_line(clock.title), font, theme.colour("muted" if clock.secret else "ink"))


class ClockDials(QWidget):
    """The clocks that a seat can see, `most` at most; hidden with none. The GM ticks one with a click."""

    def __init__(self, seat: QtSeat, *, scale: float = 1.0, most: int = 3) -> None:
        super().__init__()
        self.seat, self._scale, self._most = seat, scale, most
        self.dials: dict[Key, Dial] = {}
        self._column, self._more = column(spacing=2), label(role="muted")
        self.setLayout(column(self._column, self._more, spacing=2))
        seat.changed.connect(self.refresh)

    def refresh(self) -> None:
        """Call it once the widget has a parent."""
        play, for_gm = self.seat.play, not self.seat.for_players
        clocks = clocks_of(play.campaign, play.scene_id)
        # Those that have run out are the first to give up their places.
        kept = sorted(clocks, key=lambda key: clocks[key].shown == clocks[key].segments)[: self._most]
        keys = [key for key in clocks if key in kept]
        if keys != list(self.dials):
            for dial in self.dials.values():
                discard(dial)
            self.dials = {key: self._add(key, clocks[key]) for key in keys}
        for key, dial in self.dials.items():
            dial.show_clock(clock := clocks[key])
            dial.setEnabled(for_gm)
            how = "\nClick to tick it, right-click to turn it back." * for_gm
            dial.setToolTip(tip(f"{dial.accessibleName()}. Ticked {TICKS[clock.ticks]}.{how}"))
        self._more.setText(f"and {counted(len(clocks) - len(keys), 'more clock')}")
        self._more.setVisible(len(clocks) > len(keys))
        self.setVisible(bool(clocks))

    def _add(self, key: Key, clock: Clock) -> Dial:
        dial = Dial(clock, self._scale)
        clickable(dial)
        dial.clicked.connect(lambda: self.seat.do(TickClock(key=key)))
        dial.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        dial.customContextMenuRequested.connect(lambda: self.seat.do(TickClock(key=key, by=-1)))
        self._column.addWidget(dial)
        return dial
