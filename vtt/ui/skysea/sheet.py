"""The sheet of the selected creature. Every number on it can be clicked."""

from functools import partial

from vtt.rules.skysea.character.edits import OVERRIDES, EditSheet
from vtt.rules.skysea.character.sheet import Sheet, stats_of
from vtt.rules.skysea.terms import ACTION_DICE, ATTRIBUTES, DIE_SIZES
from vtt.ui import theme
from vtt.ui.skysea import opening
from vtt.ui.skysea.library_source import LibrarySource
from vtt.ui.skysea.numbers import NumberPopup
from vtt.ui.skysea.sheet_view import SheetView
from vtt.ui.widgets import button
from vtt.ui.widgets.popups import add_tick, drop_down, passing_menu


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
        who = self.seat.viewed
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
        if self.seat.viewed:
            self._put(self.seat.viewed, pool, value)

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
