"""The sheet of the selected creature. Every number on it can be clicked."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from vtt.model import Campaign
from vtt.rules.skysea.character.edits import OVERRIDES, EditSheet
from vtt.rules.skysea.character.sheet import Sheet, stats_of
from vtt.rules.skysea.content.summaries import ABOUT, traits
from vtt.rules.skysea.terms import ACTION_DICE, ATTRIBUTES, DIE_SIZES, POOLS
from vtt.ui import theme
from vtt.ui.skysea import opening
from vtt.ui.skysea.library_source import LibrarySource
from vtt.ui.skysea.numbers import DieFigure, Figure, Maximum, NumberPopup
from vtt.ui.widgets import button, column, frame, label, row, tip
from vtt.ui.widgets.flow import Flow
from vtt.ui.widgets.pips import Pips
from vtt.ui.widgets.popups import add_tick, drop_down, passing_menu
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


class SkyseaSheetPanel(SheetView):
    def __init__(self, sources: LibrarySource) -> None:
        super().__init__()
        self.sources, self.seat = sources, sources.seat
        self._shown: tuple[object, ...] = ()
        self.edit = button(
            "Gear…",
            partial(opening.edit_gear, sources, self),
            "chip",
            about="Gear, abilities, ideals, lore and the rest",
        )
        self.learn = button("Learn…", partial(opening.learn, sources, self), "chip", about="Spend XP on a new ability")
        for each in (self.edit, self.learn):
            each.setStyleSheet(f"font-size: {theme.px(12)}px; color: {theme.colour('bronze').name()}")
            self.flow.addWidget(each)
        for pool, pips in self.pips.items():
            pips.picked.connect(partial(self._pick, pool))
        for key in self.figures:
            self.figures[key].clicked.connect(partial(self._ask, key))
        self.seat.changed.connect(self.refresh)
        self.seat.selection_changed.connect(self.refresh)
        self.refresh()

    def _selected(self) -> tuple[str, Sheet] | None:
        who = self.seat.selected
        sheet = self.seat.play.creature(who).sheet if who else None
        return (who, sheet) if who and isinstance(sheet, Sheet) else None

    def refresh(self) -> None:
        seat, campaign = self.seat, self.seat.play.campaign
        who, sheet = self._selected() or ("", Sheet())
        editable = opening.has_open_sheet(self.sources, who)
        shown = (sheet, stats_of(campaign, sheet), editable, seat.for_players)
        if shown != self._shown:
            self._shown = shown
            self.show_sheet(campaign, sheet, editable=editable, charges=not seat.for_players)
            self.edit.setVisible(editable)
            self.learn.setVisible(editable)

    def _put(self, who: str, key: str, value: int | None) -> None:
        self.seat.do(EditSheet(who=who, values={key: value}))

    def _pick(self, pool: str, value: int) -> None:
        if self.seat.selected:
            self._put(self.seat.selected, pool, value)

    def _ask(self, key: str) -> None:
        if (selected := self._selected()) is None:
            return
        who, sheet = selected
        figure, put = self.figures[key], partial(self._put, who, key)
        formula = stats_of(self.seat.play.campaign, sheet).formula[OVERRIDES[key]] if key in OVERRIDES else None
        if key not in ACTION_DICE:
            NumberPopup(figure, 99 if key in ATTRIBUTES else 9999, formula, put).show()
            return
        menu = passing_menu(self, self.seat.changed)
        for sides in (None, *DIE_SIZES):
            text = f"d{sides}" if sides else f"By the formula: d{formula}"
            add_tick(menu, text, partial(put, sides), sheet.overrides.get(OVERRIDES[key]) == sides)
        drop_down(menu, figure)
