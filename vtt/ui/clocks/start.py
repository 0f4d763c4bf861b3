"""The ways to clocks and triggers: dials in the tracker, a button, and the menus of creatures and spans."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from vtt.engine.clocks.ticking import scheduled_in
from vtt.mapping.selection import Selection
from vtt.seats import ChangeSet
from vtt.ui.bindings import TABLE_SAFE
from vtt.ui.clocks.dials import ClockDials
from vtt.ui.panels.creature_menu import NOTES
from vtt.ui.seat import QtSeat
from vtt.ui.shell.docks import Docks
from vtt.ui.shell.notices import Banners
from vtt.ui.shell.parts import Parts
from vtt.ui.shell.top_bar import TopBar
from vtt.ui.tracker.bar import Tracker
from vtt.ui.widgets import button
from vtt.ui.widgets.keys import key_name
from vtt.ui.widgets.popups import submenu
from vtt.words import counted


class ClockControls(QObject):
    def __init__(
        self, seat: QtSeat, tracker: Tracker, top_bar: TopBar, banners: Banners, docks: Docks, parts: Parts
    ) -> None:
        super().__init__(seat)
        self.seat, self._banners, self._parts = seat, banners, parts
        show = partial(docks.show, "clocks")
        self.dials, self.waiting = ClockDials(seat), button("", show, "chip")
        self.button = button("", show, icon="clock", about="Clocks and triggers")
        top_bar.add_widget(self.button)
        for index, widget in enumerate((self.waiting, self.dials)):
            tracker.extras.insertWidget(index, widget)
        seat.changed.connect(self._refresh)
        seat.changed.connect(self._open_notes)
        self.dials.refresh()
        self._refresh()

    def _refresh(self) -> None:
        seat, play = self.seat, self.seat.play
        count = sum(each.state == "waiting" for each in scheduled_in(play).values())
        self.waiting.setText(f"{counted(count, 'trigger')} waiting")
        self.waiting.setVisible(bool(count) and not seat.pending)
        self.button.setVisible(not seat.for_players)
        # In the table-safe view the prompt is hidden, and the window would seem to hang.
        if not (seat.for_players and seat.pending and seat.prompt is None):
            self._banners.take("trigger")
        elif "trigger" not in self._banners.shown:
            self._banners.put("trigger", f"The table waits for the GM ({key_name(TABLE_SAFE)}).")

    def _open_notes(self, change: ChangeSet) -> None:
        for event in change.events if self.seat.past is None else ():
            if event.note in self.seat.play.campaign.notes:
                opener = (
                    "journal.panel:Journal.bring_up"
                    if event.private
                    else "players.screen_controls:ScreenControls.show_handout"
                )
                self._parts.call(opener, note=event.note)

    def add_for_creature(self, menu: QMenu, who: str) -> None:
        if self.seat.play.creature(who).sheet:
            self._add_entry(submenu(menu, NOTES), creature=who)

    def add_for_ground(self, menu: QMenu, what: Selection) -> None:
        scene = self.seat.play.scene
        if (span := what.within(scene).home(scene)) and not scene.spans[span].sky:
            menu.addSeparator()
            self._add_entry(menu, span=span)

    def _add_entry(self, menu: QMenu, **on: str) -> None:
        if not self.seat.for_players:
            menu.addAction("Add a trigger…", lambda: self._parts.call("clocks.dialogs:TriggerDialog", **on).open())
