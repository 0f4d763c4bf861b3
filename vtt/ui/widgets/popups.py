"""Small builders for menus."""

from collections.abc import Callable

from PySide6.QtCore import Qt, SignalInstance
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from vtt.ui.widgets import caption


def passing_menu(parent: QWidget, stale: SignalInstance) -> QMenu:
    """A menu to show once. It closes at the signal, after which its entries may no longer hold."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    stale.connect(menu.close)
    return menu


def submenu(menu: QMenu, title: str) -> QMenu:
    """The submenu of that title, which is added if there is none."""
    found = menu.findChild(QMenu, title, Qt.FindChildOption.FindDirectChildrenOnly)
    if found is None:
        found = menu.addMenu(title)
        found.setObjectName(title)
    return found


def drop_empty_submenus(menu: QMenu) -> None:
    for each in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
        if all(entry.isSeparator() for entry in each.actions()):
            menu.removeAction(each.menuAction())


def drop_down(menu: QMenu, under: QWidget) -> None:
    menu.popup(under.mapToGlobal(under.rect().bottomLeft()))


def add_tick(menu: QMenu, text: str, slot: Callable[[], object], ticked: bool) -> QAction:
    """An entry that is on or off."""
    entry = menu.addAction(caption(text), slot)
    entry.setCheckable(True)
    entry.setChecked(ticked)
    return entry
