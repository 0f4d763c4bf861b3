"""A form with no OK button: each input reads the campaign, and changes it at once by a command."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFormLayout, QSizePolicy, QWidget

from vtt.ui import theme
from vtt.ui.forms.choices import ChoiceInput, Choices
from vtt.ui.forms.groups import AnyInput
from vtt.ui.forms.inputs import FlagInput, LineInput, NumberInput
from vtt.ui.widgets import Elided, button, column, heading, label, row
from vtt.words import numbered

Read = Callable[[], Any]
ReadEach = Callable[[], Iterable[Any]]
"""Gives the value that each of the selected things has."""
Write = Callable[[Any], object]
_VARIOUS = object()


class LiveForm(QWidget):
    """A narrow page of bound inputs. Its owner calls `refresh` when the campaign has changed."""

    def __init__(self) -> None:
        super().__init__()
        self.inputs: dict[str, QWidget] = {}
        """The inputs and buttons, by their accessible names."""
        self._readers: list[Read] = []
        self._rows = QFormLayout()
        self.setLayout(column(self._rows, None))
        self._rows.setContentsMargins(0, 0, theme.px(2), 0)
        self._rows.setSpacing(theme.px(6))
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def refresh(self) -> None:
        for read in self._readers:
            read()

    def mute(self) -> None:
        """Write nothing more, not even what was half typed when the form loses the focus."""
        for widget in self.inputs.values():
            widget.blockSignals(True)

    def bind(
        self, name: str, made: AnyInput, read: Read, write: Write, about: str = "", *, wide: bool = False
    ) -> AnyInput:
        """Add a row for any input. A `wide` one has no label."""
        name = numbered(name, set(self.inputs))
        self.inputs[name] = made.describe(name, about).on_change(write)
        # A list that is shown again is rebuilt, and would lose the focus.
        self._readers.append(lambda: (value := read()) == made.value() or made.set_value(value))
        if wide:
            self._rows.addRow(made)
        else:
            title = Elided(name, "muted")
            title.setFixedWidth(theme.px(112))
            title.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
            made.setSizePolicy(QSizePolicy.Policy.Ignored, made.sizePolicy().verticalPolicy())
            self._rows.addRow(title, made)
        return made

    def text(self, name: str, read: Read, write: Write, *, title: bool = False) -> LineInput:
        made = LineInput("Unnamed", when_finished=True)
        made.setProperty("role", "title" if title else "")
        return self.bind(name, made, read, write, wide=title)

    def number(self, name: str, low: int, high: int, read: Read, write: Write, about: str = "") -> NumberInput:
        return self.bind(name, NumberInput(low, high, keyboardTracking=False), lambda: round(read()), write, about)

    def choice(self, name: str, choices: Choices, read: ReadEach, write: Write, about: str = "") -> ChoiceInput:
        def shared() -> object:
            return found.pop() if len(found := set(read())) == 1 else _VARIOUS

        return self.bind(name, ChoiceInput(choices, unlisted="Various"), shared, write, about)

    def flag(self, name: str, read: ReadEach, write: Write, about: str = "") -> FlagInput:
        return self.bind(name, FlagInput(name), lambda: all(read()), write, about, wide=True)

    def only_if(self, widget: QWidget, test: Callable[[], bool]) -> None:
        self._readers.append(lambda: widget.setEnabled(test()))

    def heading(self, text: str) -> None:
        line = heading(text)
        line.setContentsMargins(0, theme.px(8), 0, 0)
        self._rows.addRow(line)

    def words(self, text: Callable[[], str], role: str = "muted") -> None:
        line = label(role=role, wrap=True)
        line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._rows.addRow(line)

        def read() -> None:
            line.setText(text())
            self._rows.setRowVisible(line, bool(line.text()))

        self._readers.append(read)

    def buttons(self, *entries: QAction | tuple[str, Callable[[], object]]) -> None:
        made = []
        for entry in entries:
            text, slot = (entry.text(), entry.trigger) if isinstance(entry, QAction) else entry
            key = entry.shortcut().toString() if isinstance(entry, QAction) else ""
            made.append(button(text, slot, about=key and f"{text} ({key})"))
            made[-1].setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self.inputs[text] = made[-1]
        self._rows.addRow(row(*made))
