"""The height gauge: who is at which elevation, in a corner of the map."""

from collections import defaultdict
from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QToolTip

from vtt.ui import theme
from vtt.ui.map import MapView
from vtt.ui.map.core import captions, marks
from vtt.ui.map.scenery.paints import pen
from vtt.ui.map.tokens.painting import small_token
from vtt.ui.widgets import CENTRE, LEFT, RIGHT, button, column, tip, write
from vtt.ui.widgets.keys import key_name
from vtt.words import one_line

_ROW, _HEAD, _SCALE, _STEP = 22, 22, 30, 21
"""The height of a row and of the heading, the width of the numbers, and the distance between tokens."""
_ABREAST, _MOST_ROWS = 4, 8


class HeightGauge(QFrame):
    def __init__(self, view: MapView, unfold: Callable[[], None]) -> None:
        super().__init__(view)
        self._view, self._state = view, view.state
        self.rows: dict[int, list[str]] = {}
        """Those at each elevation, from the top down. With everyone at one height there is nothing to show."""
        self.setProperty("role", "segments")
        self.setAccessibleName("Height gauge")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.unfold = button("Side view ▴", unfold, "flat", about=f"Open the side view ({key_name('Ctrl+Shift+V')})")
        self.setLayout(column(None, self.unfold, margin=2))

    def refresh(self) -> None:
        board, view = self._state.board, self._view
        at: dict[int, list[str]] = defaultdict(list)
        for who in sorted(board.homes, key=lambda who: not board.play.creature(who).in_party):
            at[round(board.homes[who].elevation)].append(who)
        fit = max(2, min(_MOST_ROWS, view.height() // 2 // theme.px(_ROW) - 3))
        chosen = {round(board.homes[who].elevation) for who in (board.selected, board.target) if who}
        if len(at) < 2:
            levels = []
        elif max(at) - min(at) < fit:
            levels = list(range(min(at), max(at) + 1))
        else:
            levels = sorted(at, key=lambda level: (level not in chosen, -len(at[level]), level))[:fit]
        self.rows = {level: at[level] for level in sorted(levels, reverse=True)}
        named = (
            f"{level}: {', '.join(one_line(board.play.name(who)) for who in some[:9])}"
            for level, some in self.rows.items()
            if some
        )
        self.setAccessibleDescription("\n".join(named))
        least = self.unfold.sizeHint()
        wide = theme.px(_SCALE + _STEP * _ABREAST + 8) if levels else least.width() + theme.px(4)
        above = _HEAD + _ROW * len(levels) + 16 * board.scene.open_sky if levels else 0
        self.resize(wide, least.height() + theme.px(above + 4))
        self.move(theme.px(12), view.height() - view.controls.height() - theme.px(18) - self.height())
        self.update()

    def _row(self, n: int) -> QRect:
        return QRect(theme.px(6), theme.px(_HEAD + _ROW * n), self.width() - theme.px(12), theme.px(_ROW))

    def _shown(self, some: list[str]) -> list[str]:
        """A crowded row has its first few, the selected pair among them, and a count of the rest."""
        board = self._state.board
        if len(some) <= _ABREAST:
            return some
        kept = sorted(some, key=lambda who: who not in (board.selected, board.target))[: _ABREAST - 1]
        return [who for who in some if who in kept]

    def centres(self) -> dict[str, QPoint]:
        return {
            who: QPoint(theme.px(_SCALE + _STEP * (place + 0.5)), self._row(n).center().y())
            for n, some in enumerate(self.rows.values())
            for place, who in enumerate(self._shown(some))
        }

    def _at(self, position: QPoint) -> str | None:
        near = (who for who, at in self.centres().items() if (at - position).manhattanLength() < theme.px(_STEP * 0.6))
        return next(near, None)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            return
        board, muted, small, ratio = self._state.board, theme.colour("muted"), theme.font(10), self.devicePixelRatioF()
        with QPainter(self) as painter:
            write(painter, self._row(-1).adjusted(theme.px(6), 2, 0, 0), "HEIGHT", theme.font(10, True), muted, LEFT)
            for n, (level, some) in enumerate(self.rows.items()):
                row, more = self._row(n), len(some) - len(self._shown(some))
                painter.setPen(pen(muted.name(), alpha=0.25))
                painter.drawLine(row.bottomLeft(), row.bottomRight())
                number = QRect(0, row.top(), theme.px(_SCALE - 5), row.height())
                write(
                    painter,
                    number,
                    str(level).replace("-", "−"),
                    theme.font(11 if abs(level) < 10 else 8),
                    muted,
                    RIGHT,
                )
                write(painter, row, f"+{more}" if more else "", small, muted, RIGHT)
            if board.scene.open_sky:
                foot = self._row(len(self.rows)).adjusted(0, 0, 0, -theme.px(4))
                write(painter, foot, "no bottom", small, theme.colour("failure"), CENTRE)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for who, at in self.centres().items():
                token = small_token(board.looks[who], theme.px(19), ratio, board.pictures)
                half = round(token.deviceIndependentSize().width() / 2)
                painter.drawPixmap(at - QPoint(half, half), token)
                if who in (board.selected, board.target):
                    marks.ring(painter, (at.x(), at.y()), theme.px(10), marks.GOLD, 1.5)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (who := self._at(event.position().toPoint())):
            shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            if not self._state.group.click(who, shift):
                self._view.seat.click(who)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            who = self._at(event.pos())
            QToolTip.showText(
                event.globalPos(), tip(captions.about_creature(self._state.board, who) if who else ""), self
            )
            return True
        return super().event(event)
