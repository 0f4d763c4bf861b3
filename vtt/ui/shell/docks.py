"""The side panels: which show in which mode, and where the user left them."""

from dataclasses import dataclass

from PySide6.QtCore import QByteArray, QObject, Qt, QTimer
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QWidget

from vtt.ui import theme
from vtt.ui.seat import QtSeat
from vtt.ui.shell.parts import Parts
from vtt.ui.shell.records import Dock, DockSide
from vtt.ui.widgets import button, frame, heading, row

_AREAS = {"left": Qt.DockWidgetArea.LeftDockWidgetArea, "right": Qt.DockWidgetArea.RightDockWidgetArea}


@dataclass
class _Panel:
    dock: QDockWidget
    record: Dock
    opened: bool = False
    """For a panel with no mode: the user has opened it."""


class Docks(QObject):
    """The side panels. Those on one side are tabs until the user drags them elsewhere."""

    def __init__(self, window: QMainWindow, seat: QtSeat, parts: Parts) -> None:
        super().__init__(window)
        self.window, self.seat, self._parts = window, seat, parts
        self.panels: dict[str, _Panel] = {}
        self._widths: dict[DockSide, int] = {}
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        window.setDockOptions(QMainWindow.DockOption.AllowTabbedDocks)
        seat.mode_changed.connect(self.arrange)

    def add(self, record: Dock) -> None:
        if not self._parts.holds(record.offered):
            return
        name, title = record.name, record.title
        dock = QDockWidget(title, self.window)
        dock.setObjectName(name)
        dock.setAccessibleName(title)
        dock.setAllowedAreas(_AREAS["left"] | _AREAS["right"])
        dock.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetMovable)
        dock.hide()
        self.panels[name] = _Panel(dock, record)
        self._put_home(self.panels[name])

    def _fill(self, panel: _Panel) -> None:
        """Make a panel's contents, on first need."""
        record = panel.record
        if panel.dock.widget() is None:
            panel.dock.setTitleBarWidget(self._title_bar(record.name, record.title, closable=record.mode is None))
            panel.dock.setWidget(self._parts.part(record.make))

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
        self.window.addDockWidget(_AREAS[panel.record.side], panel.dock)
        first = next(each for each in self.panels.values() if each.record.side == panel.record.side)
        if first is not panel:
            self.window.tabifyDockWidget(first.dock, panel.dock)

    def _wanted(self, panel: _Panel) -> bool:
        if panel.record.gm_only and self.seat.for_players:
            return False
        return panel.opened if panel.record.mode is None else self.seat.mode == panel.record.mode

    def _in_front(self) -> list[_Panel]:
        return [each for each in self.panels.values() if not each.dock.visibleRegion().isEmpty()]

    def _note_widths(self) -> None:
        self._widths |= {each.record.side: each.dock.width() for each in self._in_front() if each.record.mode == "play"}

    def arrange(self) -> None:
        """Show the panels of the current mode, making each on first need."""
        self._arrange(fill_opened=True)

    def _arrange(self, *, fill_opened: bool) -> None:
        self._note_widths()
        shown = [panel for panel in self.panels.values() if self._wanted(panel)]
        for panel in shown:
            if fill_opened or panel.record.mode is not None:
                self._fill(panel)
        for panel in self.panels.values():
            panel.dock.setVisible(self._wanted(panel))
        for panel in reversed(shown):
            if panel.record.mode is not None:
                panel.dock.raise_()
        self._resize()

    def _resize(self) -> None:
        wide = self.window.width() >= theme.px(1600)
        usual = {"left": theme.px(290 if wide else 244), "right": theme.px(356 if wide else 312)}
        shown = [panel for panel in self.panels.values() if self._wanted(panel) and panel.record.mode is not None]
        widths = [self._widths.get(panel.record.side, usual[panel.record.side]) for panel in shown]
        self.window.resizeDocks([panel.dock for panel in shown], widths, Qt.Orientation.Horizontal)

    def show(self, name: str) -> QWidget | None:
        """Open a panel and bring it to the front. Returns its widget."""
        panel = self.panels[name]
        panel.opened = True
        if panel.record.mode == "realm":
            self.seat.set_in_realm(True)
        elif panel.record.mode is not None:
            self.seat.set_building(panel.record.mode == "build")
        if self._wanted(panel):
            self._fill(panel)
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
        return f"docks/{self.seat.play.ruleset.id}/{name}"

    def save(self) -> None:
        self._note_widths()
        settings = theme.settings()
        settings.setValue(self._setting("layout"), self.window.saveState())
        opened = [name for name, panel in self.panels.items() if panel.opened and panel.record.mode is None]
        settings.setValue(self._setting("open"), " ".join(opened))
        for side, width in self._widths.items():
            settings.setValue(self._setting(side), round(width * 100 / theme.px(100)))

    def restore(self) -> None:
        """Put the docks where they were. Those that the user had opened stay empty until `arrange`."""
        settings = theme.settings()
        layout = settings.value(self._setting("layout"))
        if isinstance(layout, QByteArray):
            self.window.restoreState(layout)
        for name in str(settings.value(self._setting("open"), "")).split():
            if name in self.panels:
                self.panels[name].opened = True
        sides: tuple[DockSide, ...] = ("left", "right")
        for side in sides:
            if (width := str(settings.value(self._setting(side)))).isdecimal():
                self._widths[side] = theme.px(min(int(width), 2000))
        self._arrange(fill_opened=False)

    def take_over(self, old: "Docks") -> None:
        """The tabs that were in front stay there."""
        for panel in old._in_front():
            self.show(panel.record.name)

    def reset(self) -> None:
        for panel in self.panels.values():
            panel.opened = False
            panel.dock.hide()
            self._put_home(panel)
        self._widths.clear()
        self.arrange()
