"""The realm's part in the window: its dials in play, and the players' screen following the window into it."""

from PySide6.QtCore import QObject

from vtt.seats.gm_seat import GMSeat
from vtt.ui.map import MapView
from vtt.ui.realm.status import RealmDials, SunkVeil
from vtt.ui.seat import QtSeat
from vtt.ui.tracker.bar import Tracker


class RealmControls(QObject):
    def __init__(self, seat: QtSeat, gm: GMSeat, tracker: Tracker, map_view: MapView) -> None:
        super().__init__(seat)
        self.seat, self._gm = seat, gm
        self.dials, self.veil = RealmDials(seat), SunkVeil(seat, map_view)
        tracker.extras.insertWidget(0, self.dials)
        self.dials.refresh()
        seat.mode_changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self._gm.set_screen(realm=self.seat.in_realm)
