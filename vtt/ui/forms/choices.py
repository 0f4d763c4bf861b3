"""The inputs that choose one value, or several, from those on offer."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Self

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QFontMetrics, QWheelEvent
from PySide6.QtWidgets import QButtonGroup, QComboBox, QFrame, QGridLayout, QMenu, QPushButton, QWidget

from vtt.engine import Choice
from vtt.ui import theme
from vtt.ui.forms.inputs import FlagInput, Input
from vtt.ui.widgets import button, caption, clear, row, tip
from vtt.ui.widgets.flow import Flow
from vtt.ui.widgets.popups import add_tick, drop_down
from vtt.words import one_line

Choices = Iterable[Choice] | Mapping[Any, str]
"""Choices in full, or just the label of each value."""


def id_choices(ids: Iterable[str]) -> list[Choice]:
    """Choices for ids that read well enough: 'on-high' is 'On high'."""
    return [Choice(each, each.replace("-", " ").capitalize()) for each in ids]


def _listed(choices: Choices) -> list[Choice]:
    return [Choice(*pair) for pair in choices.items()] if isinstance(choices, Mapping) else list(choices)


def _text(choice: Choice) -> str:
    return f"{choice.label} ({choice.barred})" if choice.barred else choice.label


class _DropDown(QComboBox):
    def __init__(self, letters: int) -> None:
        super().__init__(maxVisibleItems=18)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        if letters:
            self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            self.setMinimumContentsLength(letters)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + theme.px(24), theme.px(520)))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a long form must not change the choices that pass under the pointer."""
        event.ignore()


class ChoiceInput(_DropDown, Input[Any]):
    """One value from a drop-down list, which is `letters` wide, or with 0 as wide as its longest line.

    A value that is not on offer is added, so that saving never loses it; or else `unlisted` is shown in its place.
    """

    def __init__(self, choices: Choices = (), letters: int = 6, *, unlisted: str | None = None) -> None:
        super().__init__(letters)
        self._unlisted = unlisted
        self.setPlaceholderText(unlisted or "")
        self.offer(choices)
        self.currentIndexChanged.connect(self.changed)

    def offer(self, choices: Choices, current: object = None) -> Self:
        """Replace the choices, and show `current` if it is among them, or else the first."""
        self.choices: list[Choice] = []
        with QSignalBlocker(self):
            self.clear()
            for choice in _listed(choices):
                self._append(choice)
            self.setCurrentIndex(max(0, self._index(current)))
        return self

    def _append(self, choice: Choice) -> None:
        self.choices.append(choice)
        self.addItem(one_line(_text(choice), 200))
        self.setItemData(self.count() - 1, tip(choice.tip), Qt.ItemDataRole.ToolTipRole)

    def _index(self, value: object) -> int:
        return next((index for index, choice in enumerate(self.choices) if choice.value == value), -1)

    def value(self) -> Any:
        return self.choices[self.currentIndex()].value if self.currentIndex() >= 0 else None

    def _show(self, value: object) -> None:
        if self._unlisted is None and value is not None and self._index(value) < 0:
            self._append(Choice(value, str(value)))
        self.setCurrentIndex(max(self._index(value), 0 if self._unlisted is None else -1))


class AmountInput(_DropDown, Input[int | str]):
    """A number that is typed, or one of some words."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(1)
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.addItems([*map(str, (0, 1, 2, 3, -1, -2, -3)), *names])
        self.currentTextChanged.connect(self.changed)

    def value(self) -> int | str:
        text = self.currentText().strip().lower().replace("−", "-") or "0"
        return int(text) if re.fullmatch(r"[-+]?\d{1,9}", text) else text

    def _show(self, value: int | str | None) -> None:
        self.setCurrentText(str(value or 0))


class SegmentsInput(QFrame, Input[Any]):
    """One value from a row of buttons, of which one is down."""

    def __init__(self, labels: Mapping[Any, str]) -> None:
        super().__init__()
        self.setProperty("role", "segments")
        self.buttons = {value: button(text, self.changed.emit, "segment") for value, text in labels.items()}
        group = QButtonGroup(self)
        for each in self.buttons.values():
            each.setCheckable(True)
            # Room for the bold type of the one that is down.
            width = QFontMetrics(theme.font(13, bold=True)).horizontalAdvance(each.text()) + theme.px(8)
            each.setStyleSheet(f"min-width: {width}px")
            group.addButton(each)
        self.setLayout(row(*self.buttons.values(), spacing=0))

    def value(self) -> Any:
        return next((value for value, each in self.buttons.items() if each.isChecked()), None)

    def _show(self, value: object) -> None:
        for key, each in self.buttons.items():
            each.setChecked(key == value)


class _SeveralInput(Input[tuple[Any, ...]]):
    """Several values, in the order that they were chosen."""

    _values: tuple[Any, ...] = ()

    def value(self) -> tuple[Any, ...]:
        return self._values

    def _show(self, value: tuple[Any, ...] | None) -> None:
        self._values = tuple(value or ())
        self._draw()

    def _draw(self) -> None:
        raise NotImplementedError

    def _edit(self, values: tuple[Any, ...]) -> None:
        self.set_value(values).changed.emit()

    def _toggle(self, value: object) -> None:
        others = tuple(each for each in self._values if each != value)
        self._edit(others if value in self._values else (*others, value))


class TicksInput(_SeveralInput, QWidget):
    """Several values, with a tick box for each choice."""

    def __init__(self, choices: Sequence[Choice]) -> None:
        super().__init__()
        self._boxes = [(choice.value, FlagInput(_text(choice), choice.tip)) for choice in choices]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, theme.px(2), 0, theme.px(2))
        longest = max((len(each.label + each.barred) for each in choices), default=0)
        columns = 1 if len(choices) < 4 or longest >= 26 else 3 if len(choices) > 8 and longest < 20 else 2
        for index, (value, box) in enumerate(self._boxes):
            box.changed.connect(partial(self._toggle, value))
            grid.addWidget(box, *divmod(index, columns))

    def _draw(self) -> None:
        for value, box in self._boxes:
            box.set_value(value in self._values)


class MenuInput(QPushButton, _SeveralInput):
    """Several values, ticked in a button's menu. The button names them after `prefix`, in `room` pixels."""

    def __init__(self, labels: Callable[[], Mapping[Any, str]], prefix: str, nothing: str, room: int) -> None:
        super().__init__(autoDefault=False)
        self._labels, self._prefix, self._nothing, self._room = labels, prefix, nothing, room
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill_menu)
        self.setMenu(self._menu)
        self._draw()

    def _fill_menu(self) -> None:
        self._menu.clear()
        for value, text in self._labels().items():
            add_tick(self._menu, text, partial(self._toggle, value), value in self._values)

    def _draw(self) -> None:
        names = [text for value, text in self._labels().items() if value in self._values]
        text = self._prefix + (", ".join(names) or self._nothing)
        self.setText(caption(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, theme.px(self._room))))


class ChipsInput(_SeveralInput, QWidget):
    """Several values as chips: a click takes one away, and a menu adds more."""

    def __init__(self, choices: Choices, *, repeats: bool = False) -> None:
        super().__init__()
        self._choices, self._repeats = {choice.value: choice for choice in _listed(choices)}, repeats
        self._flow = Flow()
        self.setLayout(self._flow)
        self.menu = QMenu(self, toolTipsVisible=True)
        self.menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        self.menu.aboutToShow.connect(self._fill_menu)
        self._draw()

    def _draw(self) -> None:
        clear(self._flow)
        for index, value in enumerate(self._values):
            choice = self._choices.get(value, Choice(value, str(value)))
            others = self._values[:index] + self._values[index + 1 :]
            chip = button(f"{choice.label[:40]}  ×", partial(self._edit, others), "chip", about=choice.tip)
            chip.setAccessibleName(f"Remove {choice.label}")
            self._flow.addWidget(chip)
        self.add: QPushButton = button("+ Add", lambda: drop_down(self.menu, self.add), "chip")
        self._flow.addWidget(self.add)

    def _fill_menu(self) -> None:
        self.menu.clear()
        for value, choice in self._choices.items():
            entry = self.menu.addAction(caption(choice.label), partial(self._edit, (*self._values, value)))
            entry.setToolTip(tip(choice.tip))
            entry.setEnabled(self._repeats or value not in self._values)
