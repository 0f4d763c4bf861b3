"""Undo and Redo as menu entries that name what they will do."""

from functools import partial

from PySide6.QtCore import QObject

from vtt.seats import Way
from vtt.ui import theme
from vtt.ui.seat import QtSeat
from vtt.ui.shell.menus import Menus
from vtt.ui.shell.notices import Banners
from vtt.ui.widgets import caption, tip


class UndoRedo(QObject):
    def __init__(self, seat: QtSeat, menus: Menus, banners: Banners) -> None:
        super().__init__(seat)
        self.seat, self._banners = seat, banners
        menus.fill("Edit")
        self.undo, self.redo = menus.actions["undo"], menus.actions["redo"]
        self.undo.setIcon(theme.icon("undo"))
        self.redo.setIcon(theme.icon("redo"))
        seat.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._banners.take("undo")
        undo, redo = self.seat.step_label("undo"), self.seat.step_label("redo")
        for action, name, label in ((self.undo, "Undo", undo), (self.redo, "Redo", redo)):
            text = f"{name}: {label}" if label else name
            action.setEnabled(label is not None)
            action.setText(caption(text))
            action.setToolTip(tip(text))

    def ask(self, way: Way) -> None:
        if conflict := self.seat.conflict(way):
            anyway = f"{way.capitalize()} anyway", partial(self.seat.turn, way)
            self._banners.put("undo", conflict, [anyway], dismiss="Leave it")
        else:
            self.seat.turn(way)
