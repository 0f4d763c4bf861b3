"""Ardor's panels, and selecting whoever is up."""

from functools import partial

from PySide6.QtCore import QObject

from vtt.rules.ardor.combat.state import conflict_of
from vtt.ui.ardor.opening import ArdorDialogs
from vtt.ui.ardor.scene_panel import ScenePanel
from vtt.ui.ardor.sheet import ArdorSheetPanel
from vtt.ui.panels.tracker import Tracker
from vtt.ui.seat import QtSeat
from vtt.ui.shell.docks import Docks


def sheet_panel(dialogs: ArdorDialogs) -> ArdorSheetPanel:
    return ArdorSheetPanel(dialogs.seat, dialogs.edit)


def add_scene_panel(dialogs: ArdorDialogs, tracker: Tracker, docks: Docks) -> None:
    tracker.extras.addWidget(ScenePanel(dialogs.seat, dialogs.scene_aspects, partial(docks.show, "cast")))


class NextUp(QObject):
    """Selects whoever is up when a turn is passed or a round begins. After an action, the one who made it stays."""

    def __init__(self, seat: QtSeat) -> None:
        super().__init__(seat)
        self.seat = seat
        self._up = self.seat.round.waiting[:1]
        self.seat.changed.connect(self._follow)

    def _follow(self) -> None:
        seat, conflict = self.seat, conflict_of(self.seat.play)
        was, self._up = self._up, seat.round.waiting[:1]
        between_turns = conflict is not None and conflict.turn is None and not conflict.intruders
        if between_turns and self._up and self._up != was and seat.may_play(self._up[0]) and not seat.building:
            seat.select(self._up[0])
