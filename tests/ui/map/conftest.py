from typing import NamedTuple

import pytest

from tests.support.maps import hill
from tests.support.window import settle
from vtt.document import Document
from vtt.ui import theme
from vtt.ui.app import application
from vtt.ui.map import MapView, SideView
from vtt.ui.map.core.state import MapState
from vtt.ui.seat import QtSeat


class Views(NamedTuple):
    seat: QtSeat
    map: MapView
    side: SideView
    state: MapState

    def named(self, name):
        """The 'plan', 'tilt' or 'side' view, at rest."""
        self.map.set_tilt(0 if name == "plan" else 0.85)
        self.map.settle()
        return self.side if name == "side" else self.map

    def pixels(self):
        self.map.settle()
        return self.map.grab().toImage(), self.side.grab().toImage()

    def close(self):
        self.seat.leave()
        for each in (self.map, self.side, self.seat):
            each.deleteLater()
        settle()


@pytest.fixture
def views(qapp):
    """Makes both views of a document, by default the hill."""
    theme.settings().setValue("look/animations", "false")
    application()
    made = []

    def make(document=None, for_players=False, size=(900, 560)):
        seat = QtSeat(document or Document.in_memory(hill()), for_players=for_players)
        made.append(Views(seat, MapView(seat), SideView(seat), MapState.of(seat)))
        for view, height in ((made[-1].map, size[1]), (made[-1].side, 190)):
            view.resize(size[0], height)
            view.show()
        settle()
        return made[-1]

    yield make
    for each in made:
        each.close()
