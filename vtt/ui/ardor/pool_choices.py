"""The pool builder's two lists: what the roll rests on, and what is invoked or endured."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from vtt.engine import Play
from vtt.rules.ardor.actions.base import PoolAction
from vtt.rules.ardor.character.sheet import ArdorSheet, Injury, Trait, key, sheet_of
from vtt.rules.ardor.combat.state import EVERYWHERE
from vtt.rules.ardor.content.catalog import GROUPS, rule, skills_of
from vtt.rules.ardor.rolls.aspects import Ref, find, holder_name, is_free, within_call
from vtt.rules.ardor.rolls.pool import USES, Choices, Use, use_of, used_as, with_skill, with_substitute, with_tool
from vtt.ui import theme
from vtt.ui.ardor.chips import DieChip, chip_flow
from vtt.ui.widgets import button, clear, column, heading, label, row, tip

_MOST_ROWS = 150
_USE_TIPS = {
    "invoke": "Add its die to the pool, for 1 Ardor unless the invoke is free.",
    "endure": "Take it as a penalty: lose your largest die that is no larger, and earn 1 Ardor.",
    "ignore": "It would be a penalty: pay 1 Ardor not to endure it.",
}


class Basis(QWidget):
    """The skill or the aspect that stands in for it, and the tool."""

    def __init__(self, change: Callable[[Choices], object]) -> None:
        super().__init__()
        self._change = change
        self._shown: object = None
        self.skills: dict[str, DieChip] = {}
        self.substitutes: dict[str, DieChip] = {}
        self.tools: dict[str, DieChip] = {}
        self._column = column()
        self.setLayout(self._column)

    def show_action(self, play: Play, pool_action: PoolAction) -> None:
        self.play, self.pool_action = play, pool_action
        sheet, pool = sheet_of(play, pool_action.who), pool_action.pool
        if (shown := (sheet, skills_of(play, sheet))) != self._shown:
            self._shown = shown
            self._build(sheet)
        marks = (self.skills, pool.skill), (self.substitutes, pool.substitute), (self.tools, pool.tool or "")
        for chips, chosen in marks:
            for name, chip in chips.items():
                chip.setCheckable(True)
                chip.setChecked(chosen is not None and key(name) == key(chosen))
        for tool in sheet.tools:
            chip, serves = self.tools[tool.name], tool.serves(pool.skill)
            chip.ink = "ink" if serves else "muted"
            chip.setToolTip(tip("Its die is free." if serves else "It was not made for this skill: 1 Ardor."))
            chip.update()

    def _build(self, sheet: ArdorSheet) -> None:
        clear(self._column)
        grid, self.skills = QGridLayout(), {}
        grid.setSpacing(theme.px(4))
        skills = skills_of(self.play, sheet)
        for place, group in enumerate(group for group in GROUPS if any(each.group == group for each in skills)):
            grid.addWidget(heading(group), 0, place)
            grid.setColumnStretch(place, 1)
            for line, skill in enumerate((each for each in skills if each.group == group), 1):
                ink = "ink" if skill.id in sheet.skills else "muted"
                chip = DieChip(skill.name, sheet.skill(skill.id), partial(self._skill, skill.id), ink=ink)
                self.skills[skill.id] = chip
                grid.addWidget(chip, line, place)
        self._column.addLayout(grid)
        self.tools = {each.name: DieChip(each.name, each.rank, partial(self._tool, each.name)) for each in sheet.tools}
        self.tools[""] = DieChip("No tool", None, partial(self._tool, None))
        self.substitutes = {
            each.name: DieChip(each.name, each.rank, partial(self._substitute, each.name), rule("substituting"))
            for each in sheet.aspects
        }
        for title, chips in (("Tool", self.tools), ("An aspect in place of the skill", self.substitutes)):
            if chips:
                self._column.addSpacing(theme.px(4))
                self._column.addWidget(heading(title))
                self._column.addWidget(chip_flow(chips.values()))
        self._column.addStretch(1)

    def _skill(self, skill: str) -> None:
        self._change(with_skill(self.play, self.pool_action.who, self.pool_action.pool, skill))

    def _tool(self, name: str | None) -> None:
        self._change(with_tool(self.pool_action.who, self.pool_action.pool, name))

    def _substitute(self, name: str) -> None:
        pool = self.pool_action.pool
        self._change(with_substitute(self.pool_action.who, pool, None if pool.substitute == name else name))


def _title(play: Play, ref: Ref) -> str:
    if ref.section == "scene" and ref.holder == EVERYWHERE:
        return "The whole scene"
    return holder_name(play, ref)[:40] + "'s tools" * (ref.section == "tools")


class Calls(QWidget):
    """Each aspect, injury and tool within call, with a button for each thing that can be done with it."""

    def __init__(self, change: Callable[[Choices], object]) -> None:
        super().__init__()
        self._change = change
        self._shown: object = None
        self.buttons: dict[tuple[Ref, Use], QPushButton] = {}
        self._chips: dict[Ref, DieChip] = {}
        self._column = column(spacing=3)
        self._column.setContentsMargins(0, 0, theme.px(4), 0)
        self.setLayout(self._column)

    def show_action(self, play: Play, pool_action: PoolAction, rolled: Choices) -> None:
        """`rolled` is the pool with whatever the rule adds to it."""
        self.pool_action = pool_action
        refs = sorted(
            within_call(play, pool_action.who, pool_action.other)[:_MOST_ROWS], key=lambda ref: ref.section == "tools"
        )
        found = ((ref, find(play, ref)) for ref in refs)
        traits = {ref: trait for ref, trait in found if trait}
        if (shown := list(traits.items())) != self._shown:
            self._shown = shown
            self._build(play, traits)
        in_pool = {
            ("tools", pool_action.who, key(rolled.tool or "")),
            ("aspects", pool_action.who, key(rolled.substitute or "")),
        }
        for ref, chip in self._chips.items():
            use = use_of(pool_action.pool, ref) or use_of(rolled, ref)
            chip.setChecked(use == "invoke")
            chip.setEnabled(ref.identity not in in_pool)
            self.buttons[ref, "invoke"].setEnabled(ref.identity not in in_pool)
            for each in USES:
                self.buttons[ref, each].setChecked(use == each)

    def _build(self, play: Play, traits: dict[Ref, Trait]) -> None:
        clear(self._column)
        self.buttons, self._chips = {}, {}
        for name, some in groupby(traits, partial(_title, play)):
            if self._chips:
                self._column.addSpacing(theme.px(5))
            self._column.addWidget(heading(name))
            for ref in some:
                self._add_row(ref, traits[ref])
        if not traits:
            self._column.addWidget(label("There is no aspect, injury or tool here to call on.", "muted", wrap=True))
        self._column.addStretch(1)

    def _add_row(self, ref: Ref, trait: Trait) -> None:
        note = "injury" if isinstance(trait, Injury) else "free" * is_free(trait)
        name = f"{trait.name} · {note}" if note else trait.name
        ink = "failure" if isinstance(trait, Injury) else "success" if is_free(trait) else "ink"
        chip = self._chips[ref] = DieChip(name, trait.rank, partial(self._toggle, ref, "invoke"), name, ink)
        chip.setCheckable(True)
        line = row(chip, spacing=3)
        line.setStretch(0, 1)
        for use in USES:
            made = button(use.capitalize(), partial(self._toggle, ref, use), "chip", about=_USE_TIPS[use])
            made.setCheckable(True)
            made.setAccessibleName(f"{use.capitalize()} {trait.name}")
            self.buttons[ref, use] = made
            line.addWidget(made)
        self._column.addLayout(line)

    def _toggle(self, ref: Ref, use: Use) -> None:
        pool = self.pool_action.pool
        self._change(used_as(pool, ref, None if use_of(pool, ref) == use else use))
