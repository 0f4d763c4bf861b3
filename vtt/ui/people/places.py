"""Choosing who gets a place on a journey."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QWidget

from vtt.engine import Play
from vtt.engine.people.census import lore_in_words
from vtt.model import Person
from vtt.ui import theme
from vtt.ui.forms.inputs import FlagInput, Input, NumberInput
from vtt.ui.widgets import Elided, clear, column, frame, row, scrolling


class PlacesInput(Input[dict[str, int]], QWidget):
    """A tick for each named person, and a number for each crowd."""

    def __init__(self) -> None:
        super().__init__()
        self.inputs: dict[str, FlagInput | NumberInput] = {}
        self._offered: object = None
        self._rows = column(spacing=3)
        self.setLayout(column(scrolling(frame(column(self._rows, None)))))
        self.setMinimumHeight(theme.px(130))

    def offer(self, play: Play, people: Sequence[Person], usual: Mapping[str, int]) -> None:
        """What has been chosen stays, unless the offer is another."""
        if (people, usual) == self._offered:
            return
        self._offered, self.inputs = (people, usual), {}
        clear(self._rows)
        for person in people:
            made = NumberInput(0, person.count, suffix=f" of {person.count}") if person.count > 1 else FlagInput("")
            self.inputs[person.id] = made.describe(person.name)
            made.changed.connect(self.changed)
            facts = [person.name, *lore_in_words(play, person.lore), *["in danger"] * (not person.saved)]
            line = row(made, Elided("  ·  ".join(facts)))
            line.setStretch(1, 1)
            self._rows.addWidget(frame(line))
        self.set_value(dict(usual))

    def value(self) -> dict[str, int]:
        return {key: int(made.value()) for key, made in self.inputs.items()}

    def _show(self, value: dict[str, int] | None) -> None:
        for key, made in self.inputs.items():
            count = (value or {}).get(key, 0)
            if isinstance(made, FlagInput):
                made.set_value(bool(count))
            else:
                made.set_value(count)
