"""The menu entries that belong to no one panel: the look, the table's settings, and help."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox

from vtt.engine.commands.creatures import Edit
from vtt.ui import theme
from vtt.ui.panels.action_bar import fill_menu
from vtt.ui.seat import QtSeat
from vtt.ui.shell.help import Reference, Shortcuts
from vtt.ui.shell.palette import Palette
from vtt.ui.widgets import tip
from vtt.ui.widgets.popups import add_tick

if TYPE_CHECKING:
    from vtt.ui.shell.window import MainWindow

_ABOUT = (
    "Skysea {version}: a virtual tabletop for people round one table.\n\n"
    "It is an unofficial aid for When Sky and Sea Were Not Named (Purple People Games) and for Ardor. "
    "Its rules text, foes, art and adventures are our own. MIT licence."
)


def add_table_menu(window: "MainWindow") -> None:
    seat = window.seat
    party = window.menus["Table"].addMenu("Party")
    party.aboutToShow.connect(partial(_fill_party, party, seat))
    if seat.document.ruleset.switches:
        rules = window.menus["Table"].addMenu("House rules")
        rules.setToolTipsVisible(True)
        rules.aboutToShow.connect(partial(_fill_house_rules, rules, seat))
        window.keep_for_gm(rules.menuAction())
    window.menus["Table"].addSeparator()


def _fill_party(menu: QMenu, seat: QtSeat) -> None:
    for submenu in menu.findChildren(QMenu):
        submenu.deleteLater()
    menu.clear()
    fill_menu(menu, seat, [each for each in seat.play.ruleset.table_actions(seat.play) if seat.may_do(each.command)])
    if menu.isEmpty():
        menu.addAction("Nothing for the whole party now").setEnabled(False)


def _fill_house_rules(menu: QMenu, seat: QtSeat) -> None:
    menu.clear()
    for switch in seat.play.ruleset.switches:
        on = seat.play.house_rule(switch.id)
        values = {"house_rules": {**seat.play.campaign.house_rules, switch.id: not on}}
        title = f"House rule {'off' if on else 'on'}: {switch.label}"
        edit = Edit(key=(), values=values, title=title, logged=True)
        add_tick(menu, switch.label, partial(seat.do, edit), on).setToolTip(tip(switch.text))


def add_look_menu(window: "MainWindow") -> None:
    view = window.menus["View"]
    view.addSeparator()
    themes = {name: name for name in theme.THEMES}
    _add_choices(window, view.addMenu("Theme"), "theme", themes, theme.THEMES[theme.signals.theme])
    scales = {str(scale): f"{scale}%" for scale in theme.SCALES}
    _add_choices(window, view.addMenu("UI scale"), "scale", scales, str(theme.signals.scale))
    moving = window.add_action(
        "View", "Animations", lambda: _restyle("animations", str(moving.isChecked())), gm_only=False
    )
    moving.setCheckable(True)
    moving.setChecked(theme.animations())
    window.add_action("View", "Full screen", partial(_toggle_full_screen, window), "F11", gm_only=False)
    window.add_action("View", "Put the panels back", window.docks.reset, gm_only=False)


def _add_choices(window: "MainWindow", menu: QMenu, setting: str, choices: dict[str, str], current: str) -> None:
    def choose(value: str) -> None:
        _restyle(setting, value)
        window.rebuild()

    group = QActionGroup(menu)
    for value, text in choices.items():
        group.addAction(add_tick(menu, text, partial(choose, value), value == current))


def _restyle(setting: str, value: str) -> None:
    theme.settings().setValue(f"look/{setting}", value)
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    theme.apply(app)


def _toggle_full_screen(window: "MainWindow") -> None:
    if window.isFullScreen():
        window.showNormal()
    else:
        window.showFullScreen()


def add_help_menu(window: "MainWindow") -> None:
    ruleset = window.seat.document.ruleset
    add = partial(window.add_action, "Help", gm_only=False)
    add("Command palette…", lambda: Palette(window, window.seat).show(), "Ctrl+K")
    add("Rules reference…", lambda: Reference(ruleset.name, ruleset.reference(), window).show(), QKeySequence("F1"))
    add("Shortcuts…", lambda: Shortcuts(window).show(), "Ctrl+/")
    window.menus["Help"].addSeparator()


def add_about(window: "MainWindow") -> None:
    window.add_action("Help", "About Skysea", partial(_show_about, window), gm_only=False)


def _show_about(window: "MainWindow") -> None:
    from importlib.metadata import version

    QMessageBox.about(window, "About Skysea", _ABOUT.format(version=version("skysea-vtt")))
