"""Odds for every game; the autopilot and the forecast for those that have tactics."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from vtt.ui.odds.adviser import Adviser
from vtt.ui.odds.autopilot_controls import AutopilotControls
from vtt.ui.odds.card import ForecastCard
from vtt.ui.odds.forecaster import Forecaster

if TYPE_CHECKING:
    from vtt.ui.shell.window import MainWindow


def install(window: "MainWindow") -> None:
    window.set_odds(Adviser(window.seat))
    if window.seat.document.ruleset.tactics is not None:
        _add_forecast(window)
        _add_autopilot(window)


def _add_forecast(window: "MainWindow") -> None:
    forecaster = Forecaster(window.seat, window)

    def make() -> QWidget:
        from vtt.ui.odds.panel import ForecastPanel

        panel = ForecastPanel(forecaster)
        window.docks.panels["forecast"].dock.visibilityChanged.connect(panel.set_in_view)
        return panel

    def forecast() -> None:
        window.show_dock("forecast")
        forecaster.start()

    window.add_dock("forecast", "Forecast", make, "right")
    window.add_action("Table", "Forecast the fight", forecast, "F9")
    card = ForecastCard(forecaster, lambda: window.show_dock("forecast"))
    window.add_to_tracker(card)
    card.refresh()
    window.closing.connect(forecaster.close)


def _add_autopilot(window: "MainWindow") -> None:
    pilot = AutopilotControls(window)
    window.add_to_tracker(pilot)
    pilot.refresh()
    window.add_action("Table", "Suggest a turn", pilot.suggest, "F7", gm_only=False)
    window.add_action("Table", "Play this turn", pilot.play_turn, "F8", gm_only=False)
    window.add_action("Table", "Play the foes' round", pilot.play_round, "Shift+F8", gm_only=False)
    solo = window.add_action("Table", "Foes play themselves", lambda: pilot.set_solo(solo.isChecked()))
    solo.setCheckable(True)
    window.add_creature_menu(pilot.fill_menu)
