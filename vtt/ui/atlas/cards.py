"""The list of scenes: a card for each, to click, rename and drag into order."""

from collections import Counter

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QDropEvent, QFontMetrics, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListView,
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from vtt.campaign.scenes import MoveScene, has_heroes, title_of
from vtt.engine.realm.islands import days_left, island_of
from vtt.model import Campaign, Scene
from vtt.ui import theme
from vtt.ui.atlas.actions import edit_scene
from vtt.ui.atlas.thumbnails import Thumbnails
from vtt.ui.map.scenery.paints import tint
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import CENTRE, Index, as_cards, plate, write
from vtt.words import counted, one_line

ID = Qt.ItemDataRole.UserRole


def summary(campaign: Campaign, scene: Scene) -> str:
    """'7 spans · 4 heroes · 6 foes'."""
    sides = Counter(campaign.creatures[who].side for who in scene.placements)
    counts = (
        (len(scene.ground_spans()), "span", "spans"),
        (sides["heroes"], "hero", "heroes"),
        (sides["foes"], "foe", "foes"),
    )
    return " · ".join(counted(n, one, many) for n, one, many in counts if n) or "No spans yet"


class _SceneCard(QStyledItemDelegate):
    def __init__(self, view: "SceneList") -> None:
        super().__init__(view)
        self.view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, theme.px(150))

    def _name_box(self, card: QRect) -> QRect:
        return QRect(card.left() + theme.px(9), card.bottom() - theme.px(48), card.width() - theme.px(20), theme.px(22))

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        editor.setGeometry(self._name_box(option.rect).adjusted(-theme.px(5), -theme.px(3), theme.px(5), theme.px(3)))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        play, px = self.view.seat.play, theme.px
        if (scene := play.campaign.scenes.get(index.data(ID))) is None:
            return
        card, name = option.rect.adjusted(1, 1, -2, -px(7)), self._name_box(option.rect)
        painter.save()
        plate(painter, card, "card")
        self._paint_picture(painter, scene, card, QRectF(card).adjusted(0, 0, 0, name.top() - px(3) - card.bottom()))
        in_view = scene.id == play.scene_id
        write(painter, name, title_of(scene), theme.font(13.5, bold=True), theme.colour("bronze" if in_view else "ink"))
        under = name.translated(0, px(17))
        write(painter, under, summary(play.campaign, scene), theme.font(11.5), theme.colour("muted"))
        focused = self.view.hasFocus() and index == self.view.currentIndex()
        if in_view or focused:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(theme.colour("bronze" if in_view else "ink"), 2))
            painter.drawRoundedRect(card, px(8), px(8))
        painter.restore()

    def _paint_picture(self, painter: QPainter, scene: Scene, card: QRect, box: QRectF) -> None:
        px, rounded = theme.px, QPainterPath()
        rounded.addRoundedRect(card, px(8), px(8))
        painter.save()
        painter.setClipPath(rounded, Qt.ClipOperation.IntersectClip)
        painter.fillRect(box, theme.colour("ground"))
        if image := self.view.thumbnails.of(scene):
            part = QRectF(image.rect())
            part.setSize(box.size().scaled(part.size(), Qt.AspectRatioMode.KeepAspectRatio))
            part.moveCenter(QRectF(image.rect()).center())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(box, image, part)
        island = island_of(self.view.seat.play.campaign, scene)
        if island and island.sunk:
            painter.fillRect(box, tint("#1c1530", 0.7))
        painter.restore()
        if island:
            left = days_left(island)
            fate = " · gone under" if island.sunk else f" · {counted(left, 'day')} left" if left else ""
            text, font = one_line(island.title, 22) + fate, theme.font(11, bold=True)
            tag = QRect(0, 0, min(QFontMetrics(font).horizontalAdvance(text) + px(14), card.width() - px(12)), px(19))
            tag.moveBottomRight(box.toRect().bottomRight() - QPoint(px(6), px(5)))
            plate(painter, tag, "panel", "line", 9)
            write(painter, tag, text, font, theme.colour("failure" if fate else "ink"), CENTRE)
        if has_heroes(self.view.seat.play.campaign, scene):
            chip = QRect(card.left() + px(6), card.top() + px(6), px(50), px(19))
            plate(painter, chip, "hero_tint", "hero", 9)
            write(painter, chip, "Party", theme.font(11, bold=True), theme.colour("ink"), CENTRE)


class SceneList(QListWidget):
    def __init__(self, seat: QtSeat) -> None:
        super().__init__()
        self.seat = seat
        self.thumbnails = Thumbnails(seat, self)
        self._listed: list[tuple[str, str]] = []
        self._in_view = ""
        as_cards(self, "Scenes")
        self.setItemDelegate(_SceneCard(self))
        self.setUniformItemSizes(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.thumbnails.ready.connect(self.viewport().update)
        self.itemClicked.connect(self._open)
        self.itemActivated.connect(self._open)
        # Queued, because renaming lists the scenes anew, and the editor must be done with its item by then.
        self.itemDelegate().closeEditor.connect(self._renamed, Qt.ConnectionType.QueuedConnection)
        seat.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        play = self.seat.play
        listed = [(scene.id, scene.name) for scene in play.campaign.scenes_in_order()]
        if listed != self._listed:
            scrolled = self.verticalScrollBar().value()
            self.clear()
            for scene, name in listed:
                item = QListWidgetItem(name, self)
                item.setData(ID, scene)
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
        if (listed, play.scene_id) != (self._listed, self._in_view):
            self._listed, self._in_view = listed, play.scene_id
            self.setCurrentRow(self._row(play.scene_id))
        self.viewport().update()

    def _row(self, scene: str) -> int:
        return [key for key, _ in self._listed].index(scene)

    def rename(self, scene: str) -> None:
        self.setCurrentRow(self._row(scene))
        self.editItem(self.currentItem())

    def _open(self, item: QListWidgetItem) -> None:
        self.seat.show_scene(item.data(ID))

    def _renamed(self) -> None:
        for row, (scene, old) in enumerate(self._listed):
            if (typed := self.item(row).text()) != old:
                self.item(row).setText(old)
                if typed.strip():
                    edit_scene(self.seat, scene, f"Rename {old}", name=typed.strip())
                return

    def dropEvent(self, event: QDropEvent) -> None:
        """The order is the campaign's, so a drop is a command and no change to the list."""
        y, start = event.position().y(), self.currentRow()
        before = sum(self.visualItemRect(self.item(row)).center().y() < y for row in range(self.count()))
        event.setDropAction(Qt.DropAction.IgnoreAction)
        event.accept()
        self.stopAutoScroll()
        self.setState(QAbstractItemView.State.NoState)
        self.seat.do(MoveScene(scene=self._listed[start][0], to=before - (before > start)))
