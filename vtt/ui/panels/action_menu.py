"""Actions as the entries of a menu."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtWidgets import QMenu

from vtt.engine import Action
from vtt.ui import theme
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import caption, tip


def fill_menu(menu: QMenu, seat: QtSeat, actions: Iterable[Action], *, at_once: bool = False) -> None:
    """Add actions to a menu, by groups. A barred one stays, with its reason. `at_once` skips their options."""
    groups: dict[str, QMenu] = {"": menu}
    menu.setToolTipsVisible(True)
    for action in sorted(actions, key=lambda action: bool(action.group)):
        asks = action.form or (bool(action.fields) and not at_once)
        if action.group not in groups:
            groups[action.group] = menu.addMenu(caption(action.group))
            groups[action.group].setToolTipsVisible(True)
        entry = groups[action.group].addAction(f"{caption(action.label)}{'…' if asks else ''}\t{caption(action.note)}")
        entry.setToolTip(tip(action.tip))
        entry.setData(action.id)
        if action.refusal:
            entry.setIcon(theme.icon("close", "failure"))
        entry.triggered.connect(partial(_choose, seat, action, asks))


def _choose(seat: QtSeat, action: Action, asks: bool) -> None:
    if asks:
        seat.show_form(action)
    else:
        seat.act(action)
