"""The library's list. A foe, a hero or an arm can be dragged from it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from vtt.rules.skysea.character.armaments import loose
from vtt.rules.skysea.content.bestiary import ReadyHero
from vtt.rules.skysea.content.schema import Arm, Foe
from vtt.rules.skysea.content.search import Listed
from vtt.rules.skysea.content.summaries import about
from vtt.ui import theme
from vtt.ui.map.input.panel_drag import Carried
from vtt.ui.skysea.library.preview import token_of
from vtt.ui.widgets import CENTRE, RIGHT, Index, as_cards, plate, tip, write

_ROOT = QModelIndex()
_MARKS = {"Challenges": "◇", "Abilities": "★", "Gear": "◆"}


class _Model(QAbstractListModel):
    entries: tuple[Listed, ...] = ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        entry = self.entries[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(about(entry.content))
        return entry.content.name if role == Qt.ItemDataRole.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        content = self.entries[index.row()].content if index.isValid() else None
        drags = isinstance(content, Foe | ReadyHero) or (isinstance(content, Arm) and loose(content))
        return super().flags(index) | (Qt.ItemFlag.ItemIsDragEnabled if drags else Qt.ItemFlag.NoItemFlags)


class _LibraryCard(QStyledItemDelegate):
    def __init__(self, model: _Model) -> None:
        super().__init__(model)
        self.model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(theme.px(120), theme.px(46))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, box = self.model.entries[index.row()], option.rect.adjusted(0, 0, -theme.px(2), -theme.px(3))
        chosen, lit = (
            bool(option.state & s) for s in (QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_MouseOver)
        )
        painter.save()
        plate(painter, box, "chosen" if chosen else "hover" if lit else "card", "bronze" if chosen else "edge")
        side = theme.px(36)
        icon = QRect(box.left() + theme.px(5), box.center().y() - side // 2 + 1, side, side)
        if isinstance(entry.content, Foe | ReadyHero):
            painter.drawPixmap(icon, token_of(entry.content, 36, painter.device().devicePixelRatioF()))
        else:
            write(painter, icon, _MARKS.get(entry.section, "•"), theme.font(18), theme.colour("bronze"), CENTRE)
        line = QRectF(icon.right() + theme.px(8), box.top() + theme.px(3), 0, theme.px(19))
        line.setRight(box.right() - theme.px(8))
        source = min(QFontMetrics(theme.font(10)).horizontalAdvance(entry.source[:60]) + 2, line.width() * 0.45)
        write(
            painter,
            line.adjusted(line.width() - source, 0, 0, 0),
            entry.source,
            theme.font(10),
            theme.colour("bronze"),
            RIGHT,
        )
        name = line.adjusted(0, 0, -source - theme.px(4), 0)
        write(painter, name, entry.content.name, theme.font(13, bold=True), theme.colour("ink"))
        write(painter, line.translated(0, theme.px(18)), entry.detail, theme.font(11), theme.colour("muted"))
        painter.restore()


class LibraryList(QListView):
    def __init__(self, carried: Callable[[Foe | ReadyHero | Arm], Carried]) -> None:
        super().__init__(uniformItemSizes=True)
        self.setDragEnabled(True)
        self.setMouseTracking(True)
        self.carried = carried
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_LibraryCard(self._model))
        as_cards(self, "Library")

    @property
    def entries(self) -> tuple[Listed, ...]:
        return self._model.entries

    def current(self) -> Listed | None:
        return self.entries[self.currentIndex().row()] if self.currentIndex().isValid() else None

    def show_entries(self, entries: list[Listed], chosen: str | None) -> None:
        self._model.beginResetModel()
        self._model.entries = tuple(entries)
        self._model.endResetModel()
        self.setCurrentIndex(self._model.index(next((n for n, each in enumerate(entries) if each.id == chosen), 0)))

    def startDrag(self, actions: Qt.DropAction) -> None:
        entry = self.current()
        if entry and isinstance(entry.content, Foe | ReadyHero):
            self.carried(entry.content).carry(self, token_of(entry.content, 40, self.devicePixelRatioF()))
        elif entry and isinstance(entry.content, Arm):
            self.carried(entry.content).carry(self)
