"""The Help menu: the rules reference, the list of shortcuts, and what Skysea is."""

from collections.abc import Sequence
from importlib.metadata import version

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QListWidget,
    QMainWindow,
    QMessageBox,
    QTreeWidgetItem,
    QWidget,
)

from vtt.engine import Topic
from vtt.ui import theme
from vtt.ui.bindings import DOWN, PEEK, UP
from vtt.ui.seat import QtSeat
from vtt.ui.shell.palette import menu_entries, two_columns
from vtt.ui.widgets import button, called, column, frame, label, row, scrolling
from vtt.ui.widgets.dialog import Dialog
from vtt.ui.widgets.keys import key_name
from vtt.words import has_words

_ABOUT = (
    "Skysea {version}: a virtual tabletop for people round one table.\n\n"
    "It is an unofficial aid for When Sky and Sea Were Not Named (Purple People Games) and for Ardor. "
    "Its rules text, foes, art and adventures are our own. MIT licence."
)
_GESTURES = (
    ("Select a creature, then its target", "Click, click"),
    ("Make a friend the target", f"{key_name('Ctrl')}+click"),
    ("Move a creature, with a preview", "Drag its token"),
    ("Put a creature anywhere, as the GM", f"{key_name('Shift')}+drag"),
    ("Take an action, or a reaction", "1 to 9"),
    ("An action's options; a reaction's standing order", "Right-click it"),
    ("Pass, or take the suggested answer", "Enter"),
    ("Peek at the GM's view from the table-safe one", f"Hold {key_name(PEEK)}"),
    ("Label everything on the map: terrain, ranges and heights", "Hold L"),
    ("Pan and zoom the map", "Drag, wheel"),
    ("Change height while dragging", f"Wheel, {key_name(UP)}, {key_name(DOWN)}"),
    ("Ping a spot", "Double-click it"),
)


class Reference(Dialog):
    """The rules in our words, with a search."""

    def __init__(self, title: str, topics: Sequence[Topic], parent: QWidget) -> None:
        super().__init__(parent, f"Rules: {title}")
        self._topics, self._matches = topics, list(topics)
        self.search = called("Search the rules", QLineEdit(placeholderText="Search the rules"))
        self.search.textChanged.connect(self._filter)
        self.list = called("Topics", QListWidget())
        self.list.currentRowChanged.connect(self._show)
        self.title, self.text = label(role="title", wrap=True), label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        index = frame(column(self.search, self.list))
        index.setFixedWidth(theme.px(240))
        self.setLayout(
            row(index, scrolling(frame(column(self.title, self.text, None, spacing=10))), margin=14, spacing=16)
        )
        self.resize(theme.px(760), theme.px(500))
        self._filter("")

    def _filter(self, text: str) -> None:
        matches = [t for t in self._topics if has_words(f"{t.label} {t.text}", text)]
        self.list.clear()
        self._matches = sorted(matches, key=lambda topic: not has_words(topic.label, text))
        self.list.addItems([topic.label for topic in self._matches])
        self.list.setCurrentRow(0)
        self._show(0 if matches else -1)

    def _show(self, index: int) -> None:
        topic = self._matches[index] if 0 <= index < len(self._matches) else None
        self.title.setText(topic.label if topic else "")
        self.text.setText(topic.text if topic else "No rule has those words. Try fewer.")


class Shortcuts(Dialog):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window, "Shortcuts")
        table = two_columns("Shortcuts")
        table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        keyed = [(entry.title, entry.note) for entry in menu_entries(window.menuBar().actions()) if entry.note]
        for what, keys in (*_GESTURES, *keyed):
            QTreeWidgetItem(table, [what, keys]).setForeground(1, theme.colour("bronze"))
        self.setLayout(column(table, row(None, button("Close", self.accept)), margin=14))
        self.resize(theme.px(600), theme.px(600))


def show_reference(seat: QtSeat, parent: QWidget) -> None:
    Reference(seat.play.ruleset.name, seat.play.ruleset.reference(), parent).show()


def show_shortcuts(window: QMainWindow) -> None:
    Shortcuts(window).show()


def show_about(parent: QWidget) -> None:
    QMessageBox.about(parent, "About Skysea", _ABOUT.format(version=version("skysea-vtt")))
