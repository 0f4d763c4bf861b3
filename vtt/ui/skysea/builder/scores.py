"""The builder's fourth step: spending points on the four attributes."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from vtt.model import Campaign
from vtt.rules.skysea.character.creation.choices import cant_set_score
from vtt.rules.skysea.character.creation.draft import HeroDraft, highest, score
from vtt.rules.skysea.content.summaries import ABOUT
from vtt.rules.skysea.terms import ATTRIBUTES, Attribute
from vtt.ui import theme
from vtt.ui.widgets import CENTRE, button, label, tip
from vtt.ui.widgets.pips import Pips

_WORDS = ("Poor", "Ordinary", "Good", "Rare", "Astonishing", "More than human")


class ScoreRows(QWidget):
    wanted = Signal(str, int)

    def __init__(self) -> None:
        super().__init__()
        self.pips = {name: Pips(name.title(), "bronze") for name in ATTRIBUTES}
        self.less = {name: button("−", partial(self._step, name, -1)) for name in ATTRIBUTES}
        self.more = {name: button("+", partial(self._step, name, 1)) for name in ATTRIBUTES}
        self._figures = {name: label(role="strong") for name in ATTRIBUTES}
        self._words = {name: label(role="muted") for name in ATTRIBUTES}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(theme.px(3))
        grid.setColumnMinimumWidth(2, theme.px(18))
        grid.setColumnStretch(5, 1)
        for line, name in enumerate(ATTRIBUTES):
            title = label(name.title())
            title.setToolTip(tip(ABOUT[name]))
            self.less[name].setAccessibleName(f"Less {name.title()}")
            self.more[name].setAccessibleName(f"More {name.title()}")
            for step in (self.less[name], self.more[name]):
                step.setStyleSheet(f"padding: {theme.px(2)}px {theme.px(10)}px")
            self._figures[name].setAlignment(CENTRE)
            self.pips[name].setFixedWidth(theme.px(104))
            self.pips[name].picked.connect(partial(self.wanted.emit, name))
            parts = title, self.less[name], self._figures[name], self.more[name], self.pips[name], self._words[name]
            for place, part in enumerate(parts):
                grid.addWidget(part, line, place)

    def show_draft(self, campaign: Campaign, draft: HeroDraft, override: bool) -> None:
        for name in ATTRIBUTES:
            value = score(campaign, draft, name)
            self.pips[name].show_value(value, 5 if override else highest(campaign, draft, name))
            self._figures[name].setText(str(value))
            self._words[name].setText(_WORDS[min(value, 5)])
            self.less[name].setEnabled(value > 0)
            for step, wanted in ((self.less[name], value - 1), (self.more[name], value + 1)):
                step.setToolTip(tip("" if override else cant_set_score(campaign, draft, name, wanted)))

    def _step(self, name: Attribute, by: int) -> None:
        self.wanted.emit(name, self.pips[name].value + by)
