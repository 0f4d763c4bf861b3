"""A choice that is made with one click."""

from collections.abc import Callable, Collection, Iterable
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from vtt.ui import theme
from vtt.ui.widgets import button, clear
from vtt.ui.widgets.flow import Flow


class ChipChoice(QWidget):
    """Names on chips, which wrap. Its owner hears of a click, and says which are lit."""

    def __init__(self, chosen: Callable[[str], object]) -> None:
        super().__init__()
        self.buttons: dict[str, QPushButton] = {}
        self._chosen, self._flow = chosen, Flow(4)
        self.setLayout(self._flow)
        fill, ink = theme.colour("bronze").name(), theme.colour("ground").name()
        self.setStyleSheet(f"QPushButton:checked {{ background: {fill}; color: {ink}; }}")

    def offer(self, chips: Iterable[tuple[str, str, str]]) -> None:
        """Each chip is its key, its text and its tooltip."""
        clear(self._flow)
        self.buttons = {key: button(text, partial(self._chosen, key), "chip", about=tip) for key, text, tip in chips}
        for each in self.buttons.values():
            each.setCheckable(True)
            self._flow.addWidget(each)

    def light(self, keys: Collection[str]) -> None:
        for key, each in self.buttons.items():
            each.setChecked(key in keys)
