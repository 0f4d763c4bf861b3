"""The command palette: every menu entry, action and creature, found by typing."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QLineEdit,
    QMainWindow,
    QMenu,
    QTreeWidget,
    QTreeWidgetItem,
)

from vtt.ui import theme
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import ENTER, called, column, label
from vtt.words import has_words


class PaletteEntry(NamedTuple):
    title: str
    note: str
    run: Callable[[], object]


def _bare(text: str) -> str:
    return text.replace("&&", "\0").replace("&", "").replace("\0", "&")


def menu_entries(actions: list[QAction], path: str = "") -> Iterator[PaletteEntry]:
    """The enabled entries under a menu bar, with their shortcuts."""
    for action in actions:
        title, menu = path + _bare(action.text()), QMenu.menuInAction(action)
        if not (action.isVisible() and action.isEnabled()) or action.isSeparator():
            continue
        if isinstance(menu, QMenu):
            menu.aboutToShow.emit()
            yield from menu_entries(menu.actions(), f"{title} › ")
        else:
            yield PaletteEntry(
                title, action.shortcut().toString(QKeySequence.SequenceFormat.NativeText), action.trigger
            )


def _in_play(seat: QtSeat) -> Iterator[PaletteEntry]:
    play, who = seat.play, seat.selected
    for action in seat.actions(who, seat.target) if who else ():
        yield PaletteEntry(f"{play.name(who or '')} › {action.label}", action.note, partial(seat.act, action))
    for action in seat.table_actions():
        yield PaletteEntry(f"Party › {action.label}", action.note, partial(seat.act, action))
    for creature in play.present():
        yield PaletteEntry(f"Select {creature.name}", "", partial(seat.select, creature.id))


def two_columns(name: str) -> QTreeWidget:
    table = QTreeWidget(columnCount=2)
    table.setHeaderHidden(True)
    table.setRootIsDecorated(False)
    table.setAccessibleName(name)
    return table


class Palette(QDialog):
    def __init__(self, window: QMainWindow, seat: QtSeat) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.entries = [*_in_play(seat), *menu_entries(window.menuBar().actions())]
        self._matches: list[PaletteEntry] = []
        self.search = called("Search commands", QLineEdit(placeholderText="Type a command, an action or a name"))
        self.search.textChanged.connect(self._filter)
        self.list = two_columns("Commands")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.list.itemClicked.connect(self._run)
        self._nothing = label("Nothing by that name. Try fewer letters.", "muted")
        self.setLayout(column(self.search, self._nothing, self.list, margin=10))
        self.resize(theme.px(680), theme.px(420))
        self.move(window.mapToGlobal(window.rect().center()) - self.rect().center())
        self.search.setFocus()
        self._filter("")

    def _filter(self, text: str) -> None:
        matches, typed = (entry for entry in self.entries if has_words(entry.title, text)), text.strip().casefold()
        # What is called by those words comes before what only mentions them.
        self._matches = sorted(matches, key=lambda e: not e.title.rpartition(" › ")[2].casefold().startswith(typed))[
            :200
        ]
        self.list.clear()
        for entry in self._matches:
            QTreeWidgetItem(self.list, [entry.title, entry.note]).setForeground(1, theme.colour("muted"))
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        self._nothing.setVisible(not self._matches)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._run()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.list.keyPressEvent(event)
            event.accept()
        else:
            super().keyPressEvent(event)

    def _run(self) -> None:
        index = self.list.currentIndex()
        if index.isValid():
            self.accept()
            self._matches[index.row()].run()


def show_palette(window: QMainWindow, seat: QtSeat) -> None:
    Palette(window, seat).show()
