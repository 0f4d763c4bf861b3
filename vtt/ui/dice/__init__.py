"""The dice tray, and the die shapes and charts that sheets use too."""

from vtt.ui.dice.chart import DistributionChart
from vtt.ui.dice.dice_view import DiceView
from vtt.ui.dice.shapes import paint_die
from vtt.ui.dice.tray import DiceTray

__all__ = ["DiceTray", "DiceView", "DistributionChart", "paint_die"]
