"""The one editor of effects. Each kind of effect says which fields it has."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from vtt.campaign.effect_list import effect_kinds, filled_in
from vtt.engine import Choice, Field, Play
from vtt.engine.effects import Effect
from vtt.model.clock import MOST_EFFECTS
from vtt.ui import theme
from vtt.ui.forms.action_form import input_for
from vtt.ui.forms.choices import ChoiceInput, MenuInput
from vtt.ui.forms.inputs import Input, LineInput
from vtt.ui.widgets import button, clear, column, discard, frame, label, row
from vtt.ui.widgets.flow import Flow
from vtt.ui.widgets.popups import drop_down

Likely = Callable[[], Mapping[str, object]]
"""Values for the fields of a new effect, such as the `span` that a trigger watches."""


def _input(field: Field) -> Input[Any]:
    """As in an action's form, but narrow enough for several to share a line."""
    match field.kind:
        case "text":
            return LineInput(longest=200)
        case "one":
            return ChoiceInput(
                field.choices, 0 if all(len(each.label) < 26 for each in field.choices) else 18, unlisted="Choose…"
            )
        case "several":
            menu = MenuInput(lambda: {each.value: each.label for each in field.choices}, "", "Choose…", 170)
            # A plain button has a card's own colour.
            menu.setStyleSheet(f"QPushButton {{ border: 1px solid {theme.colour('line').name()}; }}")
            return menu
        case _:
            return input_for(field)


class EffectCard(Input[Effect], QWidget):
    """One effect's fields, and under them the effects of each of its outcomes."""

    def __init__(self, play: Play, effect: Effect, likely: Likely, *, nested: bool, cause: str) -> None:
        super().__init__()
        self._play, self._effect, self._cause = play, effect, cause
        self.inputs: dict[str, Input[Any]] = {}
        self.outcomes: dict[str, EffectsInput] = {}
        self.remove = button("", role="flat", icon="close", about=f"Remove “{effect.title}”")
        self._fields = Flow(8)
        title = label(effect.title, "strong")
        body = column(row(title, None, self.remove), self._fields, margin=8, spacing=4)
        for name, text in effect.outcomes.items():
            inner = self.outcomes[name] = EffectsInput(play, lambda: {**likely(), "whom": "cause"}, nested=True)
            inner.set_value(getattr(effect, name)).on_change(partial(self._edit, name))
            inner.add.setAccessibleName(f"Add an effect on a {text.lower()}")
            heading = label(text, "muted")
            heading.setFixedSize(theme.px(56), theme.px(26))
            line = row(column(heading, None), inner)
            line.setStretch(1, 1)
            body.addLayout(line)
        self.setLayout(column(frame(body, "notice" if nested else "card")))
        self._lay_out()

    def value(self) -> Effect:
        return self._effect

    def _lay_out(self) -> None:
        focused = next((name for name, each in self.inputs.items() if each.hasFocus()), None)
        clear(self._fields)
        self.inputs = {}
        for field in self._effect.fields(self._play):
            if self._cause and field.name == "whom":
                field = replace(field, choices=(Choice("cause", self._cause), *field.choices[1:]))
            made = self.inputs[field.name] = _input(field).describe(field.label)
            made.set_value(getattr(self._effect, field.name)).on_change(partial(self._edit, field.name))
            pair = frame(row(made) if field.kind == "flag" else row(label(field.label, "muted"), made))
            pair.setMinimumHeight(theme.px(30))
            self._fields.addWidget(pair)
            if field.name == focused:
                made.setFocus()

    def _edit(self, name: str, value: object) -> None:
        self._effect = self._effect.but(**{name: value})
        if [field.name for field in self._effect.fields(self._play)] != list(self.inputs):
            self._effect = filled_in(self._play, self._effect)
            self._lay_out()
        self.changed.emit()


class EffectsInput(Input[tuple[Effect, ...]], QWidget):
    """A card for each effect, and a menu that adds one. Among `nested` effects, none has outcomes of its own."""

    def __init__(self, play: Play, likely: Likely = dict, *, nested: bool = False, cause: str = "") -> None:
        """`cause` names whoever sets the effects off, where that is known."""
        super().__init__()
        self._play, self._likely, self._nested = play, likely, nested
        self._cause = cause or "The one who rolled" * nested
        self.cards: list[EffectCard] = []
        self.menu = QMenu(self)
        for kind in effect_kinds(play):
            if not (nested and kind.outcomes):
                self.menu.addAction(kind.title, partial(self._add_new, kind))
        self.add = button("+ Add an effect", lambda: drop_down(self.menu, self.add), "chip")
        self._cards = column()
        self.setLayout(column(self._cards, row(self.add, None)))

    def value(self) -> tuple[Effect, ...]:
        return tuple(card.value() for card in self.cards)

    def _show(self, value: tuple[Effect, ...] | None) -> None:
        clear(self._cards)
        self.cards = []
        for effect in value or ():
            self._append(effect)
        self._recount()

    def _append(self, effect: Effect) -> EffectCard:
        card = EffectCard(self._play, effect, self._likely, nested=self._nested, cause=self._cause)
        card.changed.connect(self.changed)
        card.remove.clicked.connect(partial(self._remove, card))
        self.cards.append(card)
        self._cards.addWidget(card)
        return card

    def _add_new(self, kind: type[Effect]) -> None:
        card = self._append(filled_in(self._play, kind(), **self._likely()))
        self._recount()
        if text := next((each for each in card.inputs.values() if isinstance(each, LineInput)), None):
            text.setFocus()

    def _remove(self, card: EffectCard) -> None:
        self.cards.remove(card)
        discard(card)
        self._recount()

    def _recount(self) -> None:
        self.add.setEnabled(len(self.cards) < MOST_EFFECTS)
        self.changed.emit()
