"""A sheet's numbers and traits, as the panel, the editors and the library all show them."""

from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from vtt.model import Campaign
from vtt.rules.skysea.character.edits import OVERRIDES
from vtt.rules.skysea.character.sheet import Sheet, stats_of
from vtt.rules.skysea.content.summaries import ABOUT, traits
from vtt.rules.skysea.terms import ACTION_DICE, ATTRIBUTES, POOLS
from vtt.ui import theme
from vtt.ui.skysea.numbers import DieFigure, Figure, Maximum
from vtt.ui.widgets import column, frame, label, row, tip
from vtt.ui.widgets.flow import Flow
from vtt.ui.widgets.pips import Pips
from vtt.words import one_line


class SheetView(QWidget):
    """A sheet to look at. `figures` and `pips` are by the keys that `EditSheet` takes."""

    def __init__(self) -> None:
        super().__init__()
        self.pips = {pool: Pips(pool.title(), pool) for pool in POOLS}
        self.figures: dict[str, Figure] = {}
        pools = QGridLayout()
        pools.setSpacing(0)
        pools.setColumnMinimumWidth(0, theme.px(80))
        for line, pool in enumerate(POOLS):
            name = label(pool.title())
            name.setToolTip(tip(ABOUT[pool]))
            now, most = (
                self._add(pool, Figure(pool.title())),
                self._add(f"max_{pool}", Maximum(f"Maximum {pool.title()}")),
            )
            for place, widget in enumerate((name, self.pips[pool], now, most)):
                pools.addWidget(widget, line, place)
        dice = [self._add(die, DieFigure(die.title())) for die in ACTION_DICE]
        scores = [self._add(name, Figure(name.title(), name[:3].title())) for name in ATTRIBUTES]
        scores += [self._add("armor", Figure("Armor", "Armor")), self._add("xp", Figure("XP", "XP"))]
        self._chips: list[QLabel] = []
        self.flow = Flow()
        self.traits = frame(self.flow)
        self.setLayout(column(pools, row(*dice, spacing=0), row(*scores, spacing=3), self.traits))

    def _add(self, key: str, figure: Figure) -> Figure:
        self.figures[key] = figure
        figure.setToolTip(tip(ABOUT[key.removeprefix("max_")]))
        return figure

    def show_sheet(self, campaign: Campaign, sheet: Sheet, *, editable: bool = False, charges: bool = False) -> None:
        stats = stats_of(campaign, sheet)
        derived: dict[str, int] = dict([*stats.most.items(), *stats.dice.items(), ("armor", stats.armor)])
        for key, figure in self.figures.items():
            name = OVERRIDES.get(key)
            secret = (name or key) in sheet.secret
            value = None if secret else derived[name] if name else getattr(sheet, key)
            figure.show_value(value, not secret and name in sheet.overrides)
            figure.setEnabled(editable and not secret)
        for pool, pips in self.pips.items():
            pips.show_value(*((0, 0) if pool in sheet.secret else (sheet.pool(pool), stats.most[pool])))
            pips.setEnabled(editable and pool not in sheet.secret)
        self._show_chips(traits(campaign, sheet, charges=charges))

    def _show_chips(self, chips: list[tuple[str, str]]) -> None:
        """Labels are used again, since this runs at every step."""
        while len(self._chips) < len(chips):
            self._chips.append(label(role="chip"))
            self._chips[-1].setStyleSheet(f"font-size: {theme.px(12)}px")
            self._chips[-1].setIndent(0)
            self.flow.insert(len(self._chips) - 1, self._chips[-1])
        for index, chip in enumerate(self._chips):
            text, about = chips[index] if index < len(chips) else ("", "")
            chip.setText(one_line(text, 80))
            chip.setToolTip(tip(about))
            chip.setAccessibleDescription(about)
            chip.setVisible(bool(text))
