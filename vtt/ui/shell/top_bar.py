"""The strip along the top: the menus, where we are, the mode, undo, and whether all is saved."""

from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QPushButton, QSizePolicy, QWidget

from vtt.ui import drafts, theme
from vtt.ui.seat import QtSeat
from vtt.ui.shell.closing import Closing
from vtt.ui.shell.docks import Docks
from vtt.ui.shell.undo import UndoRedo
from vtt.ui.widgets import RIGHT, Elided, button, caption, frame, label, row, set_role, tip
from vtt.ui.widgets.keys import key_name


class TopBar(QWidget):
    _saving_changed = Signal()

    def __init__(self, seat: QtSeat, history: UndoRedo, docks: Docks, closing: Closing, window: QMainWindow) -> None:
        super().__init__()
        self.seat, self._history, self._docks = seat, history, docks
        self._campaign = Elided()
        self._added: list[QWidget] = []
        self._captions: dict[QPushButton, str] = {}
        self.scene = button("", self._show_scenes, "flat", about="All the campaign's scenes")
        self.build = button(
            "Build",
            partial(self._set_building, True),
            "segment",
            about=f"Arrange spans and terrain ({key_name('Ctrl+B')})",
        )
        self.play = button(
            "Play", partial(self._set_building, False), "segment", about=f"Play the scene ({key_name('Ctrl+B')})"
        )
        self.realm = button(
            "Realm", self._show_realm, "segment", about=f"The islands, and the days between ({key_name('Ctrl+R')})"
        )
        for mode in (self.build, self.play, self.realm):
            mode.setCheckable(True)
        self._modes = frame(row(self.build, self.play, self.realm, spacing=0), "segments")
        self._safe = label("Table-safe view", "chip")
        self.undo = button("Undo", history.undo.trigger, "flat", icon="undo")
        self.redo = button("", history.redo.trigger, "flat", icon="redo", about="Redo")
        self.saved = label()
        self.saved.setAlignment(RIGHT)
        self.saved.setFixedWidth(theme.px(68))
        brand = label("Skysea", "brand")
        brand.setContentsMargins(theme.px(8), 0, theme.px(4), 0)
        self._menus = window.menuBar()
        self._menus.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._campaign.setMaximumWidth(theme.px(170))
        self.undo.setStyleSheet("text-align: left")
        self._right = row(self._modes, self._safe, self.undo, self.redo, self.saved, spacing=4)
        layout = row(brand, self._menus, self._campaign, label("›", "muted"), self.scene, None, self._right, margin=4)
        self.setLayout(layout)
        self._saving_changed.connect(self._show_saved, Qt.ConnectionType.QueuedConnection)
        closing.happened.connect(seat.watch_saving(self._saving_changed.emit))
        drafts.signals.changed.connect(self._show_saved, Qt.ConnectionType.QueuedConnection)
        seat.changed.connect(self.refresh)
        seat.mode_changed.connect(self.refresh)
        self.refresh()

    def add(self, action: QAction, text: str, icon: str) -> QPushButton:
        """A button at the right end, for a menu entry that is on or off."""
        made = button(text, action.trigger, icon=icon, about=action.toolTip())
        self._captions[made] = text and f" {caption(text)}"
        made.setCheckable(True)
        made.setChecked(action.isChecked())
        made.clicked.connect(lambda: made.setChecked(action.isChecked()))
        action.toggled.connect(made.setChecked)
        self.add_widget(made)
        return made

    def add_widget(self, widget: QWidget) -> None:
        self._right.addWidget(widget)
        self._added.append(widget)
        self.refresh()

    def _show_scenes(self) -> None:
        if self.seat.for_players:
            self.seat.say("The GM chooses the scene.")
        else:
            self._docks.show("atlas")

    def _set_building(self, building: bool) -> None:
        self.seat.set_building(building)
        self.refresh()

    def _show_realm(self) -> None:
        self.seat.set_in_realm(True)
        self.refresh()

    def _fitted(self, text: str, room: float) -> str:
        return self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, round(room))

    def _room_for_undo(self) -> int:
        """The width for the name of the step. It depends on the window alone, so that no button moves in play."""
        for made, text in self._captions.items():
            made.setText(text if self.width() >= theme.px(1200) else "")
        room = max(0, min(theme.px(300), (self.width() - theme.px(1170)) * 2 // 3))
        self.undo.setFixedWidth(room + theme.px(36))
        return room

    def minimumSizeHint(self) -> QSize:
        """Its parts follow the window's width, and so must not keep it from shrinking."""
        return QSize(0, super().minimumSizeHint().height())

    def refresh(self) -> None:
        seat, undo, redo = self.seat, self._history.undo, self._history.redo
        self._campaign.setText(seat.play.campaign.name)
        self.scene.setText(self._fitted(caption(seat.play.scene.name or "Unnamed scene"), self.width() * 0.13))
        self.scene.setAccessibleName(f"Scene: {seat.play.scene.name}")
        self.build.setChecked(seat.building)
        self.play.setChecked(seat.mode == "play")
        self.realm.setChecked(seat.in_realm)
        self.build.setVisible(not seat.for_players)
        self.realm.setVisible(seat.play.ruleset.in_the_sky)
        self._modes.setVisible(seat.play.ruleset.in_the_sky or not seat.for_players)
        self._safe.setVisible(seat.for_players)
        room = self._room_for_undo()
        self.undo.setText(self._fitted(f" {undo.text()}", room) if room > theme.px(60) else "")
        for widget, action in ((self.undo, undo), (self.redo, redo)):
            widget.setEnabled(action.isEnabled())
            widget.setToolTip(action.toolTip())
            widget.setAccessibleName(action.text())
        self._show_saved()

    def _show_saved(self) -> None:
        seat = self.seat
        if seat.read_only or seat.save_error or seat.path is None:
            text, role = "Read-only" if seat.read_only else "Not saved", "error"
        elif drafts.waiting_in(self.window()):
            text, role = "Editing…", "muted"
        else:
            text, role = ("✓ Saved", "good") if seat.saved else ("Saving…", "muted")
        self.saved.setText(text)
        self.saved.setToolTip(tip(seat.read_only or seat.save_error or str(seat.path or "")))
        set_role(self.saved, role)

    def resizeEvent(self, event: QEvent) -> None:
        self.refresh()
