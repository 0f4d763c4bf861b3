"""The round, and everyone in the scene at a glance."""

import math

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from vtt.engine import Meter
from vtt.model import SIDE_NAMES, SIDES
from vtt.ui import theme
from vtt.ui.panels.portrait import paint_token, whereabouts
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import (
    RIGHT,
    Elided,
    Index,
    as_cards,
    button,
    caption,
    column,
    frame,
    label,
    plate,
    set_role,
    tip,
    write,
)

_HEADINGS = {side: name.upper() for side, name in SIDE_NAMES.items()}
_MOST_PIPS = 8
_HEIGHTS = {3: 82, 2: 50, 1: 30}


def _natural(name: str) -> tuple[str, int]:
    stem, _, last = name.rpartition(" ")
    return (stem.casefold(), int(last)) if stem and last.isdecimal() and len(last) < 9 else (name.casefold(), 0)


class _Roster(QAbstractListModel):
    """The tracker's rows: (heading, None) or ("", creature)."""

    def __init__(self, seat: QtSeat, parent: QWidget) -> None:
        super().__init__(parent)
        self.seat = seat
        self.rows: list[tuple[str, str | None]] = []

    def refresh(self) -> None:
        order = self.seat.round.order
        placed = self.seat.play.scene.placements
        rows: list[tuple[str, str | None]] = [("", who) for who in order if who in placed]
        if rows:
            rows.insert(0, ("TURN ORDER", None))
        groups: dict[str, list[tuple[tuple[str, int], str]]] = {}
        for creature in self.seat.play.present():
            if creature.id not in order:
                heading = _HEADINGS[creature.side] if creature.sheet else "MARKERS"
                groups.setdefault(heading, []).append((_natural(creature.name), creature.id))
        for heading in (*(_HEADINGS[side] for side in SIDES), "MARKERS"):
            if heading in groups:
                rows += [(heading, None), *(("", who) for _, who in sorted(groups[heading]))]
        if rows != self.rows:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled if index.isValid() and self.rows[index.row()][1] else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        heading, who = self.rows[index.row()]
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.DisplayRole):
            return None
        if who is None or role == Qt.ItemDataRole.DisplayRole:
            return self.seat.play.name(who) if who else heading
        summary = self.seat.summary(who)
        meters = ", ".join(f"{meter.label} {meter.value}" for meter in (summary.life, *summary.meters) if meter)
        text = "\n".join(filter(None, [self.seat.play.name(who), whereabouts(self.seat, who), meters]))
        return tip(text) if role == Qt.ItemDataRole.ToolTipRole else text


class _TrackerCard(QStyledItemDelegate):
    def __init__(self, roster: _Roster, scale: float) -> None:
        super().__init__(roster)
        self.roster, self.seat, self.scale = roster, roster.seat, scale
        self.lines = 3
        """Name, place and meters; the more creatures, the fewer."""

    def height(self, who: str | None, lines: int) -> int:
        if who is not None and lines == 3 and not self.seat.summary(who).meters:
            lines = 2
        return round(theme.px(24 if who is None else _HEIGHTS[lines]) * self.scale)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(theme.px(120), self.height(self.roster.rows[index.row()][1], self.lines))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        heading, who = self.roster.rows[index.row()]
        painter.save()
        painter.translate(option.rect.topLeft())
        painter.scale(self.scale, self.scale)
        box = QRect(QPoint(0, 0), option.rect.size() / self.scale)
        if who is None:
            write(
                painter, box.adjusted(theme.px(4), 0, 0, 0), heading, theme.font(11, bold=True), theme.colour("muted")
            )
        else:
            lit = bool(option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus))
            self._paint_creature(painter, box.adjusted(0, 0, 0, -theme.px(5 if self.lines > 1 else 2)), who, lit)
        painter.restore()

    def _paint_creature(self, painter: QPainter, box: QRect, who: str, lit: bool) -> None:
        seat, px, summary = self.seat, theme.px, self.seat.summary(who)
        edge = "bronze" if who == seat.selected else "failure" if who == seat.target else "edge"
        to_act = "hero_tint" if seat.play.creature(who).in_party else "foe_tint"
        plate(painter, box, "hover" if lit else to_act if who in seat.round.waiting else "card", edge)
        player = seat.play.campaign.players.get(seat.play.creature(who).player or "")
        if player:
            painter.fillRect(QRect(px(1), px(8), px(3), box.height() - px(16)), player.colour)
        acted = who in seat.round.acted
        painter.setOpacity(0.5 if summary.down else 1)
        token = QRect(px(7), px(5), px(35), px(35)) if self.lines > 1 else QRect(px(5), px(2), px(24), px(24))
        paint_token(painter, token, seat, who)
        name = QRect(QPoint(token.right() + px(7), px(5)), QPoint(box.right() - px(8), px(22)))
        if summary.life:
            name.setRight(name.right() - self._paint_life(painter, name, summary.life) - px(5))
        if acted:
            theme.icon("check", "success").paint(painter, QRect(name.left(), name.top() + px(2), px(14), px(14)))
            name.setLeft(name.left() + px(16))
        write(painter, name, seat.play.name(who), theme.font(13, bold=True), theme.colour("muted" if acted else "ink"))
        if self.lines == 1:
            return
        place = QRect(px(49), px(23), box.width() - px(57), px(17))
        if self.lines == 2 and summary.meters:
            first = summary.meters[0]
            write(painter, place, f"{first.short} {first.value}", theme.font(12), theme.colour(first.colour), RIGHT)
            place.setRight(place.right() - px(48))
        write(painter, place, whereabouts(seat, who), theme.font(12), theme.colour("muted"))
        if self.lines == 3:
            self._paint_meters(painter, QRect(px(7), px(46), box.width() - px(10), px(24)), summary.meters)

    def _paint_life(self, painter: QPainter, box: QRect, life: Meter) -> int:
        """Pips at the right of the box, or figures when they would be too many. Returns their width."""
        ink, most = theme.colour(life.colour), max(life.most or 0, life.value)
        if most > (_MOST_PIPS if box.width() > theme.px(175) else _MOST_PIPS - 2):
            text, font = f"{life.value}/{most}", theme.font(12, bold=True)
            write(painter, box, text, font, ink, RIGHT)
            return QFontMetrics(font).horizontalAdvance(text)
        step = theme.px(10 if most <= 5 else 8)
        painter.setPen(QPen(ink, 1))
        for pip in range(most):
            painter.setBrush(ink if pip < life.value else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(
                QRect(box.right() - (most - pip) * step, box.center().y() - step // 2 + 2, step - 2, step - 2)
            )
        return most * step

    def _paint_meters(self, painter: QPainter, box: QRect, meters: tuple[Meter, ...]) -> None:
        px = theme.px
        for index, meter in enumerate(meters):
            width = box.width() // len(meters)
            cell = QRect(box.left() + index * width, box.top(), width - px(4), box.height())
            plate(painter, cell, "ground", "ground", 5)
            cell.adjust(px(5), 0, -px(5), 0)
            write(painter, cell, meter.short, theme.font(10), theme.colour(meter.colour))
            write(painter, cell, str(meter.value), theme.font(14, bold=True), theme.colour("ink"), RIGHT)


class _TrackerList(QListView):
    resized = Signal()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.resized.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self.clicked.emit(self.currentIndex())
        else:
            super().keyPressEvent(event)


class Tracker(QWidget):
    """The round and its creatures. With `display_only`, as on the players' screen, it takes no clicks."""

    menu_wanted = Signal(str, QPoint)

    def __init__(self, seat: QtSeat, *, display_only: bool = False, scale: float = 1.0) -> None:
        super().__init__()
        self.seat, self._display_only = seat, display_only
        self.title, self.subtitle = Elided(role="strong"), label(role="muted", wrap=True)
        self._banner = frame(column(self.title, self.subtitle, margin=10, spacing=2), "card")
        self._roster = _Roster(seat, self)
        self._card = _TrackerCard(self._roster, scale)
        self._heights: list[int] = []
        self.list = _TrackerList()
        self.list.setMouseTracking(True)
        as_cards(self.list, "Creatures in the scene")
        self.list.setModel(self._roster)
        self.list.setItemDelegate(self._card)
        self._empty = label("Nobody is here yet. Place tokens in Build mode, or add them below.", "muted", wrap=True)
        self.extras = column()
        self.advance = button("", self._advance, "primary")
        self.advance.setMinimumHeight(theme.px(40))
        self.setLayout(column(self._banner, self._empty, self.list, self.extras, self.advance, margin=10))
        if not display_only:
            self.list.clicked.connect(self._clicked)
            self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            self.list.customContextMenuRequested.connect(self._context_menu)
        self.list.resized.connect(self._fit)
        # Where the GM had scrolled to could tell of someone unseen.
        seat.mode_changed.connect(self.list.scrollToTop)
        seat.changed.connect(self.refresh)
        seat.selection_changed.connect(self._follow_selection)
        self.refresh()

    def refresh(self) -> None:
        current = self.seat.round
        self.title.setText(current.title)
        self.subtitle.setText((self.seat.prompt.waiting if self.seat.prompt else current.subtitle)[:140])
        # Room for two lines all through a fight, so that the cards don't move under the pointer as names drop out.
        two_lines = self.subtitle.fontMetrics().size(0, "\n").height()
        self.subtitle.setMinimumHeight(two_lines if current.side else 0)
        set_role(self._banner, current.side or "card")
        self._roster.refresh()
        self._empty.setVisible(not self._roster.rows and not self.seat.for_players)
        advance = current.advance
        self.advance.setVisible(advance is not None and not self._display_only)
        allowed = current.advance is not None and self.seat.may_do(current.advance.command)
        self.advance.setEnabled(allowed and not self.seat.pending and self.seat.past is None)
        self.advance.setText(caption(advance.label) if advance else "")
        self.advance.setAccessibleName(advance.label if advance else "")
        self.advance.setToolTip(tip(advance.tip) if advance else "")
        self._fit()
        self.list.viewport().update()

    def _fit(self) -> None:
        """Give the cards as many lines as leave everyone in sight, or with a little scrolling."""
        rows, room = self._roster.rows[:60], self.list.height()
        for lines, reach in ((3, room), (2, room * (1 if self._display_only else 1.25)), (1, math.inf)):
            heights = [self._card.height(who, lines) for _, who in rows]
            if sum(heights) <= reach:
                break
        if (lines, heights) != (self._card.lines, self._heights):
            self._card.lines, self._heights = lines, heights
            self.list.scheduleDelayedItemsLayout()

    def index_of(self, who: str) -> QModelIndex:
        return self._roster.index(self._roster.rows.index(("", who)))

    def _follow_selection(self) -> None:
        if who := self.seat.target or self.seat.selected:
            self.list.scrollTo(self.index_of(who))
        self.list.viewport().update()

    def _clicked(self, index: QModelIndex) -> None:
        if who := self._roster.rows[index.row()][1]:
            self.seat.click(who)

    def _context_menu(self, at: QPoint) -> None:
        index = self.list.indexAt(at)
        if index.isValid() and (who := self._roster.rows[index.row()][1]):
            self.menu_wanted.emit(who, self.list.viewport().mapToGlobal(at))

    def _advance(self) -> None:
        if action := self.seat.round.advance:
            self.seat.act(action)
