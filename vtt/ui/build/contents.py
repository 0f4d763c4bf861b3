"""All that is in the scene as a tree: the keyboard's way to select, and the mouse's way to what is hidden."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QItemSelectionModel, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from vtt.mapping.floors import with_rooms
from vtt.mapping.pieces import terrain_words
from vtt.mapping.selection import Selection, spans_of
from vtt.model import Span
from vtt.ui import theme
from vtt.ui.build import drawing, overlay
from vtt.ui.build.state import BuildState
from vtt.ui.widgets import ENTER, RIGHT, tip
from vtt.words import name_order, one_line


class TreeLine(NamedTuple):
    depth: int
    what: Selection
    name: str
    note: str = ""
    warning: str = ""


class SceneTree(QTreeWidget):
    def __init__(self, build: BuildState) -> None:
        super().__init__()
        self.build = build
        self._lines: list[TreeLine] = []
        self._items: list[QTreeWidgetItem] = []
        self._picking = False
        self.setAccessibleName("In this scene")
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(theme.px(14))
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.itemSelectionChanged.connect(self._picked)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(lambda at: build.menu_wanted.emit(self.viewport().mapToGlobal(at)))

    def _read(self) -> Iterator[TreeLine]:
        scene, play = self.build.scene, self.build.seat.play
        inside: dict[str, list[TreeLine]] = {span: [] for span in scene.spans}
        for piece in scene.features.values():
            what = Selection.of("features", piece.id)
            note = "secret" if piece.secret else terrain_words(piece).partition(",")[0]
            inside[piece.span].append(TreeLine(2, what, self.build.title(what), note))
        for link in overlay.ground_links(scene):
            if link.kind != "open" or link.added or link.door or link.secret:
                note = "secret " * link.secret + ("door" if link.door else link.kind)
                name = f"To {scene.spans[link.b].name}"
                inside[link.a].append(TreeLine(2, Selection.of("links", link.id), name, note))
        for who, place in scene.placements.items():
            note = "unseen" if place.unseen and play.staged(who) else "token" if play.creature(who).sheet else "marker"
            inside[place.span].append(TreeLine(2, Selection.of("creatures", who), play.name(who), note))
        groups = [(body.name, spans_of(scene, body.id)) for body in scene.bodies.values()]
        groups.append(("Ground", spans_of(scene, None)))
        groups.append(("Bridges", tuple(span.id for span in scene.spans.values() if span.bridge and not span.body)))
        for name, spans in groups:
            if not spans:
                continue
            yield TreeLine(0, Selection.of("spans", *spans), name or "Unnamed")
            hosts = (scene.spans[span] for span in spans if scene.spans[span].host not in spans)
            for host in sorted(hosts, key=lambda span: name_order(span.name)):
                rooms = sorted(with_rooms(scene, (host.id,))[1:], key=lambda room: -scene.spans[room].level)
                for span in (host.id, *rooms):
                    yield self._span_line(scene.spans[span])
                    yield from inside[span]
        aloft = [line._replace(depth=1) for span in scene.spans.values() if span.sky for line in inside[span.id]]
        if aloft:
            yield TreeLine(
                0, Selection.of("creatures", *(who for line in aloft for who in line.what.creatures)), "Open sky"
            )
            yield from aloft

    def _span_line(self, span: Span) -> TreeLine:
        note = ("secret · " if span.secret else "" if span.explored else "unexplored · ") + drawing.level_words(
            span.level
        )
        warning = "Nobody can reach this span on foot." if span.id in self.build.cut_off else ""
        return TreeLine(1, Selection.of("spans", span.id), span.name or "Unnamed", note, warning)

    def refresh(self) -> None:
        lines = list(self._read())
        if lines != self._lines:
            unfolded = {line[:2] for line, item in zip(self._lines, self._items, strict=True) if item.isExpanded()}
            scrolled = self.verticalScrollBar().value()
            with QSignalBlocker(self):
                self.clear()
                self._lines, self._items = lines, []
                parents = [self.invisibleRootItem()]
                for line in lines:
                    parents[line.depth + 1 :] = [self._item(parents[line.depth], line)]
                    parents[-1].setExpanded(line.depth == 0 or line[:2] in unfolded)
            self.verticalScrollBar().setValue(scrolled)
        self.show_selection()

    def _item(self, parent: QTreeWidgetItem, line: TreeLine) -> QTreeWidgetItem:
        item = QTreeWidgetItem(parent, [one_line(line.name, 200), line.note])
        item.setForeground(1, theme.colour("muted"))
        item.setFont(1, theme.font(11))
        item.setTextAlignment(1, RIGHT)
        item.setData(0, Qt.ItemDataRole.UserRole, len(self._items))
        if line.depth == 0:
            item.setFont(0, theme.font(13, bold=True))
        if line.warning:
            item.setIcon(0, theme.icon("warning", "failure"))
            item.setToolTip(0, tip(line.warning))
            item.setData(0, Qt.ItemDataRole.AccessibleDescriptionRole, line.warning)
        self._items.append(item)
        return item

    def show_selection(self) -> None:
        if self._picking:
            return
        chosen = set(self.build.selection.items)
        items = [
            item
            for line, item in zip(self._lines, self._items, strict=True)
            if line.depth and line.what.items[0] in chosen
        ]
        with QSignalBlocker(self):
            self.clearSelection()
            for item in items:
                item.setSelected(True)
            if items:
                self.setCurrentItem(items[0], 0, QItemSelectionModel.SelectionFlag.NoUpdate)
                self.scrollToItem(items[0])

    def _picked(self) -> None:
        what = Selection()
        for item in self.selectedItems():
            what = what.plus(self._lines[item.data(0, Qt.ItemDataRole.UserRole)].what)
        self._picking = True
        self.build.select(what)
        self._picking = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.build.tool.enter()
        else:
            super().keyPressEvent(event)
