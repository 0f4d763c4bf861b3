"""The ways to people and the town: the count on the map, and the menus of tokens and spans."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from vtt.engine.people.census import person_of
from vtt.mapping.selection import Selection
from vtt.ui.people.headcount import HeadcountLine
from vtt.ui.seat import QtSeat
from vtt.ui.shell.docks import Docks
from vtt.ui.shell.parts import Parts
from vtt.ui.tracker.bar import Tracker
from vtt.ui.widgets import button


class PeopleControls(QObject):
    def __init__(self, seat: QtSeat, tracker: Tracker, docks: Docks, parts: Parts) -> None:
        super().__init__(seat)
        self.seat, self._parts = seat, parts
        self.count = HeadcountLine(seat)
        self.people = button("People", partial(docks.show, "people"), "chip", about="Who is in danger, saved and lost")
        self.town = button("Town", lambda: parts.call("town.page:open_town").open(), "chip", about="What can be built")
        tracker.extras.insertWidget(0, self.count)
        for each in (self.people, self.town):
            tracker.tools.addWidget(each)
        seat.changed.connect(self._refresh)
        self.count.refresh()
        self._refresh()

    def _refresh(self) -> None:
        campaign = self.seat.play.campaign
        self.people.setVisible(bool(campaign.people))
        self.town.setVisible(campaign.town is not None)

    def add_for_creature(self, menu: QMenu, who: str) -> None:
        if person := person_of(self.seat.play, who):
            own, first = QMenu(menu), next(iter(menu.actions()), None)
            self._parts.call("people.menu:fill_people_menu", menu=own, person=person)
            own.addSeparator()
            if first:
                menu.insertActions(first, own.actions())
            else:
                menu.addActions(own.actions())

    def add_for_ground(self, menu: QMenu, what: Selection) -> None:
        scene = self.seat.play.scene
        if not self.seat.for_players and (span := what.within(scene).home(scene)) and not scene.spans[span].sky:
            menu.addAction("Add people here…", lambda: self._parts.call("people.dialogs:add_people", span=span).open())
