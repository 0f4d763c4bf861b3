"""Choosing the PIN, and typing it to leave the table-safe view."""

from PySide6.QtWidgets import QLineEdit, QWidget

from vtt.errors import BadInput, UserError
from vtt.ui.bindings import TABLE_SAFE
from vtt.ui.files.dialogs import FileMenuDialog
from vtt.ui.players import pin
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import button, column, label
from vtt.ui.widgets.keys import key_name


class PinDialog(FileMenuDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent, title)
        self.fault = label(role="error", wrap=True)
        self.typed = self._field("PIN")

    def _field(self, name: str) -> QLineEdit:
        field = QLineEdit(echoMode=QLineEdit.EchoMode.Password, maxLength=pin.LONGEST)
        field.setAccessibleName(name)
        field.textEdited.connect(self.fault.clear)
        return field

    def use_pin(self) -> None:
        raise NotImplementedError

    def _submit(self) -> None:
        try:
            self.use_pin()
        except UserError as error:
            self.fault.setText(str(error))
            for field in self.findChildren(QLineEdit):
                field.clear()
            self.typed.setFocus()
        else:
            self.accept()


class ChoosePin(PinDialog):
    def __init__(self, seat: QtSeat, parent: QWidget) -> None:
        super().__init__(parent, "Change the PIN" if pin.has_pin() else "Lock the table-safe view with a PIN")
        self.seat, self.again = seat, self._field("The PIN again")
        about = (
            f"After {key_name(TABLE_SAFE)}, Skysea stays table-safe on this computer until the PIN is typed: "
            "in every campaign, and after "
            "a restart. It doesn't lock your files, which anyone at this computer can still copy or export."
        )
        self.remove = button("Remove the PIN", self._remove)
        self.remove.setAutoDefault(False)
        self.lay_out(
            label(about, wrap=True),
            column(label(f"PIN, of {pin.SHORTEST} or more digits or letters", "heading"), self.typed),
            column(label("Again", "heading"), self.again),
            self.fault,
            verb="Set the PIN",
            act=self._submit,
            aside=[self.remove] if pin.has_pin() else [],
        )

    def use_pin(self) -> None:
        if self.typed.text() != self.again.text():
            raise BadInput("The two differ. Type them again.")
        pin.set_pin(self.typed.text())
        self.seat.say(f"The PIN is set. {key_name(TABLE_SAFE)} now locks the table-safe view.")

    def _remove(self) -> None:
        pin.remove_pin()
        self.seat.say(f"The PIN is removed. Anyone can leave the table-safe view with {key_name(TABLE_SAFE)}.")
        self.accept()


class AskForPin(PinDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Back to the GM's view")
        self.lay_out(
            column(label("PIN", "heading"), self.typed),
            self.fault,
            label("Forgotten? The manual's “Running a game” says how to get back in.", "muted", wrap=True),
            verb="Unlock",
            act=self._submit,
        )

    def use_pin(self) -> None:
        pin.unlock(self.typed.text())
