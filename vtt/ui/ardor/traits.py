"""A list of traits to edit: a line for each, with its name, its rank and whatever its kind adds."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter

from vtt.rules.ardor.character.ranks import PERMANENT_FROM, RANKS
from vtt.rules.ardor.character.sheet import LONGEST_NAME, MOST_TRAITS, Aspect, Injury, Supply, Tool, Trait
from vtt.rules.ardor.content.catalog import book
from vtt.rules.ardor.rolls.aspects import USUAL_RANK
from vtt.ui import theme
from vtt.ui.forms.choices import ChoiceInput, MenuInput
from vtt.ui.forms.groups import Values
from vtt.ui.forms.inputs import FlagInput, LineInput
from vtt.ui.forms.lists import ListInput, ListRow
from vtt.ui.widgets import column, heading, row

HARMS = {"body": "Body", "mind": "Mind or standing"}
_WORDS: dict[type[Trait], tuple[str, str]] = {
    Tool: ("tool", "Longsword"),
    Aspect: ("aspect", "A phrase that can help or hinder"),
    Injury: ("injury", "Twisted knee"),
    Supply: ("supply", "Arrows"),
}
_FLAGS = {
    "temporary": ("Temporary", "A maneuver can remove it, and it ends with the conflict."),
    "free": ("Free", "Its next invoke costs no Ardor."),
    "permanent": ("Permanent", f"Healing turns it into an aspect. Only a d{PERMANENT_FROM} injury starts so."),
}


def rank_input(rank: int | None = None) -> ChoiceInput:
    made = ChoiceInput(letters=2).offer({each: f"d{each}" for each in RANKS}, rank)
    made.setFixedWidth(theme.px(68))
    return made


class TraitLine(ListRow):
    def __init__(self, kind: type[Trait], uses: Callable[[], Mapping[str, str]] | None) -> None:
        noun, example = _WORDS[kind]
        super().__init__(f"the {noun}")
        self.name = self.hold("name", f"Name of the {noun}", LineInput(example, LONGEST_NAME))
        self.rank = self.hold("rank", f"Rank of the {noun}", rank_input())
        if kind is Tool and uses is not None:
            made_for = MenuInput(uses, "For ", "any skill", 134)
            about = "The skills that it was made for. With any other, it costs 1 Ardor."
            self.hold("skills", "Made for", made_for, about).setFixedWidth(theme.px(170))
        if kind is Aspect and uses is not None:
            about = "The skills that it plainly helps. The autopilot invokes it for those; you can for any."
            self.hold("skills", "Helps", MenuInput(uses, "Helps ", "no set skill", 134), about).setFixedWidth(
                theme.px(170)
            )
        if kind is Supply and uses is not None:
            about = "The weapons that shoot it. Once it is spent, they can't."
            self.hold("tools", "Shot by", MenuInput(uses, "For ", "any Aim tool", 134), about).setFixedWidth(
                theme.px(170)
            )
        if kind is Injury:
            suggestions = QCompleter([each.name for each in book().injuries], self)
            suggestions.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            self.name.setCompleter(suggestions)
            self.hold("harm", "Injury to the", ChoiceInput(HARMS | {None: "Either"}, 5))
        for field, (text, about) in _FLAGS.items():
            if field in kind.model_fields:
                self.hold(field, text, FlagInput(text), about)
        # A phrase needs the whole line, so what else a character's aspect has goes under it.
        first = 2 if kind is Aspect and uses is not None else None
        inputs = list(self.inputs.values())
        line = row(*inputs[:first], self.remove)
        line.setStretch(0, 1)
        self.setLayout(column(line, row(*inputs[first:], None), spacing=3) if first else line)

    def _show(self, value: Values | None) -> None:
        super()._show(value)
        self.name.setCursorPosition(0)

    def value(self) -> Values:
        """The trait's fields. An injury that is renamed has been described."""
        values = super().value()
        renamed = "described" in values and self.name.value() != self._given["name"]
        return values | {"described": True, "attacker": None} if renamed else values


class TraitList(ListInput[TraitLine]):
    def __init__(self, title: str, kind: type[Trait], uses: Callable[[], Mapping[str, str]] | None = None) -> None:
        """`uses` gives what a tool, a supply or a character's aspect can be for."""
        blank = dict(kind(name="?", rank=6 if kind in (Tool, Supply) else USUAL_RANK), name="")
        blank |= {"harm": "body"} if kind is Injury else {}
        super().__init__(_WORDS[kind][0], partial(TraitLine, kind, uses), blank.copy, most=MOST_TRAITS, gap=4)
        self._kind = kind
        self._column.insertLayout(0, row(heading(title), None, self.add))

    def show_traits(self, traits: Sequence[Trait]) -> None:
        self.set_value(tuple(map(dict, traits)))

    def traits(self) -> tuple[Trait, ...]:
        """The traits that have a name: lines that were left blank don't count."""
        return tuple(self._kind(**values) for values in self.value() if values["name"])
