"""The View menu's theme, scale, animations and full screen."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QApplication, QDialog, QMenu, QWidget

from vtt.ui import theme
from vtt.ui.shell.window import MainWindow
from vtt.ui.widgets.popups import add_tick


def list_themes(menu: QMenu, window: MainWindow) -> None:
    _add_choices(window, menu, "theme", {name: name for name in theme.THEMES}, theme.THEMES[theme.signals.theme])


def list_scales(menu: QMenu, window: MainWindow) -> None:
    _add_choices(window, menu, "scale", {str(scale): f"{scale}%" for scale in theme.SCALES}, str(theme.signals.scale))


def _add_choices(window: MainWindow, menu: QMenu, setting: str, choices: dict[str, str], current: str) -> None:
    group = QActionGroup(menu)
    for value, text in choices.items():
        group.addAction(add_tick(menu, text, partial(_choose, window, setting, value), value == current))


def _choose(window: MainWindow, setting: str, value: str) -> None:
    # A dialog can't move to the new window, and what was typed in it would be lost.
    if dialog := next((each for each in window.findChildren(QDialog) if each.isVisible()), None):
        window.seat.say(f"Close “{dialog.windowTitle()}” first, so that nothing in it is lost.")
    else:
        _restyle(setting, value)
        window.rebuild()


def _restyle(setting: str, value: str) -> None:
    theme.settings().setValue(f"look/{setting}", value)
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    theme.apply(app)


def toggle_animations() -> None:
    _restyle("animations", str(not theme.animations()))


def toggle_full_screen(window: QWidget) -> None:
    """The players' screen while that has the focus, and otherwise the GM's window."""
    active = QApplication.activeWindow()
    window = active if active and active.parent() is None else window
    window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)
