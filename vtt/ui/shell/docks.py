"""The side panels: which show in which mode, and where the user left them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QByteArray, QObject, Qt, QTimer
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QWidget

from vtt.ui import theme
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import button, frame, heading, row

Side = Literal["left", "right"]
Mode = Literal["play", "build"] | None

_AREAS = {"left": Qt.DockWidgetArea.LeftDockWidgetArea, "right": Qt.DockWidgetArea.RightDockWidgetArea}


@dataclass
class _Panel:
    dock: QDockWidget
    make: Callable[[], QWidget]
    side: Side
    mode: Mode
    gm_only: bool
    opened: bool = False
    """For a panel with no mode: the user has opened it."""


class Docks(QObject):
    """The panels on each side are tabs of one another until the user drags them elsewhere."""

    def __init__(self, window: QMainWindow, seat: QtSeat) -> None:
        super().__init__(window)
        self.window, self.seat = window, seat
        self.panels: dict[str, _Panel] = {}
        self._widths: dict[Side, int] = {}
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        window.setDockOptions(QMainWindow.DockOption.AllowTabbedDocks)
        seat.mode_changed.connect(self.arrange)

    def add(self, name: str, title: str, make: Callable[[], QWidget], side: Side, mode: Mode, gm_only: bool) -> None:
        dock = QDockWidget(title, self.window)
        dock.setObjectName(name)
        dock.setAccessibleName(title)
        dock.setAllowedAreas(_AREAS["left"] | _AREAS["right"])
        dock.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetMovable)
        dock.setTitleBarWidget(self._title_bar(name, title, closable=mode is None))
        dock.hide()
        self.panels[name] = _Panel(dock, make, side, mode, gm_only)
        self._put_home(self.panels[name])

    def _title_bar(self, name: str, title: str, closable: bool) -> QWidget:
        if closable:
            close = button("", lambda: self.hide(name), "flat", icon="close", about=f"Close {title}")
            bar = frame(row(heading(title), None, close))
            bar.setContentsMargins(theme.px(10), theme.px(3), theme.px(4), 0)
        else:
            bar = frame(row(margin=2))
        bar.setCursor(Qt.CursorShape.OpenHandCursor)
        return bar

    def _put_home(self, panel: _Panel) -> None:
        self.window.addDockWidget(_AREAS[panel.side], panel.dock)
        first = next(each for each in self.panels.values() if each.side == panel.side)
        if first is not panel:
            self.window.tabifyDockWidget(first.dock, panel.dock)

    def _wanted(self, panel: _Panel) -> bool:
        if panel.gm_only and self.seat.for_players:
            return False
        return panel.opened if panel.mode is None else self.seat.building == (panel.mode == "build")

    def arrange(self) -> None:
        """Show the panels of the current mode, making each on first need."""
        for panel in self.panels.values():
            if panel.dock.isVisible() and not panel.dock.visibleRegion().isEmpty() and panel.mode == "play":
                self._widths[panel.side] = panel.dock.width()
        shown = [panel for panel in self.panels.values() if self._wanted(panel)]
        for panel in shown:
            if panel.dock.widget() is None:
                panel.dock.setWidget(panel.make())
        for panel in self.panels.values():
            panel.dock.setVisible(self._wanted(panel))
        for panel in reversed(shown):
            if panel.mode is not None:
                panel.dock.raise_()
        self._resize()

    def _resize(self) -> None:
        wide = self.window.width() >= theme.px(1600)
        usual = {"left": theme.px(290 if wide else 244), "right": theme.px(356 if wide else 330)}
        shown = [panel for panel in self.panels.values() if self._wanted(panel) and panel.mode is not None]
        widths = [self._widths.get(panel.side, usual[panel.side]) for panel in shown]
        self.window.resizeDocks([panel.dock for panel in shown], widths, Qt.Orientation.Horizontal)

    def show(self, name: str) -> QWidget | None:
        """Open a panel and bring it to the front. Returns its widget."""
        panel = self.panels[name]
        panel.opened = True
        if panel.mode is not None:
            self.seat.set_building(panel.mode == "build")
        if self._wanted(panel):
            if panel.dock.widget() is None:
                panel.dock.setWidget(panel.make())
            panel.dock.show()
            panel.dock.raise_()
            # A tab that has only just appeared can't be raised until Qt has laid it out.
            QTimer.singleShot(0, panel.dock, panel.dock.raise_)
        return panel.dock.widget()

    def hide(self, name: str) -> None:
        self.panels[name].opened = False
        self.panels[name].dock.hide()
        self._resize()

    def _setting(self, name: str) -> str:
        return f"docks/{self.seat.document.ruleset.id}/{name}"

    def save(self) -> None:
        self.arrange()
        settings = theme.settings()
        settings.setValue(self._setting("layout"), self.window.saveState())
        opened = [name for name, panel in self.panels.items() if panel.opened and panel.mode is None]
        settings.setValue(self._setting("open"), " ".join(opened))
        for side, width in self._widths.items():
            settings.setValue(self._setting(side), round(width * 100 / theme.px(100)))

    def restore(self) -> None:
        settings = theme.settings()
        layout = settings.value(self._setting("layout"))
        if isinstance(layout, QByteArray):
            self.window.restoreState(layout)
        for name in str(settings.value(self._setting("open"), "")).split():
            if name in self.panels:
                self.panels[name].opened = True
        sides: tuple[Side, ...] = ("left", "right")
        for side in sides:
            if (width := str(settings.value(self._setting(side)))).isdecimal():
                self._widths[side] = theme.px(min(int(width), 2000))
        self.arrange()

    def reset(self) -> None:
        for panel in self.panels.values():
            panel.opened = False
            panel.dock.hide()
            self._put_home(panel)
        self._widths.clear()
        self.arrange()
