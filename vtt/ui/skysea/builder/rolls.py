"""What a hero's dice come to: the chance of each result, and of each outcome against a usual challenge."""

from PySide6.QtWidgets import QWidget

from vtt.dice import distribution, parse
from vtt.engine import OUTCOMES, Choice
from vtt.engine.advice import Chance
from vtt.rules.skysea.character.creation.usual_rolls import usual_rolls
from vtt.rules.skysea.character.sheet import Stats
from vtt.rules.skysea.content.schema import Challenge
from vtt.rules.skysea.rolls.check import grade
from vtt.ui import theme
from vtt.ui.dice import DistributionChart
from vtt.ui.forms.choices import ChoiceInput
from vtt.ui.widgets import column, heading
from vtt.ui.widgets.odds_bar import OddsBar
from vtt.words import percent

_USUAL = Challenge(id="usual", name="")


class RollChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.roll, self.chart, self.outcomes = ChoiceInput([]), DistributionChart(), OddsBar()
        self.roll.describe("The roll to chart")
        self.roll.changed.connect(self._plot)
        self.chart.setFixedHeight(theme.px(62))
        against = f"Against threat {_USUAL.threat}, difficulty {_USUAL.difficulty}"
        self.outcomes.setAccessibleName(against)
        self.setLayout(column(self.roll, self.chart, heading(against), self.outcomes, spacing=4))

    def show_stats(self, stats: Stats) -> None:
        picks = []
        for name, dice in usual_rolls(stats).items():
            some = ", ".join(f"d{stats.dice[die]}" for die in dice)
            picks.append(Choice(f"{{{some}}}kh", f"{name}: {'best of ' * (len(dice) > 1)}{some}"))
        if picks != self.roll.choices:
            place = max(0, self.roll.currentIndex())
            self.roll.offer(picks)
            self.roll.setCurrentIndex(min(place, len(picks) - 1))
            self._plot()

    def _plot(self) -> None:
        if (formula := self.roll.value()) is None:
            return
        chances = distribution(parse(formula)).chances
        self.chart.plot(chances)
        graded = [(grade(total, _USUAL.threat, _USUAL.difficulty), chance) for total, chance in chances.items()]
        shares = {outcome: float(sum(chance for each, chance in graded if each == outcome)) for outcome in OUTCOMES}
        self.outcomes.chances = tuple(Chance(outcome, share) for outcome, share in shares.items())
        self.outcomes.setAccessibleDescription(", ".join(f"{name} {percent(p)}" for name, p in shares.items()))
        self.outcomes.update()
