"""The main window. It holds one document for life, and the packages round it add their own parts."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import ClassVar

from PySide6.QtCore import QByteArray, QPoint, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu, QSplitter, QWidget

from vtt.document import Document
from vtt.engine import Action
from vtt.ui import theme
from vtt.ui.dice import DiceTray
from vtt.ui.files.install import finish as finish_file_menu
from vtt.ui.forms.action_form import ActionForm
from vtt.ui.map import MapView, SideView
from vtt.ui.odds.adviser import Adviser
from vtt.ui.panels.action_bar import ActionBar
from vtt.ui.panels.character import CharacterPanel
from vtt.ui.panels.creature_menu import fill_creature_menu
from vtt.ui.panels.log import Log
from vtt.ui.panels.strip import ReactionStrip
from vtt.ui.panels.tracker import Tracker
from vtt.ui.seat import QtSeat
from vtt.ui.shell import menus
from vtt.ui.shell.docks import Docks, Mode, Side
from vtt.ui.shell.keys import PlayKeys
from vtt.ui.shell.notices import Banners, Buttons, Toast, echo_results
from vtt.ui.shell.top_bar import TopBar
from vtt.ui.shell.undo import UndoRedo
from vtt.ui.widgets import column, frame
from vtt.ui.widgets.popups import passing_menu

_MENUS = ("File", "Edit", "View", "Scene", "Table", "Help")
_PACKAGES = (
    "files",
    "map",
    "build",
    "atlas",
    "pictures",
    "journal",
    "timeline",
    "printing",
    "odds",
    "players",
    "guide",
)
"""Each has an `install(window)`, as may the package named after the campaign's ruleset."""

Shortcut = str | QKeySequence | QKeySequence.StandardKey | None


def _stack(name: str, *parts: tuple[QWidget, int, int]) -> QSplitter:
    """Widgets one over another, each with its usual height and its share of any more, or as the user left them."""
    splitter = QSplitter(Qt.Orientation.Vertical)
    splitter.setChildrenCollapsible(False)
    for index, (widget, _, stretch) in enumerate(parts):
        splitter.addWidget(widget)
        splitter.setStretchFactor(index, stretch)
    splitter.setSizes([theme.px(height) for _, height, _ in parts])
    setting = f"window/{name}-{theme.signals.scale}"
    if isinstance(saved := theme.settings().value(setting), QByteArray):
        splitter.restoreState(saved)
    splitter.splitterMoved.connect(lambda: theme.settings().setValue(setting, splitter.saveState()))
    return splitter


class MainWindow(QMainWindow):
    shown: ClassVar[list["MainWindow"]] = []
    """The windows on screen, which nothing else keeps alive."""

    closing = Signal()
    handout_wanted = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.seat = seat = QtSeat(document, parent=self)
        self.may_close: list[Callable[[], bool]] = []
        self.successor: MainWindow | None = None
        self.menus = {name: self.menuBar().addMenu(f"&{name}") for name in _MENUS}
        self._gm_only: list[QAction] = []
        self._creature_menus: list[Callable[[QMenu, str], object]] = []
        self._gone = False
        self.banners = Banners()
        self.history = UndoRedo(self)
        self.docks = Docks(self, seat)
        self._restore_geometry()
        self._build_centre()
        self._build_sides()
        self.top_bar = TopBar(seat, self.history, self._show_scenes)
        bar = self.addToolBar("Top bar")
        bar.setObjectName("top")
        bar.setMovable(False)
        bar.addWidget(self.top_bar)
        self.add_action("View", "Build or play", lambda: seat.set_building(not seat.building), "Ctrl+B")
        menus.add_table_menu(self)
        menus.add_help_menu(self)
        own = [document.ruleset.id] if find_spec(f"vtt.ui.{document.ruleset.id}") else []
        for package in (*_PACKAGES, *own):
            import_module(f"vtt.ui.{package}.install").install(self)
            self.menus["Table"].addSeparator()
        finish_file_menu(self)
        menus.add_look_menu(self)
        menus.add_about(self)
        self.docks.restore()
        seat.changed.connect(self._refresh)
        seat.mode_changed.connect(self._on_mode)
        seat.form_wanted.connect(self._show_form)
        self._refresh()
        self.map_view.setFocus()

    def _build_centre(self) -> None:
        self.map_view, self.side_view = MapView(self.seat), SideView(self.seat)
        self.action_bar, self.strip = ActionBar(self.seat), ReactionStrip(self.seat)
        self.toast = Toast(self.seat, self.map_view)
        self._keys = PlayKeys(self, self.action_bar, self.strip)
        # The same height, so that the map holds still when a prompt comes and goes.
        for panel in (self.action_bar, self.strip):
            panel.setFixedHeight(theme.px(106))
        side_height = 190 if self.height() > theme.px(900) else 130
        views = _stack("views", (self.map_view, 400, 1), (self.side_view, side_height, 0))
        views.setCollapsible(1, True)
        layout = self._centre = column(self.banners, views, self.action_bar, self.strip, spacing=0)
        layout.setStretchFactor(views, 1)
        self.setCentralWidget(frame(layout))
        for view in (self.map_view, self.side_view):
            view.creature_menu_requested.connect(self._show_creature_menu)

    def _build_sides(self) -> None:
        self.tracker, self.character = Tracker(self.seat), CharacterPanel(self.seat)
        self.log, self.tray = Log(self.seat), DiceTray(self.seat)
        tall = self.height() > theme.px(900)
        for panel in (self.character, self.log):
            panel.setContentsMargins(theme.px(10), theme.px(4), theme.px(6), theme.px(4))
        right = _stack(
            "table",
            (self.character, 400 if self.height() > theme.px(840) else 306, 0),
            (self.log, 200, 1),
            (self.tray, 230 if tall else 150, 0),
        )
        self.seat.changed.connect(lambda change: echo_results(self.seat, self.log, change))
        self.tracker.menu_wanted.connect(self._show_creature_menu)
        self.character.menu_wanted.connect(self._show_creature_menu)
        self.add_dock("tracker", "Round", lambda: self.tracker, "left", "play", gm_only=False)
        self.add_dock("table", "Table", lambda: right, "right", "play", gm_only=False)

    # What packages use

    def add_action(
        self, menu: str, text: str, slot: Callable[[], object], shortcut: Shortcut = None, gm_only: bool = True
    ) -> QAction:
        action = self.menus[menu].addAction(text)
        action.triggered.connect(lambda: slot())
        if isinstance(shortcut, QKeySequence.StandardKey):
            action.setShortcuts(shortcut)
        elif shortcut is not None:
            action.setShortcut(QKeySequence(shortcut))
        if gm_only:
            self.keep_for_gm(action)
        return action

    def keep_for_gm(self, action: QAction) -> None:
        """Hide a menu entry, and so disable its shortcut, in the table-safe view."""
        self._gm_only.append(action)
        action.setVisible(not self.seat.for_players)

    def add_dock(
        self,
        name: str,
        title: str,
        make_widget: Callable[[], QWidget],
        side: Side = "right",
        mode: Mode = None,
        gm_only: bool = True,
        shortcut: Shortcut = None,
    ) -> None:
        """A side panel, made on first show. One with no mode is opened from the View menu."""
        self.docks.add(name, title, make_widget, side, mode, gm_only)
        if mode is None:
            self.add_action("View", title, lambda: self.show_dock(name), shortcut, gm_only)

    def show_dock(self, name: str) -> QWidget | None:
        return self.docks.show(name)

    def set_sheet(self, make_widget: Callable[[], QWidget]) -> None:
        """The ruleset's sheet for the selected creature."""
        self.character.set_sheet(make_widget())

    def add_under_map(self, widget: QWidget) -> None:
        self._centre.addWidget(widget)

    def add_to_tracker(self, widget: QWidget) -> None:
        self.tracker.extras.addWidget(widget)

    def add_creature_menu(self, fill: Callable[[QMenu, str], object]) -> None:
        self._creature_menus.append(fill)

    def creature_menu(self, who: str) -> QMenu:
        menu = passing_menu(self, self.seat.changed)
        fill_creature_menu(menu, self.seat, who)
        menu.addSeparator()
        for fill in self._creature_menus:
            fill(menu, who)
        return menu

    def set_odds(self, adviser: Adviser) -> None:
        self.seat.adviser = adviser
        adviser.ready.connect(self.action_bar.deal)
        adviser.ready.connect(self.strip.advise)
        self.strip.advise()

    def show_banner(self, name: str, text: str, buttons: Buttons = ()) -> None:
        self.banners.put(name, text, buttons)

    def hide_banner(self, name: str) -> None:
        self.banners.take(name)

    def show_handout(self, note: str) -> None:
        self.handout_wanted.emit(note)

    # Following the seat

    def _refresh(self) -> None:
        seat = self.seat
        self.setWindowTitle(f"{seat.play.campaign.name[:80]} – Skysea")
        asking, was_asking = seat.document.pending and seat.past is None, not self.strip.isHidden()
        # Read first: hiding the strip hands its focus to whatever comes next.
        answering = was_asking and (self.focusWidget() is None or self.strip.isAncestorOf(self.focusWidget()))
        self.strip.setVisible(asking)
        self.action_bar.setVisible(not asking and not seat.building)
        if asking and not self.strip.faces.isHidden():
            self.strip.faces.setFocus()
        elif answering:
            self.map_view.setFocus()
        self._keys.refresh()

    def _on_mode(self) -> None:
        for action in self._gm_only:
            action.setVisible(not self.seat.for_players)
        if self.seat.for_players:
            # Whatever the GM had open may hold a secret.
            for dialog in self.findChildren(QDialog):
                if dialog.isVisible():
                    dialog.reject()
        self._refresh()

    def _show_scenes(self) -> None:
        if self.seat.for_players:
            self.seat.say("The GM chooses the scene.")
        else:
            self.show_dock("atlas")

    def _show_creature_menu(self, who: str, at: QPoint) -> None:
        self.creature_menu(who).popup(at)

    def _show_form(self, action: Action) -> None:
        form = ActionForm(self.seat, action, self)
        form.edited.connect(self.action_bar.keep)
        form.show()

    # Coming and going

    def appear(self) -> "MainWindow":
        MainWindow.shown.append(self)
        self.show()
        return self

    def _restore_geometry(self) -> None:
        saved = theme.settings().value("window/geometry")
        if not (isinstance(saved, QByteArray) and self.restoreGeometry(saved)):
            self.setGeometry(self.screen().availableGeometry())
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def remember(self) -> None:
        theme.settings().setValue("window/geometry", self.saveGeometry())
        self.docks.save()

    def replace(self, document: Document) -> "MainWindow":
        """Show another campaign in a window in this one's place. Returns the window that is now on screen."""
        if document is not self.seat.document and not all(check() for check in self.may_close):
            document.close()
            return self
        self.remember()
        self.successor = MainWindow(document).appear()
        self.close()
        return self.successor

    def rebuild(self) -> "MainWindow":
        """Make the window anew, after a change of theme or scale."""
        seat, camera = self.seat, self.map_view.camera
        fresh = self.replace(seat.document)
        fresh.seat.set_for_players(seat.for_players)
        fresh.seat.set_building(seat.building)
        fresh.seat.select(seat.selected, seat.target)
        fresh.map_view.set_camera(camera)
        return fresh

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._gone:
            return
        if self.successor is None:
            if not all(check() for check in self.may_close):
                event.ignore()
                return
            self.remember()
        self._gone = True
        self.closing.emit()
        self.top_bar.stop_watching()
        self.seat.leave()
        if self.successor is None or self.successor.seat.document is not self.seat.document:
            self.seat.document.close()
        if self in MainWindow.shown:
            MainWindow.shown.remove(self)
