"""Number keys and Enter, for the action bar and the reaction strip."""

from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QLineEdit,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)

from vtt.ui.panels.action_bar import MOST_CARDS, ActionBar
from vtt.ui.panels.strip import ReactionStrip


class PlayKeys(QObject):
    def __init__(self, window: QWidget, bar: ActionBar, strip: ReactionStrip) -> None:
        super().__init__(window)
        self.bar, self.strip = bar, strip
        self._numbers = [QShortcut(QKeySequence(str(n)), window) for n in range(1, MOST_CARDS + 1)]
        for number, key in enumerate(self._numbers, 1):
            key.setAutoRepeat(False)
            key.activated.connect(partial(self._press, number))
            opener = QShortcut(QKeySequence(f"Alt+{number}"), window)
            opener.activated.connect(partial(bar.press, number, opening=True))
        self._enter = QShortcut(window)
        self._enter.setKeys([QKeySequence(Qt.Key.Key_Return), QKeySequence(Qt.Key.Key_Enter)])
        self._enter.setAutoRepeat(False)
        self._enter.activated.connect(strip.enter)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self.refresh)

    def refresh(self) -> None:
        """Leave the keys to whatever else needs them: Build tools, a text box, a focused offer."""
        focus = QApplication.focusWidget()
        typing = isinstance(focus, QLineEdit | QAbstractSpinBox | QPlainTextEdit | QTextEdit)
        on_offer = isinstance(focus, QAbstractButton) and self.strip.isAncestorOf(focus)
        self._enter.setEnabled(not self.strip.isHidden() and not typing and not on_offer)
        for key in self._numbers:
            key.setEnabled(not (self.strip.isHidden() and self.bar.isHidden()))

    def _press(self, number: int) -> None:
        (self.bar if self.strip.isHidden() else self.strip).press(number)
