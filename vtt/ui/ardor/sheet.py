"""The sheet of the selected character. A click on anything with a die starts what it is for."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from vtt.engine import Command
from vtt.rules.ardor.actions.attacks import Describe, undescribed
from vtt.rules.ardor.actions.compels import CheckAmmunition, Compel, Declare
from vtt.rules.ardor.character.edits import SetSheet
from vtt.rules.ardor.character.ranks import RANKS, UNSKILLED
from vtt.rules.ardor.character.sheet import (
    MOST_POINTS,
    SECTIONS,
    ArdorSheet,
    Aspect,
    Injury,
    Section,
    Supply,
    Tool,
    Trait,
    swapped,
)
from vtt.rules.ardor.content.catalog import rule, skills_of
from vtt.rules.ardor.display.action_list import healer_for, roll_with, skill_test, worded
from vtt.rules.ardor.rolls.aspects import Ref
from vtt.rules.ardor.rolls.pool import Use, used_as, with_substitute, with_tool
from vtt.ui import theme
from vtt.ui.ardor.chips import DieChip, chip_flow
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import RIGHT, button, caption, clear, column, frame, heading, label, row, tip
from vtt.ui.widgets.pips import Pips
from vtt.ui.widgets.popups import add_tick, drop_down, passing_menu

_ARDOR_PIPS = 5
"""Ardor has no maximum. So many pips always show, and one more than there is, to click on."""


def _about(trait: Trait) -> str:
    if isinstance(trait, Aspect):
        kind = "A temporary aspect." if trait.temporary else "An aspect."
        return f"{trait.name}\n{kind}" + " Its next invoke is free." * trait.free
    if isinstance(trait, Injury):
        return f"{trait.name}\n" + ("A permanent injury." if trait.permanent else "An injury.")
    return f"{trait.name}\n" + ("Click to roll with it." if isinstance(trait, Tool) else rule("ammunition"))


class ArdorSheetPanel(QWidget):
    def __init__(self, seat: QtSeat, edit: Callable[[str], object]) -> None:
        super().__init__()
        self.seat = seat
        self.who, self.sheet = "", ArdorSheet()
        self._shown: object = None
        self.pips = {"vigor": Pips("Vigor", "life"), "ardor": Pips("Ardor", "bronze")}
        self.figures = {name: label() for name in self.pips}
        self.chips: dict[tuple[str, str], DieChip] = {}
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, theme.px(4), 0)
        grid.setVerticalSpacing(0)
        for line, (name, pips) in enumerate(self.pips.items()):
            pips.picked.connect(partial(self._pick, name))
            pips.setToolTip(tip(rule("harm" if name == "vigor" else "ardor")))
            self.figures[name].setAlignment(RIGHT)
            for place, widget in enumerate((label(name.capitalize()), pips, self.figures[name])):
                grid.addWidget(widget, line, place)
        grid.setColumnMinimumWidth(0, theme.px(52))
        self._points, self._traits = frame(grid), column(spacing=3)
        self._secret = label("Its numbers are the GM's secret.", "muted", wrap=True)
        self.edit = button("Edit sheet…", lambda: edit(self.who), "chip", about="Skills, tools, aspects and the rest")
        self.setLayout(column(self._points, self._secret, self._traits, row(self.edit, None)))
        seat.changed.connect(self.refresh)
        seat.selection_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        seat, who = self.seat, self.seat.viewed
        sheet = seat.play.creature(who).sheet if who else None
        self.who, self.sheet = (who, sheet) if who and isinstance(sheet, ArdorSheet) else ("", ArdorSheet(veiled=True))
        sheet = self.sheet
        mine = seat.may_play(self.who) and seat.past is None and not (sheet.veiled and seat.for_players)
        self._points.setVisible(not sheet.veiled)
        self._secret.setVisible(sheet.veiled)
        self.edit.setVisible(mine)
        self.pips["vigor"].show_value(sheet.vigor, sheet.max_vigor)
        self.pips["ardor"].show_value(sheet.ardor, min(MOST_POINTS, max(_ARDOR_PIPS, sheet.ardor + 1)))
        self.figures["vigor"].setText(f"{sheet.vigor} / {sheet.max_vigor}")
        self.figures["ardor"].setText(str(sheet.ardor))
        for pips in self.pips.values():
            pips.setEnabled(mine)
        skills = skills_of(seat.play, sheet)
        rolls = mine and seat.selected is not None
        if (shown := (sheet.but(vigor=0, ardor=0), skills, rolls)) != self._shown:
            self._shown = shown
            self._show_traits(rolls)

    def _show_traits(self, mine: bool) -> None:
        clear(self._traits)
        sheet = self.sheet
        trained = [skill for skill in skills_of(self.seat.play, sheet) if skill.id in sheet.skills]
        self.chips = {
            ("skills", skill.id): DieChip(
                skill.name, sheet.skill(skill.id), partial(self._roll, skill.id), "Click to build a pool."
            )
            for skill in sorted(trained, key=lambda skill: -sheet.skill(skill.id))
        }
        if mine:
            self.chips["skills", ""] = DieChip("Others", UNSKILLED, partial(self._roll, ""), rule("ranks"), "muted")
        for section in SECTIONS:
            for trait in sheet.section(section):
                ink = "failure" if section == "injuries" else "success" if getattr(trait, "temporary", False) else "ink"
                slot = partial(self._use, section, trait)
                self.chips[section, trait.name] = DieChip(trait.name, trait.rank, slot, _about(trait), ink)
        for spent in sheet.lacking:
            about = "Its weapon can't shoot. Click to restock."
            chip = DieChip(f"{spent.name}: spent", None, partial(self._restock, spent), about, "failure")
            self.chips["ammunition", spent.name] = chip
        for title in ("injuries", "aspects", "skills", "tools", "ammunition"):
            if chips := [chip for (section, _), chip in self.chips.items() if section == title]:
                self._traits.addWidget(heading(title))
                self._traits.addWidget(chip_flow(chips))
        for chip in self.chips.values():
            chip.setEnabled(mine)

    def _restock(self, spent: Supply) -> None:
        menu = passing_menu(self, self.seat.changed)
        for rank in RANKS[:-1]:
            command = SetSheet(who=self.who, sheet=self.sheet.restocked(spent.but(rank=rank)))
            menu.addAction(f"Restock to d{rank}", partial(self.seat.do, command))
        menu.addAction("Erase it", partial(self._rewrite, spent=swapped(self.sheet.spent, spent.name, None)))
        drop_down(menu, self.chips["ammunition", spent.name])

    def _pick(self, name: str, value: int) -> None:
        self._rewrite(**{name: min(value, MOST_POINTS)})

    def _rewrite(self, **changes: object) -> None:
        self.seat.do(SetSheet(who=self.who, sheet=self.sheet.but(**changes)))

    def _start(self, command: Command) -> None:
        self.seat.act(self.seat.describe(command))

    def _show(self, pool_action: Command) -> None:
        self.seat.show_form(self.seat.describe(pool_action))

    def _roll(self, skill: str) -> None:
        self._show(roll_with(self.seat.play, self.who, self.seat.target, skill))

    def _use(self, section: Section, trait: Trait) -> None:
        if isinstance(trait, Tool):
            skill = max(trait.skills, key=self.sheet.skill, default="")
            test = roll_with(self.seat.play, self.who, self.seat.target, skill)
            self._show(test.but(pool=with_tool(self.who, test.pool, trait.name)))
        elif isinstance(trait, Aspect | Injury):
            chip = self.chips[section, trait.name]
            drop_down(self.menu_for(trait), chip)
        else:
            self._start(CheckAmmunition(who=self.who, name=trait.name))

    def menu_for(self, trait: Aspect | Injury) -> QMenu:
        seat, play, who = self.seat, self.seat.play, self.who
        menu = passing_menu(self, seat.changed)
        test = skill_test(play, who, seat.target)
        ref = Ref(section="aspects" if isinstance(trait, Aspect) else "injuries", holder=who, name=trait.name)

        def offer(text: str, command: Command) -> None:
            if seat.may_do(command):
                menu.addAction(caption(text), partial(self._start, command))

        if isinstance(trait, Injury):
            if cure := healer_for(play, who, trait.name, seat.may_play):
                offer(f"Have {play.name(cure.who)} heal it…" if cure.other else "Heal it…", cure)
            blanks = (each for each in undescribed(play) if (each.who, each.injury) == (who, trait.name))
            blank = next(blanks, Describe(who=who, injury=trait.name))
            if not trait.described:
                offer("Describe it…", worded(play, blank.but(by_victim=not seat.may_do(blank))))
        uses: tuple[Use, ...] = ("invoke", "endure")
        for use in uses:
            offer(f"{use.capitalize()} it in a roll…", test.but(pool=used_as(test.pool, ref, use)))
        if isinstance(trait, Aspect):
            offer("Roll it in place of a skill…", test.but(pool=with_substitute(who, test.pool, trait.name)))
            offer("Make a declaration…", Declare(who=who, aspect=trait.name))
        offer("Compel…", Compel(who=who, aspect=trait.name))
        if not seat.for_players:
            self._add_edits(menu, ref, trait)
        return menu

    def _add_edits(self, menu: QMenu, ref: Ref, trait: Aspect | Injury) -> None:
        def put(new: Trait | None) -> None:
            traits: tuple[Trait, ...] = getattr(self.sheet, ref.section)
            self._rewrite(**{ref.section: swapped(traits, trait.name, new)})

        menu.addSeparator()
        if isinstance(trait, Aspect) and not trait.temporary and not self.seat.play.numbers_known(self.who):
            add_tick(menu, "Known to the players", partial(put, trait.but(known=not trait.known)), trait.known)
        menu.addAction("Erase it", partial(put, None))
