"""Starting and ending an evening, and the line in the map's corner with the campaign's phase and goal."""

from functools import partial

from PySide6.QtCore import QObject

from vtt.engine.party.evenings import EndEvening, StartEvening, this_evening, under_way
from vtt.ui import theme
from vtt.ui.seat import QtSeat
from vtt.ui.shell.docks import Docks
from vtt.ui.shell.map_panels import PLATE_WIDTH
from vtt.ui.shell.parts import Parts
from vtt.ui.tracker.bar import Tracker
from vtt.ui.widgets import button, caption, tip
from vtt.ui.widgets.lines import wrapped


class EveningControls(QObject):
    def __init__(self, seat: QtSeat, tracker: Tracker, docks: Docks, parts: Parts) -> None:
        super().__init__(seat)
        self.seat, self._parts = seat, parts
        self._shown: str | None = None
        self.line = button("", partial(docks.show, "campaign"), "flat")
        self.line.setStyleSheet(f"text-align: left; padding: 2px; font-size: {theme.px(13)}px")
        self.next = button("", self.start, "chip", about="With a recap of the last one")
        for each in (self.line, self.next):
            tracker.extras.insertWidget(0, each)
        seat.changed.connect(self._refresh)
        self._refresh()

    def can_start(self) -> bool:
        return under_way(self.seat.play.campaign) is None

    def start(self) -> None:
        last = this_evening(self.seat.play.campaign).number - 1
        if self.seat.do(StartEvening()):
            self._parts.call("evenings.recap:show_recap", number=last, unasked=True)

    def end(self) -> None:
        seat, ending = self.seat, EndEvening()
        number = this_evening(seat.play.campaign).number
        if award := seat.play.ruleset.evening_award(seat.play):
            seat.act(award)
        elif seat.do(ending):
            seat.say(f"Evening {number} has ended. The next one starts with its recap.")

    def _refresh(self) -> None:
        seat, campaign = self.seat, self.seat.play.campaign
        due = bool(campaign.evenings) and not seat.for_players and seat.past is None and self.can_start()
        self.next.setVisible(due)
        if due:
            self.next.setText(StartEvening().label(seat.play))
            self.next.setAccessibleName(self.next.text())
        if (text := seat.campaign_goal) != self._shown:
            self._shown = text
            self.line.setText("\n".join(map(caption, wrapped(text, theme.font(13), theme.px(PLATE_WIDTH - 24), 2))))
            self.line.setAccessibleName(text)
            self.line.setToolTip(tip(f"{text}\n\nClick for the campaign's goals and the party's possessions."))
            self.line.setVisible(bool(text))
