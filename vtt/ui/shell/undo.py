"""Undo and Redo as menu entries that name what they will do."""

from functools import partial
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence

from vtt.ui import theme
from vtt.ui.widgets import caption, tip

if TYPE_CHECKING:
    from vtt.ui.shell.window import MainWindow

Way = Literal["undo", "redo"]


class UndoRedo(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.window, self.seat = window, window.seat
        self.undo = window.add_action("Edit", "Undo", partial(self._ask, "undo"), QKeySequence.StandardKey.Undo, False)
        self.redo = window.add_action("Edit", "Redo", partial(self._ask, "redo"), None, False)
        self.redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        self.undo.setIcon(theme.icon("undo"))
        self.redo.setIcon(theme.icon("redo"))
        window.menus["Edit"].addSeparator()
        self.seat.changed.connect(self._refresh)
        self._refresh()

    def _label(self, way: Way) -> str | None:
        """Players may take back only what they did themselves."""
        seat, step = self.seat, self.seat.document.next_step(way)
        if step is None or seat.past is not None:
            return None
        if not seat.for_players:
            return step.label
        seen = all(who in seat.play.campaign.creatures for who in step.involves)
        theirs = seat.may_play(step.involves[0]) if step.involves else False
        return step.label if seen and theirs and not step.is_edit else None

    def _refresh(self) -> None:
        self.window.hide_banner("undo")
        for action, name, label in ((self.undo, "Undo", self._label("undo")), (self.redo, "Redo", self._label("redo"))):
            text = f"{name}: {label}" if label else name
            action.setEnabled(label is not None)
            action.setText(caption(text))
            action.setToolTip(tip(text))

    def _ask(self, way: Way) -> None:
        document = self.seat.document
        conflict = document.undo_conflict() if way == "undo" else document.redo_conflict()
        turn = partial(self.seat.attempt, document.undo if way == "undo" else document.redo)
        if conflict is None:
            turn()
        elif self.seat.for_players:
            self.seat.say("That is for the GM to do.")
        else:
            leave = partial(self.window.hide_banner, "undo")
            self.window.show_banner("undo", conflict, [(f"{way.capitalize()} anyway", turn), ("Leave it", leave)])
