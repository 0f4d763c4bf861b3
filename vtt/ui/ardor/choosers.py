"""Controls that choose one of several values."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QWheelEvent
from PySide6.QtWidgets import QButtonGroup, QComboBox, QFrame

from vtt.rules.ardor.character.ranks import RANKS
from vtt.ui import theme
from vtt.ui.widgets import button, row
from vtt.words import one_line


class Segments(QFrame):
    """A row of buttons, of which one is down."""

    def __init__(self, names: Mapping[Any, str], pick: Callable[[Any], object]) -> None:
        super().__init__()
        self.setProperty("role", "segments")
        self.buttons = {key: button(name, role="segment") for key, name in names.items()}
        group = QButtonGroup(self)
        for key, each in self.buttons.items():
            each.setCheckable(True)
            # Room for the bold type of the one that is down.
            width = QFontMetrics(theme.font(13, bold=True)).horizontalAdvance(each.text()) + theme.px(8)
            each.setStyleSheet(f"min-width: {width}px")
            each.clicked.connect(lambda _=False, key=key: pick(key))
            group.addButton(each)
        self.setLayout(row(*self.buttons.values(), spacing=0))


class ChoiceBox(QComboBox):
    """A list of values with names. `pick` hears only of what the user chooses."""

    def __init__(self, name: str, pick: Callable[[Any], object] | None = None, letters: int = 12) -> None:
        super().__init__()
        self.values: list[Any] = []
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(letters)
        self.setMaxVisibleItems(18)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        if pick:
            self.activated.connect(lambda index: pick(self.values[index]))

    def offer(self, choices: Iterable[tuple[Any, str]], current: object) -> "ChoiceBox":
        pairs = list(choices)
        self.values = [value for value, _ in pairs]
        self.clear()
        self.addItems([one_line(name, 120) for _, name in pairs])
        self.setCurrentIndex(self.values.index(current) if current in self.values else 0)
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + theme.px(24), theme.px(520)))
        return self

    @property
    def value(self) -> Any:
        return self.values[self.currentIndex()] if self.values else None

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a long page must not change what passes under the pointer."""
        event.ignore()


def rank_choice(name: str, rank: int, pick: Callable[[int], object] | None = None) -> ChoiceBox:
    choice = ChoiceBox(name, pick, letters=2).offer(((each, f"d{each}") for each in RANKS), rank)
    choice.setFixedWidth(theme.px(68))
    return choice
