"""The main window. It holds one document for life, and is assembled from manifests."""

from importlib import import_module
from importlib.util import find_spec
from typing import ClassVar

from PySide6.QtCore import QByteArray, QMargins, QObject, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QMenuBar, QSplitter, QWidget

from vtt.document import Document
from vtt.engine import Action
from vtt.seats import Seat
from vtt.seats.gm_seat import GMSeat
from vtt.ui import theme
from vtt.ui.manifest import MANIFEST
from vtt.ui.map import MapView, SideView
from vtt.ui.players.pin import is_locked
from vtt.ui.seat import QtSeat
from vtt.ui.shell.closing import Closing
from vtt.ui.shell.docks import Docks
from vtt.ui.shell.first_frame import show_map_first
from vtt.ui.shell.menus import Menus
from vtt.ui.shell.notices import Banners, Toast, UnderMap, echo_results
from vtt.ui.shell.parts import Parts
from vtt.ui.shell.records import Manifest
from vtt.ui.shell.top_bar import TopBar
from vtt.ui.shell.undo import UndoRedo
from vtt.ui.widgets import column, frame

_ONE_ROW = 62
"""The top of the map that the tracker usually covers, to be left clear before there is one."""


def manifest_of(ruleset: str) -> Manifest:
    """What a game adds to the window. One with no package of its own adds nothing."""
    package = f"vtt.ui.{ruleset}"
    return import_module(f"{package}.manifest").MANIFEST if find_spec(package) else Manifest()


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

    def __init__(self, document: Document, *, map_first: bool = False) -> None:
        """With `map_first`, the window appears and paints its map before the panels are made."""
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.document, self._game = document, manifest_of(document.ruleset.id)
        self.successor: MainWindow | None = None
        self._gone = False
        self._menu_bar = QMenuBar(self)
        self.parts = parts = Parts()
        parts.add(self, QMainWindow, QWidget, QObject)
        self.gm_seat = parts.add(GMSeat(document))
        safe = document.screen.table_safe or is_locked()
        self.seat = seat = parts.add(QtSeat(document, for_players=safe, parent=self), Seat)
        self.closing, self.banners = parts.get(Closing), parts.get(Banners)
        self.menus = parts.add(Menus(self, seat, parts, MANIFEST, self._game))
        self.history, self.docks = parts.get(UndoRedo), parts.get(Docks)
        self._restore_geometry()
        self._build_centre()
        self._table_column = column(spacing=0)
        self.table_panel = frame(self._table_column)
        self.top_bar = parts.get(TopBar)
        bar = self.addToolBar("Top bar")
        bar.setObjectName("top")
        bar.setMovable(False)
        bar.addWidget(self.top_bar)
        for dock in (*MANIFEST.docks, *self._game.docks):
            self.docks.add(dock)
        self.docks.restore()
        for start in (*MANIFEST.with_map, *self._game.with_map):
            parts.part(start)
        if map_first:
            self._show_title_and_foot()
            show_map_first(self, self.map_view, self.side_view)
        self.menus.fill()
        self._build_round_the_map()
        self.docks.arrange()
        self._build_sides()
        for start in (*MANIFEST.start, *self._game.start):
            parts.part(start)
        self.map_panels.arrange()
        seat.changed.connect(self._refresh)
        seat.mode_changed.connect(self._on_mode)
        seat.form_wanted.connect(self._show_form)
        self._refresh()
        self.map_view.setFocus()

    def menuBar(self) -> QMenuBar:
        """The menus share a row with the top bar, which leaves the map more height."""
        return self._menu_bar

    def _build_centre(self) -> None:
        self.map_view, self.side_view = self.parts.get(MapView), self.parts.get(SideView)
        self.map_view.set_inset(QMargins(0, 0 if self.seat.building else theme.px(_ONE_ROW) - 1, 0, 0))
        self._foot_column = column(spacing=0)
        self._foot = frame(self._foot_column)
        # The action bar or the reaction strip, so that the map holds still when a prompt comes and goes.
        self._foot.setFixedHeight(theme.px(102))
        side_height = 190 if self.height() > theme.px(900) else 150
        views = _stack("views", (self.map_view, 400, 1), (self.side_view, side_height, 0))
        layout = column(self.banners, views, self._foot, self.parts.get(UnderMap), spacing=0)
        layout.setStretchFactor(views, 1)
        self._views, self._centre = views, layout
        self._realm: QWidget | None = None
        self.setCentralWidget(frame(layout))
        for view in (self.map_view, self.side_view):
            view.creature_menu_requested.connect(self.menus.show_for_creature)
            view.ground_menu_wanted.connect(self.menus.fill_for_ground)

    def _build_round_the_map(self) -> None:
        from vtt.ui.panels.action_bar import ActionBar
        from vtt.ui.panels.strip import ReactionStrip
        from vtt.ui.shell.keys import PlayKeys
        from vtt.ui.shell.map_panels import MapPanels
        from vtt.ui.tracker.bar import Tracker

        self.action_bar, self.strip = self.parts.get(ActionBar), self.parts.get(ReactionStrip)
        self.tracker, self.map_panels = self.parts.get(Tracker), self.parts.get(MapPanels)
        self.toast = Toast(self.seat, self.map_view, lambda: self.map_view.inset.top())
        self._keys = PlayKeys(self, self.action_bar, self.strip)
        for panel in (self.action_bar, self.strip):
            self._foot_column.addWidget(panel)

    def _build_sides(self) -> None:
        from vtt.ui.dice import DiceTray
        from vtt.ui.panels.character import CharacterPanel
        from vtt.ui.panels.log import Log

        self.character = self.parts.get(CharacterPanel)
        self.log, self.tray = self.parts.get(Log), self.parts.get(DiceTray)
        for panel in (self.character, self.log):
            panel.setContentsMargins(theme.px(8), theme.px(4), theme.px(6), theme.px(2))
        sheet_height = 430 if self.height() > theme.px(940) else 300
        stack = _stack("sheet-and-log", (self.character, sheet_height, 0), (self.log, 200, 1))
        self._table_column.addWidget(stack, 1)
        self._table_column.addWidget(self.tray)
        self.seat.changed.connect(lambda change: echo_results(self.seat, self.log, change))
        self.tracker.menu_wanted.connect(self.menus.show_for_creature)
        self.character.menu_wanted.connect(self.menus.show_for_creature)
        self.log.entry_clicked.connect(lambda step: self.parts.call("timeline.bar:TimeBar.look_at", step=step))
        if self._game.sheet:
            self.character.set_sheet(self.parts.part(self._game.sheet))

    # Following the seat

    def _refresh(self) -> None:
        self._show_bar_or_strip()
        self._keys.refresh()
        self.menus.refresh()

    def _show_title_and_foot(self) -> None:
        seat = self.seat
        self.setWindowTitle(f"{seat.play.campaign.name[:80]} – Skysea")
        self._foot.setVisible(seat.prompt is not None or seat.mode == "play")

    def _show_bar_or_strip(self) -> None:
        seat = self.seat
        asking, was_asking = seat.prompt is not None, not self.strip.isHidden()
        # Read first: hiding the strip hands its focus to whatever comes next.
        answering = was_asking and (self.focusWidget() is None or self.strip.isAncestorOf(self.focusWidget()))
        self._show_title_and_foot()
        self.strip.setVisible(asking)
        self.action_bar.setVisible(not asking and seat.mode == "play")
        if asking and not self.strip.faces.isHidden():
            self.strip.faces.setFocus()
        elif answering:
            self.map_view.setFocus()

    def _show_realm(self) -> None:
        """The realm takes the map's place, and is made when it is first wanted."""
        if self.seat.in_realm and self._realm is None:
            self._realm = self.parts.part("realm.page:RealmPage")
            self._centre.insertWidget(self._centre.indexOf(self._views), self._realm, 1)
        if self._realm is not None:
            self._views.setVisible(not self.seat.in_realm)
            was_shown = not self._realm.isHidden()
            self._realm.setVisible(self.seat.in_realm)
            if self.seat.in_realm or was_shown:
                (self._realm if self.seat.in_realm else self.map_view).setFocus()

    def _on_mode(self) -> None:
        self._show_realm()
        if self.seat.for_players:
            # Whatever the GM had open may hold a secret.
            for dialog in self.findChildren(QDialog):
                if dialog.isVisible():
                    dialog.reject()
        self._refresh()

    def _show_form(self, action: Action) -> None:
        from vtt.ui.forms.action_form import ActionForm

        if self._game.form and self.parts.call(self._game.form, action=action):
            return
        form = ActionForm(self.seat, action, self)
        form.edited.connect(self.action_bar.keep)
        form.show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Esc steps back, from any widget that has no use for it itself."""
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
            return
        if self.seat.past is not None:
            self.parts.call("timeline.bar:TimeBar.leave")
        elif self.tracker.unfold.isChecked():
            self.tracker.unfold.setChecked(False)
        elif (group := self.map_view.state.group).members:
            group.clear()
        elif self.seat.viewed:
            self.seat.click(None)
        else:
            self.tray.set_open(False)
        if not self.strip.faces.isVisible():
            self.map_view.setFocus()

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

    def quit(self) -> None:
        self.close()

    def replace(self, document: Document) -> "MainWindow":
        """Show a campaign in a window in this one's place. Returns the window that is now on screen."""
        if document is not self.document and not self.closing.allowed():
            document.close()
            return self
        self.remember()
        self.successor = MainWindow(document).appear()
        if document is self.document:
            self.successor.parts.take_over(self.parts)
        self.close()
        return self.successor

    def rebuild(self) -> "MainWindow":
        """Make the window anew, after a change of theme or scale. Each part takes over from the old one."""
        return self.replace(self.document)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._gone:
            return
        if self.successor is None:
            if not self.closing.allowed():
                event.ignore()
                return
            self.remember()
        self._gone = True
        self.closing.happened.emit()
        self.seat.leave()
        self.gm_seat.leave()
        for part in set(self.parts.made.values()) - {self}:
            # A panel that a menu entry made, and that was never docked, has no parent to delete it.
            if isinstance(part, QWidget) and part.parent() is None:
                part.deleteLater()
        if self.successor is None or self.successor.document is not self.document:
            self.document.close()
        if self in MainWindow.shown:
            MainWindow.shown.remove(self)
