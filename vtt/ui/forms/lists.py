"""The inputs that hold any number of records, with a row or a card for each."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtWidgets import QWidget

from vtt.ui.forms.groups import InputGroup, Values
from vtt.ui.forms.inputs import Input, LineInput
from vtt.ui.widgets import button, clear, column, discard, frame, row


class ListRow(InputGroup):
    """The inputs for one record of a list, for a subclass to lay out with `remove`. Keys with no input are kept."""

    def __init__(self, noun: str) -> None:
        super().__init__()
        self._given: Values = {}
        self.remove = button("", role="flat", icon="close", about=f"Remove {noun}")

    def value(self) -> Values:
        return self._given | super().value()

    def _show(self, value: Values | None) -> None:
        self._given = value or {}
        super()._show(value)


Row = TypeVar("Row", bound=ListRow)


class ListInput(Input[tuple[Values, ...]], QWidget, Generic[Row]):
    """A row for each record. Its owner places `add`, the button that appends `blank()`."""

    def __init__(
        self, noun: str, make: Callable[[], Row], blank: Callable[[], Values] = dict, *, most: int = 1000, gap: int = 6
    ) -> None:
        super().__init__()
        self._make, self._blank, self._most = make, blank, most
        self.rows: list[Row] = []
        self.add = button(f"+ Add {noun}", self.add_blank, "chip")
        self._rows = column(spacing=gap)
        self._column = column(self._rows, spacing=gap)
        self.setLayout(self._column)

    def value(self) -> tuple[Values, ...]:
        return tuple(each.value() for each in self.rows)

    def _show(self, value: tuple[Values, ...] | None) -> None:
        clear(self._rows)
        self.rows = []
        for each in value or ():
            self._append(each)
        self._recount()

    def _append(self, values: Values) -> Row:
        made = self._make().set_value(values)
        made.changed.connect(self.changed)
        made.remove.clicked.connect(partial(self._remove, made))
        self.rows.append(made)
        self._rows.addWidget(made)
        return made

    def add_blank(self) -> None:
        made = self._append(self._blank())
        made.show()
        self._recount()
        if isinstance(first := next(iter(made.inputs.values()), None), LineInput):
            first.setFocus()
            first.selectAll()

    def _remove(self, gone: Row) -> None:
        self.rows.remove(gone)
        discard(gone)
        self._recount()

    def _recount(self) -> None:
        self.add.setEnabled(len(self.rows) < self._most)
        self.changed.emit()


class FormCard(ListRow):
    def __init__(self, noun: str, form: InputGroup) -> None:
        super().__init__(noun)
        self.inputs = form.inputs
        form.changed.connect(self.changed)
        self.remove = button("Remove", role="chip", about=f"Remove {noun}")
        self.setLayout(column(frame(column(form, row(None, self.remove), margin=8), "card")))


class CardsInput(ListInput[FormCard]):
    """A list of forms, each on a card, with `add` under them."""

    def __init__(self, noun: str, make: Callable[[], InputGroup], blank: Callable[[], Values] = dict) -> None:
        super().__init__(noun, lambda: FormCard(noun, make()), blank)
        self._column.addLayout(row(self.add, None))
