"""What all dialogs share."""

from pathlib import Path

from pydantic import ValidationError
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QLayout, QWidget

from vtt.engine import Command
from vtt.errors import UserError, explain
from vtt.ui import theme
from vtt.ui.drafts import Draft
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import Item, button, column, default_button, label, row, tell


def ask_to_open(parent: QWidget, title: str, folder: Path | str, kinds: str) -> Path | None:
    """The system's dialog for choosing a file; None when the user cancels."""
    name, _ = QFileDialog.getOpenFileName(parent, title, str(folder), f"{kinds};;All files (*)")
    return Path(name) if name else None


class Dialog(QDialog):
    """A dialog that is shown once, and deleted when it closes."""

    def __init__(self, parent: QWidget | None, title: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)


class CommandDialog(Dialog):
    """A body over a line for what is wrong, and a button that runs one command."""

    def __init__(self, seat: QtSeat, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent, title[:100])
        self.seat = seat
        self.fault = label(role="error", wrap=True)
        self.go = default_button(verb, self._run)
        self.go.setMinimumWidth(theme.px(110))
        seat.said.connect(self._hear)
        # A half-filled form is no command yet, so only its button can save it.
        self._draft = Draft(self)
        self.finished.connect(self._draft.end)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._draft.begin()

    def lay_out(self, body: QLayout, width: int, height: int, *extras: Item) -> None:
        buttons = row(*extras, self.fault, button("Cancel", self.reject), self.go, spacing=8)
        buttons.setStretchFactor(self.fault, 1)
        layout = column(body, buttons, margin=14, spacing=10)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        room = self.screen().availableGeometry().size() - QSize(24, 56)
        self.resize(QSize(theme.px(width), theme.px(height)).boundedTo(room))

    def command(self) -> Command | None:
        """What the button does; None when there is nothing to do."""
        raise NotImplementedError

    def waives(self) -> bool:
        return False

    def check(self) -> None:
        """Show why the command can't be made or given, if so. Connect a form's `changed` to this."""
        try:
            command = self.command()
        except ValidationError as error:
            self.show_fault(explain(error))
        except UserError as error:
            self.show_fault(str(error))
        else:
            refusal = command.barred(self.seat.play) if command else None
            self.show_fault(refusal.reason if refusal else "")

    def show_fault(self, fault: str) -> None:
        self.fault.setText(fault[:300])
        self.go.setEnabled(not fault)

    def _hear(self, text: str) -> None:
        """A refusal is shown here, since the window's own notice is behind the dialog."""
        tell(self.fault, text[:300], "error")

    def _run(self) -> None:
        try:
            command = self.command()
        except UserError as error:
            self._hear(str(error))
            return
        if command is None or self.seat.do(command, self.waives()):
            self.accept()
