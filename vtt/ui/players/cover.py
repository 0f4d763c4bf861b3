"""What hides the whole window when an error keeps the table-safe view from hiding the secrets in it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import TracebackType

import shiboken6
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QWidget

from vtt.ui.widgets import button, column, frame, label, row


class WindowCover(QObject):
    def __init__(self, window: QWidget, way_back: QAction) -> None:
        super().__init__(window)
        self._window, self._way_back = window, way_back
        self.sheet: QWidget | None = None
        self._beneath: list[QWidget] = []

    @contextmanager
    def on_error(self) -> Iterator[None]:
        """Cover the window if anything inside fails. An error in a slot is not raised, but goes to the hook."""
        hook, failed = sys.excepthook, False

        def note(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
            nonlocal failed
            failed = True
            hook(kind, error, trace)

        sys.excepthook = note
        try:
            yield
        except Exception:
            failed = True
            raise
        finally:
            sys.excepthook = hook
            if failed and self.sheet is None:
                self._put_up()

    def _put_up(self) -> None:
        back = button("Back to the GM's view", self._way_back.trigger)
        lines = (
            label("Something went wrong in hiding the secrets, so the whole window is covered.", "title"),
            label("The campaign is unharmed. In the GM's view, Help › Error log has the details.", "muted"),
            back,
        )
        # Keys must not reach what is covered, nor open a menu or the palette over it.
        children = (child for child in self._window.children() if isinstance(child, QWidget))
        self._beneath = [child for child in children if child.isEnabled() and not child.isWindow()]
        for child in self._beneath:
            child.setEnabled(False)
        self.sheet = sheet = frame(column(None, *(row(None, line, None) for line in lines), None, spacing=12), "cover")
        sheet.setParent(self._window)
        sheet.addAction(self._way_back)
        sheet.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        sheet.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        sheet.setGeometry(self._window.rect())
        sheet.show()
        sheet.setFocus()
        self._window.installEventFilter(self)
        for dialog in self._window.findChildren(QDialog):
            if dialog.isVisible():
                dialog.reject()

    def lift(self) -> None:
        if self.sheet is not None:
            self._window.removeEventFilter(self)
            for child in filter(shiboken6.isValid, self._beneath):
                child.setEnabled(True)
            self.sheet.hide()
            self.sheet.deleteLater()
            self.sheet = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The cover stays as large as the window, and above any panel that opens later."""
        if self.sheet is not None and event.type() in (QEvent.Type.Resize, QEvent.Type.UpdateRequest):
            self.sheet.setGeometry(self._window.rect())
            self.sheet.raise_()
        return False
