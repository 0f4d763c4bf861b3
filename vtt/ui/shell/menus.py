"""The menu bar and the menus for creatures and the ground, built from the manifests."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QObject, QPoint
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu

from vtt.mapping.selection import Selection
from vtt.ui.bindings import PEEK
from vtt.ui.group.members import Group
from vtt.ui.seat import QtSeat
from vtt.ui.shell.parts import Parts
from vtt.ui.shell.records import Manifest, MenuEntry, MenuItem, Submenu
from vtt.ui.widgets import tip
from vtt.ui.widgets.keys import key_name, shortcuts
from vtt.ui.widgets.popups import drop_empty_submenus, passing_menu

_ROLES = {"quit": QAction.MenuRole.QuitRole, "about": QAction.MenuRole.AboutRole}
"""By name, the entries that a Mac keeps in the program's own menu. Left to guess, Qt would take 'Undo: Turn about'."""


class Menus(QObject):
    def __init__(self, window: QMainWindow, seat: QtSeat, parts: Parts, shared: Manifest, game: Manifest) -> None:
        super().__init__(window)
        self.seat, self._window, self._parts, self._manifests = seat, window, parts, (shared, game)
        self.named: dict[str, QMenu] = {}
        """The menus of the bar by their titles, and the submenus that have a name."""
        self.actions: dict[str, QAction] = {}
        """The entries that have a name."""
        self._entries: list[tuple[QAction, MenuEntry | Submenu]] = []
        self._unfilled = list(shared.menus)
        for title in shared.menus:
            self.named[title] = window.menuBar().addMenu(f"&{title}")

    def fill(self, *titles: str) -> None:
        """Give these menus their entries, or else all. The first frame needs only the bar."""
        shared, game = self._manifests
        for title in [each for each in self._unfilled if each in titles or not titles]:
            self._unfilled.remove(title)
            self._add(self.named[title], list(self._expanded(shared.menus[title], game.menus.get(title, ()))))

    def _expanded(self, items: Sequence[MenuItem], game: Sequence[MenuItem]) -> Iterator[MenuItem]:
        docks = (dock for manifest in self._manifests for dock in manifest.docks if dock.mode is None)
        for item in items:
            if item == "docks":
                show = partial(MenuEntry, run="shell.docks:Docks.show")
                for dock in docks:
                    yield show(
                        dock.title, keys=dock.keys, args={"name": dock.name}, gm_only=dock.gm_only, offered=dock.offered
                    )
            else:
                yield from game if item == "game" else [item]

    def _add(self, menu: QMenu, items: Sequence[MenuItem]) -> None:
        for item in items:
            if isinstance(item, str):
                menu.addSeparator()
            elif self._parts.holds(item.offered):
                action = self._add_entry(menu, item) if isinstance(item, MenuEntry) else self._add_submenu(menu, item)
                self._entries.append((action, item))

    def _add_entry(self, menu: QMenu, entry: MenuEntry) -> QAction:
        action = self.actions[entry.name] = menu.addAction(entry.text)
        action.setShortcuts(shortcuts(entry.keys))
        action.setMenuRole(_ROLES.get(entry.name, QAction.MenuRole.NoRole))
        action.setCheckable(entry.ticked is not None)
        action.setAutoRepeat(entry.ticked is None)
        if entry.tip:
            action.setToolTip(tip(entry.tip.format(keys=entry.keys and key_name(entry.keys), peek=key_name(PEEK))))
        action.triggered.connect(lambda: self._run(entry))
        return action

    def _add_submenu(self, menu: QMenu, submenu: Submenu) -> QAction:
        made = self.named[submenu.name] = menu.addMenu(submenu.text)
        made.menuAction().setMenuRole(QAction.MenuRole.NoRole)
        self._add(made, submenu.entries)
        if submenu.fill:
            made.setToolTipsVisible(True)
            made.aboutToShow.connect(partial(self._fill_submenu, made, submenu))
        return made.menuAction()

    def _fill_submenu(self, menu: QMenu, submenu: Submenu) -> None:
        for old in menu.findChildren(QMenu):
            old.deleteLater()
        menu.clear()
        self._parts.call(submenu.fill, menu=menu)
        if menu.isEmpty():
            menu.addAction(submenu.empty).setEnabled(False)

    def _run(self, entry: MenuEntry) -> None:
        with self.seat.telling():
            if isinstance(result := self._parts.call(entry.run, **entry.args), QDialog) and not result.isVisible():
                result.open()
        if entry.ticked:
            self.refresh()

    def refresh(self) -> None:
        """Hide, tick and enable the entries as the table stands. A hidden entry's shortcut does nothing."""
        for action, item in self._entries:
            action.setVisible(not (item.gm_only and self.seat.for_players))
            if isinstance(item, MenuEntry) and item.ticked:
                action.setChecked(self._parts.holds(item.ticked))
            if isinstance(item, MenuEntry) and item.enabled:
                action.setEnabled(self._parts.holds(item.enabled))

    def for_creature(self, who: str) -> QMenu:
        from vtt.ui.panels.creature_menu import fill_creature_menu
        from vtt.ui.panels.ground_menu import ground_under

        menu = passing_menu(self._window, self.seat.changed)
        fill_creature_menu(menu, self.seat, who)
        for fill in (fill for manifest in self._manifests for fill in manifest.creature_menu):
            self._parts.call(fill, menu=menu, who=who)
        # Tokens may cover a narrow span, and the keyboard has no pointer.
        title, what = ground_under(self.seat, who)
        self.fill_for_ground(menu.addMenu(title), what)
        drop_empty_submenus(menu)
        return menu

    def fill_for_ground(self, menu: QMenu, what: Selection) -> None:
        for fill in (fill for manifest in self._manifests for fill in manifest.ground_menu):
            if what and not self.seat.building:
                self._parts.call(fill, menu=menu, what=what)

    def for_group(self) -> QMenu:
        menu = passing_menu(self._window, self.seat.changed)
        self._parts.call("group.menu:fill_group_menu", menu=menu, creatures=Group.of(self.seat).members)
        return menu

    def show_for_creature(self, who: str, at: QPoint) -> None:
        members = Group.of(self.seat).members
        (self.for_group() if who in members and members[1:] else self.for_creature(who)).popup(at)
