"""A list of traits to edit: a line for each, with its name, its rank and whatever its kind adds."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QCompleter, QLineEdit, QMenu, QPushButton, QWidget

from vtt.rules.ardor.character.ranks import PERMANENT_FROM
from vtt.rules.ardor.character.sheet import LONGEST_NAME, MOST_TRAITS, Aspect, Injury, Tool, Trait
from vtt.rules.ardor.content.catalog import Skill, book
from vtt.rules.ardor.rolls.aspects import USUAL_RANK
from vtt.ui import theme
from vtt.ui.ardor.choosers import ChoiceBox, rank_choice
from vtt.ui.widgets import button, called, caption, clear, column, discard, heading, row, tick_box, tip
from vtt.ui.widgets.popups import add_tick

HARMS = (("body", "Body"), ("mind", "Mind or standing"))
_WORDS: dict[type[Trait], tuple[str, str]] = {
    Tool: ("tool", "Longsword"),
    Aspect: ("aspect", "A phrase that can help or hinder"),
    Injury: ("injury", "Twisted knee"),
    Trait: ("supply", "Arrows"),
}
_FLAGS = {
    "temporary": ("Temporary", "A maneuver can remove it, and it ends with the conflict."),
    "free": ("Free", "Its next invoke costs no Ardor."),
    "permanent": ("Permanent", f"Healing turns it into an aspect. Only a d{PERMANENT_FROM} injury starts so."),
}


class TraitLine(QWidget):
    changed = Signal()

    def __init__(self, trait: Trait, skills: Callable[[], Sequence[Skill]], remove: Callable[["TraitLine"], object]):
        super().__init__()
        self._trait, self._skills = trait, skills
        noun, example = _WORDS[type(trait)]
        self.name = QLineEdit(trait.name, maxLength=LONGEST_NAME, placeholderText=example)
        self.name.setAccessibleName(f"Name of the {noun}")
        self.name.setCursorPosition(0)
        self.name.textChanged.connect(self._rename)
        self.rank = rank_choice(f"Rank of the {noun}", trait.rank, partial(self._set, "rank"))
        self.flags: dict[str, QCheckBox] = {}
        line = row(self.name, self.rank)
        line.setStretch(0, 1)
        if isinstance(trait, Tool):
            self.made_for = called("Made for", QPushButton(autoDefault=False))
            self.made_for.setToolTip(tip("The skills that it was made for. With any other, it costs 1 Ardor."))
            self.made_for.setFixedWidth(theme.px(170))
            menu = QMenu(self.made_for)
            menu.aboutToShow.connect(partial(self._list_skills, menu))
            self.made_for.setMenu(menu)
            line.addWidget(self.made_for)
            self._show_skills()
        if isinstance(trait, Injury):
            suggestions = QCompleter([each.name for each in book().injuries], self)
            suggestions.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            self.name.setCompleter(suggestions)
            harm = ChoiceBox("Injury to the", partial(self._set, "harm"), 5)
            line.addWidget(harm.offer((*HARMS, (None, "Either")), trait.harm))
        for field, (text, about) in _FLAGS.items():
            if hasattr(trait, field):
                self.flags[field] = tick_box(text, about, getattr(trait, field))
                self.flags[field].toggled.connect(partial(self._set, field))
                line.addWidget(self.flags[field])
        self.remove = button("", partial(remove, self), "flat", icon="close", about=f"Remove the {noun}")
        line.addWidget(self.remove)
        self.setLayout(line)

    def trait(self) -> Trait | None:
        """None while it has no name."""
        if not self.name.text().replace("\0", "").strip():
            return None
        return self._trait.checked(name=self.name.text())

    def _set(self, field: str, value: object) -> None:
        self._trait = self._trait.but(**{field: value})
        self.changed.emit()

    def _rename(self) -> None:
        if isinstance(self._trait, Injury):
            self._trait = self._trait.but(described=True, attacker=None)
        self.changed.emit()

    def _made_for(self) -> tuple[str, ...]:
        return self._trait.skills if isinstance(self._trait, Tool) else ()

    def _list_skills(self, menu: QMenu) -> None:
        menu.clear()
        for skill in self._skills():
            add_tick(menu, skill.name, partial(self._toggle_skill, skill.id), skill.id in self._made_for())

    def _toggle_skill(self, skill: str) -> None:
        now = self._made_for()
        self._set("skills", tuple(each for each in now if each != skill) if skill in now else (*now, skill))
        self._show_skills()

    def _show_skills(self) -> None:
        names = ", ".join(skill.name for skill in self._skills() if skill.id in self._made_for())
        text = f"For {names or 'any skill'}"
        self.made_for.setText(caption(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, theme.px(134))))


class TraitList(QWidget):
    changed = Signal()

    def __init__(self, title: str, kind: type[Trait], skills: Callable[[], Sequence[Skill]] = tuple) -> None:
        super().__init__()
        self._kind, self._skills = kind, skills
        self.lines: list[TraitLine] = []
        self._lines = column(spacing=4)
        self.add = button(f"+ Add {_WORDS[kind][0]}", self._add_blank, "chip")
        self.setLayout(column(row(heading(title), None, self.add), self._lines, spacing=4))

    def show_traits(self, traits: Sequence[Trait]) -> None:
        clear(self._lines)
        self.lines = []
        for trait in traits:
            self._append(trait)

    def traits(self) -> tuple[Trait, ...]:
        """Lines that were left blank don't count."""
        return tuple(trait for line in self.lines if (trait := line.trait()))

    def _append(self, trait: Trait) -> TraitLine:
        line = TraitLine(trait, self._skills, self._remove)
        line.changed.connect(self.changed)
        self.lines.append(line)
        self._lines.addWidget(line)
        self.add.setEnabled(len(self.lines) < MOST_TRAITS)
        return line

    def _add_blank(self) -> None:
        blank = self._kind(name="?", rank=6 if self._kind in (Tool, Trait) else USUAL_RANK).but(name="")
        line = self._append(blank.but(harm="body") if isinstance(blank, Injury) else blank)
        line.show()
        line.name.setFocus()

    def _remove(self, line: TraitLine) -> None:
        self.lines.remove(line)
        discard(line)
        self.add.setEnabled(True)
        self.changed.emit()
