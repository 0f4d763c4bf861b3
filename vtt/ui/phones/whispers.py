"""The GM's whispers with one player at a time."""

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from vtt.errors import UserError
from vtt.phones.messages import LONGEST_WHISPER
from vtt.ui import theme
from vtt.ui.forms.choices import ChoiceInput
from vtt.ui.forms.inputs import LineInput
from vtt.ui.phones.host import PhoneHost
from vtt.ui.widgets import called, column, default_button, label, row
from vtt.ui.widgets.dialog import Dialog


class WhisperDialog(Dialog):
    def __init__(self, host: PhoneHost, player: str | None, parent: QWidget) -> None:
        super().__init__(parent, "Whispers")
        self._table = table = host.table
        names = {each.id: each.name for each in table.players.values()}
        self.player = ChoiceInput(letters=20).describe("Player").offer(names, player or next(iter(names)))
        self.player.on_change(lambda _: self._refresh())
        self.earlier = called("Whispers so far", QPlainTextEdit(readOnly=True, placeholderText="No whispers yet"))
        self.text = LineInput("Only this player will read it", LONGEST_WHISPER).describe("Whisper")
        self.send = default_button("Send", self._send)
        self.state = label(role="muted", wrap=True)
        self.setLayout(
            column(
                row(label("With"), self.player, None), self.earlier, row(self.text, self.send), self.state, margin=16
            )
        )
        self.resize(theme.px(480), theme.px(380))
        host.changed.connect(self._refresh)
        self._refresh()
        self.text.setFocus()

    def _refresh(self) -> None:
        table, player, name = self._table, self.player.value(), self.player.currentText()
        whispers = table.keys.now.whispers.get(player, ())
        self.earlier.setPlainText("\n\n".join(f"{'You' if each.from_gm else name}: {each.text}" for each in whispers))
        self.earlier.moveCursor(QTextCursor.MoveOperation.End)
        there = any(phone.seat.player == player for phone in table.connected.values())
        self.state.setText("" if there else "Their phone is not connected. They will get it when it is.")
        table.mark_read(player)

    def _send(self) -> None:
        if text := self.text.text().strip():
            self.text.clear()
            try:
                self._table.whisper(self.player.value(), text)
            except UserError as error:
                self.state.setText(str(error))
