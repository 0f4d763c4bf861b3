"""The inputs that are made of other inputs, by key."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from PySide6.QtWidgets import QFormLayout, QGridLayout, QWidget

from vtt.ui import theme
from vtt.ui.forms.inputs import FlagInput, Input, NumberInput
from vtt.ui.widgets import column, label, tip

Values = dict[str, Any]
AnyInput = TypeVar("AnyInput", bound=Input[Any])


class InputGroup(Input[Values], QWidget):
    """Inputs by key, for a subclass to lay out. The group's value is a table of theirs."""

    def __init__(self) -> None:
        super().__init__()
        self.inputs: dict[str, Input[Any]] = {}

    def hold(self, key: str, name: str, made: AnyInput, about: str = "") -> AnyInput:
        self.inputs[key] = made.describe(name, about)
        made.changed.connect(self.changed)
        return made

    def value(self) -> Values:
        return {key: each.value() for key, each in self.inputs.items()}

    def _show(self, value: Values | None) -> None:
        for key, each in self.inputs.items():
            each.set_value((value or {}).get(key))

    def _side_by_side(self, inputs: Mapping[str, Input[Any]]) -> QGridLayout:
        grid, across = QGridLayout(), 5 if len(inputs) != 6 else 3
        grid.setSpacing(theme.px(5))
        for index, (key, made) in enumerate(inputs.items()):
            name = key.replace("_", " ").replace("-", " ").capitalize()
            if isinstance(made, NumberInput):
                made.setMinimumWidth(theme.px(60))
            grid.addLayout(
                column(label(name, "heading"), self.hold(key, name, made), spacing=1), *divmod(index, across)
            )
            grid.setColumnStretch(index % across, 1)
        return grid


class Form(InputGroup):
    """A labelled row for each input."""

    def __init__(self, margin: int = 0) -> None:
        super().__init__()
        self.rows = QFormLayout(self)
        self.rows.setContentsMargins(*[theme.px(margin)] * 4)
        self.rows.setSpacing(theme.px(8))
        self.rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._applying: Callable[[Values], Mapping[str, bool]] | None = None
        self.changed.connect(self._show_rows)

    def add(self, key: str, name: str, made: AnyInput, about: str = "") -> AnyInput:
        title = label("" if isinstance(made, FlagInput) else name, "muted")
        title.setToolTip(tip(about))
        self.rows.addRow(title, self.hold(key, name, made, about))
        return made

    def add_across(self, name: str, inputs: Mapping[str, Input[Any]]) -> None:
        """Put several of the form's own keys on one row."""
        self.rows.addRow(label(name, "muted"), self._side_by_side(inputs))

    def show_rows_by(self, applying: Callable[[Values], Mapping[str, bool]]) -> None:
        """Hide each row that `applying` marks False for the form's values, unless the row holds something."""
        self._applying = applying
        self._show_rows()

    def _show(self, value: Values | None) -> None:
        super()._show(value)
        self._show_rows()

    def _show_rows(self) -> None:
        for key, applies in self._applying(self.value()).items() if self._applying else ():
            self.rows.setRowVisible(self.inputs[key], applies or bool(self.inputs[key].value()))


class ScoresInput(InputGroup):
    """A table of numbers side by side, from which those that are `blank` are left out."""

    def __init__(self, inputs: Mapping[str, Input[Any]], blank: object = 0) -> None:
        super().__init__()
        self._blank = blank
        self.setLayout(column(self._side_by_side(inputs)))

    def value(self) -> Values:
        return {key: value for key, value in super().value().items() if value != self._blank}


class OptionalInput(Input[Any], QWidget):
    """An input that a tick switches on, starting at `usual`. The value is None while the tick is off."""

    def __init__(self, text: str, inner: Input[Any], usual: object) -> None:
        super().__init__()
        self.tick, self.inner, self._usual = FlagInput(text), inner, usual
        self.setLayout(column(self.tick, inner))
        self.tick.on_change(inner.setVisible)
        for part in (self.tick, inner):
            part.changed.connect(self.changed)
        self.set_value(None)

    def value(self) -> Any:
        return self.inner.value() if self.tick.value() else None

    def _show(self, value: object) -> None:
        self.tick.set_value(value is not None)
        self.inner.set_value(self._usual if value is None else value).setVisible(value is not None)
