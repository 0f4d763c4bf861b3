"""What has been typed, and has not reached the campaign yet. While there is any, the top bar does not say "Saved"."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QWidget


class _DraftSignals(QObject):
    changed = Signal()


signals = _DraftSignals()
_waiting: dict[int, "Draft"] = {}


def _end(key: int, *_: object) -> None:
    if _waiting.pop(key, None):
        signals.changed.emit()


class Draft(QObject):
    """A widget's typing. `keep` saves it at once; without that, only the user can, by a button."""

    def __init__(self, widget: QWidget, keep: Callable[[], object] | None = None) -> None:
        super().__init__(widget)
        self.keep = keep
        self.destroyed.connect(partial(_end, id(self)))

    @property
    def waiting(self) -> bool:
        return id(self) in _waiting

    def begin(self) -> None:
        if not self.waiting:
            _waiting[id(self)] = self
            signals.changed.emit()

    def end(self) -> None:
        _end(id(self))

    def is_in(self, window: QObject) -> bool:
        """Unlike `isAncestorOf`, it counts the window's dialogs and floating docks."""
        above = self.parent()
        while above is not None and above is not window:
            above = above.parent()
        return above is window


def until_finished(box: QLineEdit | QAbstractSpinBox) -> None:
    """For a box that saves at Enter, or on losing the focus."""

    def finish() -> None:
        if isinstance(box, QAbstractSpinBox):
            box.interpretText()
        box.editingFinished.emit()

    line, draft = box if isinstance(box, QLineEdit) else box.lineEdit(), Draft(box, finish)
    line.textEdited.connect(draft.begin)
    line.textChanged.connect(lambda: None if line.isModified() else draft.end())
    box.editingFinished.connect(draft.end)


def waiting_in(window: QObject) -> list[Draft]:
    return [draft for draft in _waiting.values() if draft.is_in(window)]


def keep_all(window: QObject) -> None:
    for draft in waiting_in(window):
        if draft.keep and draft.waiting:
            draft.keep()
