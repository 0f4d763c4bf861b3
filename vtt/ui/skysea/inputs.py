"""Inputs that each hold one value of a record, as plain data, and forms made of them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QGridLayout,
    QHeaderView,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QSpinBox,
    QTreeWidget,
    QWidget,
)

from vtt.engine import Choice
from vtt.ui import theme
from vtt.ui.widgets import button, caption, clear, column, frame, label, row, tip
from vtt.ui.widgets.flow import Flow
from vtt.ui.widgets.popups import drop_down


def words(values: Iterable[str]) -> list[Choice]:
    """Picks for ids that read well enough: 'on-high' is 'On high'."""
    return [Choice(value, value.replace("-", " ").capitalize()) for value in values]


def table(name: str, headings: Sequence[str]) -> QTreeWidget:
    """Rows under headings, each column as wide as its text."""
    made = QTreeWidget()
    made.setAccessibleName(name)
    made.setRootIsDecorated(False)
    made.setUniformRowHeights(True)
    made.setHeaderLabels(headings)
    made.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    return made


class _Spin(QSpinBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a long form must not change the numbers that pass under the pointer."""
        event.ignore()


class _Combo(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMaxVisibleItems(16)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Input(QWidget):
    changed = Signal()

    def __init__(self, control: QWidget | None = None) -> None:
        super().__init__()
        if control is not None:
            self.setLayout(row(control))
            self.setFocusProxy(control)

    def value(self) -> Any:
        raise NotImplementedError

    def set_value(self, value: Any) -> None:
        raise NotImplementedError

    def describe(self, name: str, about: str = "") -> None:
        (self.focusProxy() or self).setAccessibleName(name)
        self.setToolTip(tip(about))

    def _announce(self) -> None:
        self.changed.emit()


class LineInput(Input):
    def __init__(self) -> None:
        self.edit = QLineEdit()
        super().__init__(self.edit)
        self.edit.textChanged.connect(self._announce)

    def value(self) -> Any:
        return self.edit.text().strip()

    def set_value(self, value: Any) -> None:
        self.edit.setText(value or "")


class Words(LineInput):
    """A list, typed with commas."""

    def value(self) -> Any:
        return tuple(filter(None, map(str.strip, self.edit.text().split(","))))

    def set_value(self, value: Any) -> None:
        self.edit.setText(", ".join(value or ()))


class Paragraph(Input):
    def __init__(self) -> None:
        self.edit = QPlainTextEdit(tabChangesFocus=True)
        super().__init__(self.edit)
        self.edit.setFixedHeight(theme.px(66))
        self.edit.textChanged.connect(self._announce)

    def value(self) -> Any:
        return self.edit.toPlainText().strip()

    def set_value(self, value: Any) -> None:
        self.edit.setPlainText(value or "")


class Number(Input):
    """With a `blank` word, one step below the lowest number stands for None."""

    def __init__(self, low: int = 0, high: int = 99, blank: str = "") -> None:
        self.spin = _Spin(minimum=low - bool(blank), maximum=high)
        self.spin.setSpecialValueText(blank)
        super().__init__(self.spin)
        self.spin.setMinimumWidth(theme.px(60))
        self.spin.valueChanged.connect(self._announce)

    def value(self) -> Any:
        return None if self.spin.specialValueText() and self.spin.value() == self.spin.minimum() else self.spin.value()

    def set_value(self, value: Any) -> None:
        self.spin.setValue(value if value is not None else self.spin.minimum() if self.spin.specialValueText() else 0)


class Flag(Input):
    def __init__(self, text: str) -> None:
        self.box = QCheckBox(text)
        super().__init__(self.box)
        self.box.toggled.connect(self._announce)

    def value(self) -> Any:
        return self.box.isChecked()

    def set_value(self, value: Any) -> None:
        self.box.setChecked(bool(value))


class ChoiceInput(Input):
    def __init__(self, picks: Sequence[Choice]) -> None:
        self.combo = _Combo()
        super().__init__(self.combo)
        self.picks: list[Choice] = []
        self.offer(picks)
        self.combo.currentIndexChanged.connect(self._announce)

    def offer(self, picks: Sequence[Choice]) -> None:
        self.picks = list(picks)
        self.combo.clear()
        for index, pick in enumerate(picks):
            self.combo.addItem(pick.label[:100])
            self.combo.setItemData(index, tip(pick.tip), Qt.ItemDataRole.ToolTipRole)

    def value(self) -> Any:
        return self.picks[self.combo.currentIndex()].value if self.combo.currentIndex() >= 0 else None

    def set_value(self, value: Any) -> None:
        """A value that is not on offer is added, so that saving a form never loses it."""
        values = [pick.value for pick in self.picks]
        if value is not None and value not in values:
            self.picks.append(Choice(value, str(value)))
            self.combo.addItem(str(value))
        self.combo.setCurrentIndex(0 if value is None else [*values, value].index(value))


class Amount(Input):
    """A number that is typed, or one of some words."""

    def __init__(self, names: Sequence[str]) -> None:
        self.combo = _Combo()
        super().__init__(self.combo)
        self.combo.setEditable(True)
        self.combo.setMinimumContentsLength(1)
        self.combo.view().setMinimumWidth(theme.px(110))
        self.combo.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.combo.addItems([*map(str, (0, 1, 2, 3, -1, -2, -3)), *names])
        self.combo.currentTextChanged.connect(self._announce)

    def value(self) -> Any:
        text = self.combo.currentText().strip().lower().replace("−", "-") or "0"
        return int(text) if re.fullmatch(r"[-+]?\d{1,9}", text) else text

    def set_value(self, value: Any) -> None:
        self.combo.setCurrentText(str(value or 0))


class Several(Input):
    """A list as chips: a click takes one away, and a menu adds more."""

    def __init__(self, picks: Sequence[Choice], *, repeats: bool = False) -> None:
        super().__init__()
        self.picks, self.repeats = picks, repeats
        self._values: list[object] = []
        self._flow = Flow()
        self.setLayout(self._flow)
        self.menu = QMenu(self, toolTipsVisible=True)
        self.menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        self.menu.aboutToShow.connect(self._fill_menu)
        self._show()

    def value(self) -> Any:
        return tuple(self._values)

    def set_value(self, value: Any) -> None:
        self._values = list(value or ())
        self._show()
        self._announce()

    def _show(self) -> None:
        clear(self._flow)
        known = {pick.value: pick for pick in self.picks}
        for index, value in enumerate(self._values):
            pick = known.get(value, Choice(value, str(value)))
            chip = button(f"{pick.label[:40]}  ×", partial(self._take, index), "chip", about=pick.tip)
            chip.setAccessibleName(f"Remove {pick.label}")
            self._flow.addWidget(chip)
        self.add = button("+ Add", self._open_menu, "chip")
        self._flow.addWidget(self.add)

    def _open_menu(self) -> None:
        drop_down(self.menu, self.add)

    def _fill_menu(self) -> None:
        self.menu.clear()
        for pick in self.picks:
            entry = self.menu.addAction(caption(pick.label), partial(self._put, pick.value))
            entry.setToolTip(tip(pick.tip))
            entry.setEnabled(self.repeats or pick.value not in self._values)

    def _put(self, value: object) -> None:
        self.set_value([*self._values, value])

    def _take(self, index: int) -> None:
        self.set_value(self._values[:index] + self._values[index + 1 :])


class Group(Input):
    """Inputs by key; its value is a table."""

    def __init__(self) -> None:
        super().__init__()
        self.inputs: dict[str, Input] = {}

    def hold(self, key: str, name: str, made: Input, about: str = "") -> Input:
        self.inputs[key] = made
        made.describe(name, about)
        made.changed.connect(self._announce)
        return made

    def value(self) -> Any:
        return {key: each.value() for key, each in self.inputs.items()}

    def set_value(self, value: Any) -> None:
        for key, each in self.inputs.items():
            each.set_value((value or {}).get(key))


class Form(Group):
    """A labelled row for each input."""

    def __init__(self, margin: int = 0) -> None:
        super().__init__()
        self.rows = QFormLayout(self)
        self.rows.setContentsMargins(*[theme.px(margin)] * 4)
        self.rows.setSpacing(theme.px(8))
        self.rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def add(self, key: str, name: str, made: Input, about: str = "") -> None:
        self.hold(key, name, made, about)
        heading = label("" if isinstance(made, Flag) else name, "muted")
        heading.setToolTip(tip(about))
        self.rows.addRow(heading, made)

    def add_across(self, name: str, inputs: Mapping[str, Input]) -> None:
        """Several of the form's own keys on one row."""
        self.rows.addRow(label(name, "muted"), _grid(self, inputs))


def _grid(group: Group, inputs: Mapping[str, Input]) -> QGridLayout:
    grid, across = QGridLayout(), 5 if len(inputs) != 6 else 3
    grid.setSpacing(theme.px(5))
    for index, (key, made) in enumerate(inputs.items()):
        name = key.replace("_", " ").replace("-", " ").capitalize()
        cell = column(label(name, "heading"), group.hold(key, name, made), spacing=1)
        grid.addLayout(cell, *divmod(index, across))
        grid.setColumnStretch(index % across, 1)
    return grid


class Scores(Group):
    """A table of numbers side by side, from which those that are `blank` are left out."""

    def __init__(self, inputs: Mapping[str, Input], blank: object = 0) -> None:
        super().__init__()
        self._blank = blank
        self.setLayout(column(_grid(self, inputs)))

    def value(self) -> Any:
        return {key: value for key, value in super().value().items() if value != self._blank}


class Perhaps(Input):
    """An input that a tick switches on; its value is None while it is off."""

    def __init__(self, text: str, inner: Input, usual: object) -> None:
        super().__init__()
        self.box, self.inner, self._usual = QCheckBox(text), inner, usual
        self.setLayout(column(self.box, inner))
        inner.hide()
        self.box.toggled.connect(inner.setVisible)
        self.box.toggled.connect(self._announce)
        inner.changed.connect(self._announce)

    def value(self) -> Any:
        return self.inner.value() if self.box.isChecked() else None

    def set_value(self, value: Any) -> None:
        self.inner.set_value(self._usual if value is None else value)
        self.box.setChecked(value is not None)


class Repeated(Input):
    """A list of forms, each on a card."""

    def __init__(self, noun: str, make: Callable[[], Input]) -> None:
        super().__init__()
        self._make, self._noun = make, noun
        self.forms: list[Input] = []
        self._cards = column()
        self.add = button(f"+ Add {noun}", self._add, "chip")
        self.setLayout(column(self._cards, row(self.add, None)))

    def value(self) -> Any:
        return tuple(form.value() for form in self.forms)

    def set_value(self, value: Any) -> None:
        clear(self._cards)
        self.forms = []
        for index, each in enumerate(value or ()):
            form = self._make()
            form.set_value(each)
            form.changed.connect(self._announce)
            self.forms.append(form)
            remove = button("Remove", partial(self._take, index), "chip", about=f"Remove {self._noun}")
            self._cards.addWidget(frame(column(form, row(None, remove), margin=8), "card"))
        self._announce()

    def _add(self) -> None:
        self.set_value([*self.value(), {}])

    def _take(self, index: int) -> None:
        self.set_value(self.value()[:index] + self.value()[index + 1 :])
