"""The tracker unfolded: everyone in the scene, by side or in turn order."""

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QShowEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from vtt.model import SIDE_NAMES
from vtt.ui import theme
from vtt.ui.group.members import Group
from vtt.ui.panels.portrait import paint_token, whereabouts
from vtt.ui.seat import QtSeat
from vtt.ui.tracker.cards import in_words, paint_life
from vtt.ui.tracker.sweep import TrackerSweep, pick
from vtt.ui.widgets import RIGHT, Index, as_cards, plate, tip, write
from vtt.words import name_order

_HEADINGS = ("Turn order", *(SIDE_NAMES[side] for side in ("foes", "allies", "neutral", "heroes")), "Markers")


def in_order(seat: QtSeat) -> list[tuple[str, list[str]]]:
    """Those in the scene, under headings."""
    play, order = seat.play, seat.round.order
    groups: dict[str, list[str]] = {heading: [] for heading in _HEADINGS}
    groups["Turn order"] = [who for who in order if who in play.scene.placements]
    for creature in sorted(play.present(), key=lambda each: name_order(each.name)):
        if creature.id not in order:
            groups[SIDE_NAMES[creature.side] if creature.sheet else "Markers"].append(creature.id)
    return [(heading, group) for heading, group in groups.items() if group]


class _Roster(QAbstractListModel):
    """The rows: (heading, None) or ("", creature)."""

    def __init__(self, seat: QtSeat, parent: QWidget) -> None:
        super().__init__(parent)
        self.seat = seat
        self.rows: list[tuple[str, str | None]] = []

    def show(self, groups: list[tuple[str, list[str]]]) -> None:
        rows: list[tuple[str, str | None]] = []
        for heading, group in groups:
            rows += [(heading.upper(), None), *(("", who) for who in group)]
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
        text = in_words(self.seat, who)
        return tip(text) if role == Qt.ItemDataRole.ToolTipRole else text


def paint_row(painter: QPainter, box: QRect, seat: QtSeat, who: str, note: str) -> None:
    """A creature in two lines: its name and Life, over a note and its first defence."""
    px, summary = theme.px, seat.summary(who)
    paint_token(painter, QRect(box.left() + px(5), box.center().y() - px(14), px(30), px(30)), seat, who)
    name = QRect(box.left() + px(41), box.top() + px(3), box.width() - px(49), px(17))
    place = name.translated(0, px(16))
    if summary.life:
        name.setRight(name.right() - paint_life(painter, name, summary.life) - px(5))
    acted = who in seat.round.acted
    ink = theme.colour("muted" if acted else "ink")
    write(painter, name, "✓ " * acted + seat.play.name(who), theme.font(13, bold=True), ink)
    for first in summary.meters[:1]:
        write(painter, place, f"{first.short} {first.value}", theme.font(12), theme.colour(first.colour), RIGHT)
        place.setRight(place.right() - px(48))
    write(painter, place, note, theme.font(12), theme.colour("muted"))


class _RosterRow(QStyledItemDelegate):
    def __init__(self, roster: _Roster) -> None:
        super().__init__(roster)
        self.roster, self.seat = roster, roster.seat

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(theme.px(120), theme.px(42 if self.roster.rows[index.row()][1] else 22))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        (heading, who), seat = self.roster.rows[index.row()], self.seat
        box = option.rect.adjusted(0, 0, 0, -theme.px(3))
        painter.save()
        if who is None:
            write(painter, box.adjusted(theme.px(4), 0, 0, 0), heading, theme.font(11, True), theme.colour("muted"))
        else:
            lit = option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus)
            chosen = who == seat.selected or who in Group.of(seat).members
            edge = "bronze" if chosen else "failure" if who == seat.target else "edge"
            to_act = "hero_tint" if seat.play.creature(who).in_party else "foe_tint"
            plate(painter, box, "hover" if lit else to_act if who in seat.round.waiting else "card", edge)
            painter.setOpacity(0.5 if seat.summary(who).down else 1)
            paint_row(painter, box, seat, who, whereabouts(seat, who))
        painter.restore()


class Everyone(QListView):
    menu_wanted = Signal(str, QPoint)

    def __init__(self, seat: QtSeat) -> None:
        super().__init__()
        self.seat, self._roster = seat, _Roster(seat, self)
        as_cards(self, "Creatures in the scene")
        self.setProperty("role", "plate")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setMouseTracking(True)
        self.setModel(self._roster)
        self.setItemDelegate(_RosterRow(self._roster))
        self.setSizeAdjustPolicy(QListView.SizeAdjustPolicy.AdjustToContents)
        self.clicked.connect(self._clicked)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._context_menu)
        self.hide()
        # Where the GM had scrolled to could tell of someone unseen.
        seat.mode_changed.connect(self.scrollToTop)
        seat.changed.connect(self._refresh)
        seat.selection_changed.connect(self._refresh)
        Group.of(seat).changed.connect(self._refresh)
        TrackerSweep(seat, self.viewport(), self._boxes)

    def _boxes(self) -> dict[str, QRect]:
        corner, rows = self.viewport().mapToGlobal(QPoint()), enumerate(self._roster.rows)
        return {who: self.visualRect(self._roster.index(row)).translated(corner) for row, (_, who) in rows if who}

    def _refresh(self) -> None:
        self._roster.show([] if self.isHidden() else in_order(self.seat))
        self.updateGeometry()
        self.viewport().update()

    def sizeHint(self) -> QSize:
        return QSize(theme.px(250), theme.px(12) + sum(theme.px(42 if who else 22) for _, who in self._roster.rows))

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def index_of(self, who: str) -> QModelIndex:
        return self._roster.index(self._roster.rows.index(("", who)))

    def _clicked(self, index: QModelIndex) -> None:
        if who := self._roster.rows[index.row()][1]:
            pick(self.seat, who)

    def _context_menu(self, at: QPoint) -> None:
        index = self.indexAt(at)
        if index.isValid() and (who := self._roster.rows[index.row()][1]):
            self.menu_wanted.emit(who, self.viewport().mapToGlobal(at))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self.clicked.emit(self.currentIndex())
        else:
            super().keyPressEvent(event)
