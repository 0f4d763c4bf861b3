"""What all inputs share, and the inputs for text, numbers and ticks."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from vtt.ui import drafts, theme
from vtt.ui.widgets import caption, tip

T = TypeVar("T")
if TYPE_CHECKING:
    _Widget = QWidget
else:
    # A class can have only one Qt base, and each input brings its own.
    _Widget = type("_Widget", (), {})


class Input(_Widget, Generic[T]):
    """A widget that holds one value, as plain data. `changed` tells of the user's edits, and never of `set_value`."""

    changed = Signal()

    def value(self) -> T:
        raise NotImplementedError

    def _show(self, value: T | None) -> None:
        raise NotImplementedError

    def set_value(self, value: T | None) -> Self:
        """Show a value; None empties the input."""
        with QSignalBlocker(self):
            self._show(value)
        return self

    def on_change(self, slot: Callable[[T], object]) -> Self:
        self.changed.connect(lambda: slot(self.value()))
        return self

    def describe(self, name: str, about: str = "") -> Self:
        """Give the input its accessible name and its tooltip."""
        self.setAccessibleName(name)
        self.setToolTip(tip(about))
        return self


class LineInput(QLineEdit, Input[str]):
    """One line of text. With `when_finished`, a change is told at Enter or on leaving, and not at each key."""

    def __init__(self, placeholder: str = "", longest: int = 32767, *, when_finished: bool = False) -> None:
        super().__init__(placeholderText=placeholder, maxLength=longest)
        self._when_finished = when_finished
        if when_finished:
            self.editingFinished.connect(self._finish)
            drafts.until_finished(self)
        else:
            self.textChanged.connect(self.changed)

    def value(self) -> str:
        return self.text().replace("\0", "").strip()

    def _show(self, value: str | None) -> None:
        if (value or "").strip() != self.value() and not (self._when_finished and self.isModified()):
            self.setText(value or "")
            if self._when_finished:
                self.setCursorPosition(0)

    def _finish(self) -> None:
        if self.isModified():
            self.setModified(False)
            self.changed.emit()


class WordsInput(QLineEdit, Input[tuple[str, ...]]):
    """A list, typed with commas."""

    def __init__(self) -> None:
        super().__init__()
        self.textChanged.connect(self.changed)

    def value(self) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, self.text().split(","))))

    def _show(self, value: tuple[str, ...] | None) -> None:
        self.setText(", ".join(value or ()))


class ParagraphInput(QPlainTextEdit, Input[str]):
    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        self.setFixedHeight(theme.px(66))
        self.textChanged.connect(self.changed)

    def value(self) -> str:
        return self.toPlainText().strip()

    def _show(self, value: str | None) -> None:
        self.setPlainText(value or "")


class NumberInput(QSpinBox, Input[int]):
    """A whole number. `options` are QSpinBox's properties, such as `suffix`."""

    def __init__(self, low: int = 0, high: int = 99, **options: Any) -> None:
        super().__init__(minimum=low, maximum=high, **options)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.valueChanged.connect(self.changed)
        if not self.keyboardTracking():
            drafts.until_finished(self)

    def _show(self, value: int | None) -> None:
        # Setting the same number again would wipe what is being typed.
        if value != self.value():
            self.setValue(value or 0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a long form must not change the numbers that pass under the pointer."""
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class OptionalNumberInput(NumberInput):
    """A number or None, which is one step below the lowest and is shown as the word `blank`."""

    def __init__(self, blank: str, low: int = 0, high: int = 99) -> None:
        super().__init__(low - 1, high, specialValueText=blank)

    def value(self) -> Any:
        return None if super().value() == self.minimum() else super().value()

    def _show(self, value: int | None) -> None:
        self.setValue(self.minimum() if value is None else value)


class FlagInput(QCheckBox, Input[bool]):
    def __init__(self, text: str, about: str = "") -> None:
        super().__init__(caption(text))
        self.describe(text, about)
        self.toggled.connect(self.changed)

    def value(self) -> bool:
        return self.isChecked()

    def _show(self, value: bool | None) -> None:
        self.setChecked(bool(value))
