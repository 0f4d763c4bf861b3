"""Odds for every game; the autopilot and the forecast for those that have tactics."""

from PySide6.QtWidgets import QMenu

from vtt.ui.odds.adviser import Adviser
from vtt.ui.odds.autopilot_controls import AutopilotControls
from vtt.ui.odds.card import ForecastCard
from vtt.ui.odds.forecaster import Forecaster
from vtt.ui.panels.action_bar import ActionBar
from vtt.ui.panels.strip import ReactionStrip
from vtt.ui.seat import QtSeat
from vtt.ui.shell.closing import Closing
from vtt.ui.shell.docks import Docks
from vtt.ui.shell.parts import Parts
from vtt.ui.tracker.bar import Tracker


def start(seat: QtSeat, bar: ActionBar, strip: ReactionStrip, tracker: Tracker, parts: Parts) -> None:
    seat.adviser = Adviser(seat)
    seat.adviser.ready.connect(bar.deal)
    seat.adviser.ready.connect(strip.advise)
    strip.advise()
    if seat.play.ruleset.tactics is not None:
        forecaster = parts.get(Forecaster)
        parts.get(Closing).happened.connect(forecaster.close)
        card = ForecastCard(forecaster, lambda: parts.get(Docks).show("forecast"))
        pilot = parts.get(AutopilotControls)
        tracker.extras.addWidget(card)
        tracker.tools.addWidget(pilot)
        tracker.tools.addWidget(card.begin)
        card.refresh()
        pilot.refresh()


def forecast(forecaster: Forecaster, docks: Docks) -> None:
    docks.show("forecast")
    forecaster.start()


def add_autopilot_entries(menu: QMenu, who: str, seat: QtSeat, parts: Parts) -> None:
    if seat.play.ruleset.tactics is not None:
        parts.get(AutopilotControls).fill_menu(menu, who)
