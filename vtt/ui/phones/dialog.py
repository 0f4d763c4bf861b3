"""Table › Phones: the address, the code to scan, and who is there."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QPushButton, QWidget

from vtt.errors import UserError
from vtt.phones.address import Address
from vtt.phones.table import PhoneTable, WaitingPhone
from vtt.seats.player.requests import player_called
from vtt.ui import theme
from vtt.ui.forms.choices import ChoiceInput
from vtt.ui.forms.inputs import FlagInput
from vtt.ui.phones.host import PhoneHost
from vtt.ui.phones.join_code import join_code
from vtt.ui.phones.networks import networks
from vtt.ui.phones.start import LEFT_OPEN
from vtt.ui.widgets import CENTRE, button, clear, column, default_button, frame, heading, label, row, scrolling
from vtt.ui.widgets.dialog import Dialog

_CODE_SIDE = 290
_PATIENCE_MS = 20_000
_PLAIN = "This is plain HTTP, for a room's own network. Don't use it on a public one, or open it to the internet."
_NOBODY = (
    "No phone has got through yet. Things to try:\n"
    "• Put the phones on this computer's Wi-Fi. A guest Wi-Fi usually keeps devices apart.\n"
    "• Allow Skysea through this computer's firewall, for private networks.\n"
    "• Stop, and choose another address. A VPN's is no use.\n"
    "• Turn on one phone's hotspot, and join it with this computer and the other phones."
)


def waiting_words(table: PhoneTable, waiting: WaitingPhone) -> str:
    player = player_called(table.gm, waiting.name)
    who = (
        ", a new player,"
        if player is None
        else ", who has a phone already," * (player.id in table.keys.now.seated.values())
    )
    return f"{waiting.name[:40]}{who} asks to join. Their phone shows {waiting.number}."


class PhonesDialog(Dialog):
    """It is not modal, so play goes on while people join."""

    def __init__(self, host: PhoneHost, whisper: Callable[[str], None], parent: QWidget) -> None:
        super().__init__(parent, "Phones")
        self._host, self._table, self._whisper = host, host.table, whisper
        found = self._networks = {each.host: each.words for each in networks()}
        last = self._table.keys.now.host
        self.address = ChoiceInput(letters=34).describe("Address", "The network that the phones are on")
        self.address.offer(found, last if last in found else next(iter(found), None))
        self.switch = default_button("", self._switch)
        self.code, self.link = label(role="muted", wrap=True), label(role="muted", wrap=True)
        self.code.setAlignment(CENTRE)
        self.code.setFixedSize(theme.px(_CODE_SIDE), theme.px(_CODE_SIDE))
        self.code.setAccessibleName("The QR code to join by")
        self.link.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.link.setMaximumWidth(theme.px(_CODE_SIDE))
        self.renew = button(
            "New code",
            partial(self._try, self._table.renew_link),
            about="The old code stops working. Seated phones stay.",
        )
        self.read_only = FlagInput("Phones are read-only", "They can look, whisper and ask for a pause, but not act.")
        self.read_only.set_value(self._table.keys.now.read_only)
        self.read_only.on_change(lambda on: self._try(partial(self._table.set_read_only, on)))
        self.advice, self.fault = label(_NOBODY, wrap=True), label(role="error", wrap=True)
        self._list = column(spacing=4)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._refresh)
        self._lay_out()
        host.changed.connect(self._refresh)
        if host.server:
            self._patience.start()
        self._refresh()

    def _lay_out(self) -> None:
        top = row(label("Address"), self.address, self.switch, spacing=10)
        top.setStretch(1, 1)
        left = column(self.code, self.link, row(self.renew, None), None)
        right = column(
            heading("At the table"), scrolling(frame(column(self._list, self.advice, None, spacing=12))), self.read_only
        )
        bottom = row(label(_PLAIN, "muted", wrap=True), button("Close", self.reject), spacing=16)
        bottom.setStretch(0, 1)
        halves = row(left, right, spacing=20)
        halves.setStretch(1, 1)
        self.setLayout(column(top, self.fault, halves, bottom, margin=16, spacing=12))
        self.resize(theme.px(800), theme.px(500))

    def _try(self, change: Callable[[], object]) -> None:
        self.fault.clear()
        try:
            change()
        except UserError as error:
            self.fault.setText(str(error))
        self._refresh()

    def _switch(self) -> None:
        if self._host.server:
            theme.settings().remove(LEFT_OPEN)
            self._try(self._host.stop)
        elif self.address.value():
            self._patience.start()
            self._try(partial(self._host.listen, Address(self.address.value(), 0)))

    def _button(self, text: str, change: Callable[[], object], role: str = "") -> QPushButton:
        return button(text, partial(self._try, change), role)

    def _add_row(self, text: str, *buttons: QPushButton) -> None:
        line = row(label(text, wrap=True), *buttons, margin=7)
        line.setStretch(0, 1)
        self._list.addWidget(frame(line, "card"))

    def _refresh(self) -> None:
        table, server, link = self._table, self._host.server, self._host.link
        self.address.setEnabled(server is None)
        if server:
            self.address.offer({server.address.host: server.address.host} | self._networks, server.address.host)
        self.switch.setText("Stop" if server else "Let phones in")
        self.switch.setDefault(server is None)
        self.renew.setVisible(server is not None)
        self.fault.setVisible(bool(self.fault.text()))
        if server and link != self.link.text():
            self.code.setPixmap(join_code(link, theme.px(_CODE_SIDE), self.devicePixelRatioF()))
        self.link.setText(link)
        if not server:
            self.code.setText(
                "Nothing listens yet. Choose the room's network and let phones in: the code to scan appears here."
            )
        self.advice.setVisible(
            server is not None and not (table.connected or table.waiting or self._patience.isActive())
        )
        clear(self._list)
        for connection, waiting in table.waiting.items():
            admit = self._button("Let in", partial(table.admit, connection), "primary")
            self._add_row(
                waiting_words(table, waiting), admit, self._button("Turn away", partial(table.turn_away, connection))
            )
        for name, player in table.keys.now.seated.items():
            if player in table.players:
                state = "● connected" if name in table.connected else "○ away"
                whisper = button("Whisper…", partial(self._whisper, player))
                self._add_row(
                    f"{table.players[player].name[:40]}   {state}",
                    whisper,
                    self._button("Remove", partial(table.remove, name)),
                )
        if not self._list.count():
            self._list.addWidget(
                label("Nobody yet. Each player scans the code and picks their name.", "muted", wrap=True)
            )
