"""A page of the inspector: inputs that read the scene, and change it by commands."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QSizePolicy, QSpinBox, QWidget

from vtt.ui import theme
from vtt.ui.widgets import Elided, button, caption, column, heading, label, row, tip
from vtt.words import numbered

T = TypeVar("T")
Values = Callable[[], Iterable[T]]
"""The value that each of the selected things has."""


def _shared(values: Iterable[T]) -> list[T]:
    """The one value that all have; empty where they differ."""
    found = list(dict.fromkeys(values))
    return found if len(found) == 1 else []


class InspectorForm(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.inputs: dict[str, QWidget] = {}
        """By their accessible names."""
        self._readers: list[Callable[[], object]] = []
        self._rows = QFormLayout()
        self.setLayout(column(self._rows, None))
        self._rows.setContentsMargins(0, 0, theme.px(2), 0)
        self._rows.setSpacing(theme.px(6))
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def refresh(self) -> None:
        self.mute(True)
        for read in self._readers:
            read()
        self.mute(False)

    def mute(self, muted: bool) -> None:
        for widget in self.inputs.values():
            widget.blockSignals(muted)

    def _add(self, name: str, widget: QWidget, about: str, read: Callable[[], object], *, named: bool = True) -> None:
        name = numbered(name, set(self.inputs))
        widget.setAccessibleName(name)
        widget.setToolTip(tip(about))
        self.inputs[name] = widget
        self._readers.append(read)
        if named:
            title = Elided(name, "muted")
            title.setFixedWidth(theme.px(112))
            title.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            widget.installEventFilter(self)
            self._rows.addRow(title, widget)
        else:
            self._rows.addRow(widget)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Scrolling the page must not change what the pointer passes over."""
        passing = event.type() == QEvent.Type.Wheel and isinstance(watched, QWidget) and not watched.hasFocus()
        if passing:
            event.ignore()
        return passing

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

    def text(
        self, name: str, value: Callable[[], str], change: Callable[[str], object], *, title: bool = False
    ) -> None:
        box = QLineEdit()
        box.setProperty("role", "title" if title else "")
        box.setPlaceholderText("Unnamed")

        def read() -> None:
            if not box.isModified() and box.text() != value():
                box.setText(value())
                box.setCursorPosition(0)

        def keep() -> None:
            if box.isModified():
                box.setModified(False)
                change(box.text())

        box.editingFinished.connect(keep)
        self._add(name, box, "", read, named=not title)

    def number(
        self, name: str, low: int, high: int, value: Callable[[], float], change: Callable[[int], object], about: str
    ) -> QSpinBox:
        box = QSpinBox(minimum=low, maximum=high)
        box.setKeyboardTracking(False)
        box.valueChanged.connect(change)

        def read() -> None:
            if box.value() != round(value()):
                box.setValue(round(value()))

        self._add(name, box, about, read)
        return box

    def choice(
        self, name: str, picks: Mapping[T, str], values: Values[T], change: Callable[[T], object], about: str = ""
    ) -> QComboBox:
        box, keys = QComboBox(), list(picks)
        box.addItems(list(picks.values()))
        box.setPlaceholderText("Various")
        box.currentIndexChanged.connect(lambda index: change(keys[index]))

        def read() -> None:
            box.setCurrentIndex(next((keys.index(value) for value in _shared(values()) if value in keys), -1))

        self._add(name, box, about, read)
        return box

    def flag(self, name: str, values: Values[bool], change: Callable[[bool], object], about: str) -> QCheckBox:
        box = QCheckBox(caption(name))
        box.clicked.connect(lambda on: change(on))
        self._add(name, box, about, lambda: box.setChecked(all(values())), named=False)
        return box

    def only_if(self, widget: QWidget, test: Callable[[], bool]) -> None:
        self._readers.append(lambda: widget.setEnabled(test()))

    def buttons(self, *entries: QAction | tuple[str, Callable[[], object]]) -> None:
        made = []
        for entry in entries:
            text, slot = (entry.text(), entry.trigger) if isinstance(entry, QAction) else entry
            key = entry.shortcut().toString() if isinstance(entry, QAction) else ""
            made.append(button(text, slot, about=key and f"{text} ({key})"))
            made[-1].setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self.inputs[text] = made[-1]
        self._rows.addRow(row(*made))
