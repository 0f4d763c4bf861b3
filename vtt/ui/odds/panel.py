"""The whole forecast: who wins, how long it takes, who drops and where, and Balance this."""

from PySide6.QtWidgets import QWidget

from vtt.analysis.balance import DIFFICULTIES
from vtt.analysis.fight import FightTally
from vtt.analysis.forecast import assumptions, party_by_risk, places_by_risk
from vtt.engine import Play
from vtt.engine.commands.autopilot import tactics_of
from vtt.ui import theme
from vtt.ui.dice import DistributionChart
from vtt.ui.forms.choices import ChoiceInput
from vtt.ui.forms.inputs import FlagInput
from vtt.ui.map.core.state import MapState
from vtt.ui.odds.bars import Risk, RiskBars, WinBar, headline
from vtt.ui.odds.card import ABOUT, ForecastProgress, fights
from vtt.ui.odds.forecaster import Forecaster
from vtt.ui.odds.victory import VictoryInputs
from vtt.ui.shell.docks import Docks
from vtt.ui.widgets import button, column, frame, heading, label, row, scrolling, set_role
from vtt.words import percent

_RUNS = (200, 1_000, 10_000)
_MOST_PLACES = 5


class ForecastPanel(QWidget):
    def __init__(self, forecaster: Forecaster, docks: Docks) -> None:
        super().__init__()
        docks.panels["forecast"].dock.visibilityChanged.connect(self.set_in_view)
        self.forecaster, self.seat = forecaster, forecaster.seat
        self.setAccessibleName("Forecast")
        self._heat: dict[str, float] = {}
        self._in_view = True
        self.runs = ChoiceInput(letters=0).offer({count: fights(count) for count in _RUNS}, forecaster.runs)
        self.runs.describe("Fights to play").on_change(lambda count: setattr(forecaster, "runs", count))
        self.go = button("Forecast", forecaster.start, "primary", about=ABOUT)
        self.victory = VictoryInputs(self.seat)
        self.stop = button("Cancel", forecaster.cancel)
        self.progress, self.status = ForecastProgress(), label(role="muted", wrap=True)
        self.figures, self.balancing = self._make_figures(), self._make_balancing()
        self.assumptions = label(assumptions(self.seat.play), "muted", wrap=True)
        parts = self.progress, self.status, self.figures, self.balancing, self.assumptions, None
        page = frame(column(self.victory, row(self.runs, self.go, self.stop), *parts, margin=10, spacing=8))
        self.setLayout(column(scrolling(page)))
        forecaster.changed.connect(self.refresh)
        self.refresh()

    def _make_figures(self) -> QWidget:
        self.headline, self.detail, self.bar = label(role="title", wrap=True), label(role="muted", wrap=True), WinBar()
        self.length, self.rounds = label(role="muted", wrap=True), DistributionChart("Rounds that the fight takes")
        self.rounds.setFixedHeight(theme.px(64))
        self._fates = ("drops", "dies") if tactics_of(self.seat.play).deadly else ("drops",)
        self.heroes, self.places = RiskBars("Heroes", *self._fates), RiskBars("Where they drop", "fights")
        self.on_map = FlagInput(
            "Show it on the map", "Tint the spans in which heroes drop, while this panel is open."
        ).set_value(True)
        self.on_map.toggled.connect(self._shade_map)
        cards = (
            column(self.headline, self.bar, self.detail, margin=10, spacing=4),
            column(self.heroes, self.places, self.on_map, margin=10),
            column(heading("Rounds"), self.length, self.rounds, margin=10, spacing=4),
        )
        return frame(column(*(frame(card, "card") for card in cards), spacing=8))

    def _make_balancing(self) -> QWidget:
        aims = {share: f"{name.capitalize()}: heroes win {share:.0%}" for name, share in DIFFICULTIES.items()}
        self.difficulty = ChoiceInput(aims, 0).set_value(DIFFICULTIES["fair"]).describe("Difficulty to aim for")
        about = "Try the fight with more or fewer foes, and propose what comes nearest. Nothing changes yet."
        self.balance = button("Balance this", lambda: self.forecaster.balance(self.difficulty.value()), about=about)
        self.proposal, self.trying = label(wrap=True), ForecastProgress()
        self.apply = button("Apply", self._apply, "primary", about="Make this change. One undo takes it back.")
        self.give_up = button("Cancel", self.forecaster.cancel)
        buttons = row(self.balance, self.give_up, self.apply)
        parts = heading("Balance"), self.difficulty, self.trying, self.proposal, buttons
        return frame(column(*parts, margin=10), "card")

    def refresh(self) -> None:
        forecaster = self.forecaster
        work, table, tally = forecaster.work, forecaster.table, forecaster.tally
        playing = work is not None and work.target is None
        stale = forecaster.stale
        up_to_date = playing and not stale
        self.go.setVisible(not up_to_date)
        self.stop.setVisible(up_to_date)
        self.runs.setEnabled(not playing)
        self.progress.follow(forecaster, playing)
        status = (
            "" if tally else "Playing the first fights…" if playing else "See who wins this fight, and at what cost."
        )
        if stale:
            status = "The table has changed since this forecast." if tally else status
        elif forecaster.problem:
            status = forecaster.problem
        self.status.setText(status)
        self.status.setVisible(bool(status))
        set_role(self.status, "error" if tally and status else "muted")
        self.figures.setVisible(tally is not None)
        if table and tally:
            self._show_figures(table, tally)
        self._show_balancing()
        self._shade_map()

    def _show_figures(self, table: Play, tally: FightTally) -> None:
        low, high = tally.interval()
        self.headline.setText(headline(tally, ends=False))
        self.bar.plot(tally)
        self.detail.setText(
            f"{percent(low)} to {percent(high)} (95% interval), from {fights(tally.runs)} on autopilot. "
            f"Foes win {percent(tally.share('foes'))}, undecided {percent(tally.share('undecided'))}."
        )
        self.length.setText(f"{tally.mean_rounds:.1f} on average; nine in ten end within {tally.rounds_within(0.9)}")
        self.rounds.plot({rounds: count / tally.runs for rounds, count in tally.rounds.items()})
        self.heroes.plot(
            [
                Risk(
                    table.name(who), (tally.dropped[who] / tally.runs, tally.died[who] / tally.runs)[: len(self._fates)]
                )
                for who in party_by_risk(table, tally)
            ]
        )
        self.places.plot([Risk(name, (share,)) for _, name, share in places_by_risk(table, tally)[:_MOST_PLACES]])
        self.on_map.setVisible(bool(tally.places))

    def _show_balancing(self) -> None:
        forecaster, text = self.forecaster, ""
        work, table, proposal = forecaster.work, forecaster.table, forecaster.proposal
        trying = work is not None and work.target is not None
        if work and trying:
            text = f"Trying line-up {max(1, work.trials)}…"
        elif table and proposal:
            text = f"{proposal.change.label(table)}. {headline(proposal.tally)}, in {fights(proposal.tally.runs)}."
        self.proposal.setText(text)
        self.proposal.setVisible(bool(text))
        self.trying.follow(forecaster, trying)
        self.balance.setVisible(not trying)
        self.give_up.setVisible(trying)
        self.apply.setVisible(proposal is not None and bool(proposal.change.more or proposal.change.fewer))

    def _apply(self) -> None:
        if self.forecaster.proposal and self.seat.do(self.forecaster.proposal.change):
            self.forecaster.start()

    def _shade_map(self) -> None:
        tally, heat = self.forecaster.tally, {}
        if tally and tally.places and self._in_view and self.on_map.isChecked() and not self.seat.for_players:
            heat = {span: max(0.01, round(count / tally.runs, 2)) for span, count in tally.places.items()}
        if heat != self._heat:
            self._heat = heat
            MapState.of(self.seat).set_heat(heat, "A hero drops here")

    def set_in_view(self, in_view: bool) -> None:
        """The map is tinted only while this panel is the tab in front."""
        self._in_view = in_view
        self._shade_map()
