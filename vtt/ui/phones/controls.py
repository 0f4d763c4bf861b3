"""The phones in the GM's window: a button that counts them, banners for what they ask, and pings both ways."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from vtt.model import Point
from vtt.phones.address import Address
from vtt.phones.table import PhoneTable
from vtt.seats.gm_seat import GMSeat
from vtt.seats.viewer import FOR_THE_GM
from vtt.ui import theme
from vtt.ui.bindings import TABLE_SAFE
from vtt.ui.map import MapView
from vtt.ui.phones.dialog import PhonesDialog, waiting_words
from vtt.ui.phones.host import PhoneHost
from vtt.ui.phones.join_code import JoinNotice
from vtt.ui.phones.start import AGAIN, LEFT_OPEN
from vtt.ui.phones.whispers import WhisperDialog
from vtt.ui.players.screen_controls import ScreenControls
from vtt.ui.seat import QtSeat
from vtt.ui.shell.closing import Closing
from vtt.ui.shell.notices import Banners
from vtt.ui.shell.top_bar import TopBar
from vtt.ui.widgets import button, discard
from vtt.ui.widgets.keys import key_name
from vtt.words import counted, one_line

_MOST_BANNERS = 4
Notice = tuple[str, dict[str, Callable[[], object]]]
"""A banner's text, and its buttons."""


class PhoneControls(QObject):
    def __init__(
        self,
        window: QWidget,
        seat: QtSeat,
        gm: GMSeat,
        banners: Banners,
        top_bar: TopBar,
        map_view: MapView,
        screens: ScreenControls,
        closing: Closing,
    ) -> None:
        super().__init__(window)
        self._window, self._seat, self._gm, self._banners = window, seat, gm, banners
        self._map, self._screens = map_view, screens
        self._shown: dict[str, str] = {}
        self._handed_over = False
        self.dialog: PhonesDialog | None = None
        self.button = button("", self.show, icon="phone", about="Who is connected, and the code to join by")
        top_bar.add_widget(self.button)
        self._adopt(PhoneHost(gm))
        seat.mode_changed.connect(self._refresh)
        map_view.pinged.connect(self._pass_ping)
        screens.opened.connect(self._show_code)
        closing.happened.connect(self._close)

    def _adopt(self, host: PhoneHost) -> None:
        self.host, host.table.gm = host, self._gm
        host.changed.connect(self._refresh)
        host.ping_heard.connect(self._show_ping)
        self._refresh()

    def take_over(self, old: "PhoneControls") -> None:
        old._handed_over = True
        old.host.changed.disconnect(old._refresh)
        old.host.ping_heard.disconnect(old._show_ping)
        self._adopt(old.host)

    def _close(self) -> None:
        if not self._handed_over:
            self.host.changed.disconnect(self._refresh)
            self.host.stop()

    @property
    def table(self) -> PhoneTable:
        return self.host.table

    # Opening

    def show(self) -> None:
        if self._seat.for_players:
            self._seat.say(FOR_THE_GM)
            return
        if self.dialog is None:
            self.dialog = PhonesDialog(self.host, self.whisper, self._window)
            self.dialog.finished.connect(self._dialog_closed)
        self.dialog.show()
        self.dialog.raise_()
        self._show_code()

    def _dialog_closed(self) -> None:
        self.dialog = None
        self._show_code()

    def listen(self, address: Address) -> str:
        """Returns the link. Raises Refused."""
        self.host.listen(address)
        return self.host.link

    def carry_on(self) -> None:
        with self._seat.telling():
            self.host.listen(Address(self.table.keys.now.host or "127.0.0.1", self.table.keys.now.port))
        if self.host.server is None:
            self.show()

    def whisper(self, player: str | None = None) -> None:
        if not self.table.players:
            self._seat.say("There are no players yet. Let them in with Table › Phones.")
            return
        for old in self._window.findChildren(WhisperDialog):
            old.reject()
        WhisperDialog(self.host, player, self._window).show()

    # Following the table

    def _notices(self) -> dict[str, Notice]:
        table, notices = self.table, dict[str, Notice]()
        if table.pause_wanted:
            notices["pause"] = "Someone at the table asks for a pause.", {"We've paused": table.end_pause}
        for player in sorted(table.unread & table.players.keys()):
            if self._seat.for_players:
                notices["whisper"] = f"A whisper is waiting for the GM ({key_name(TABLE_SAFE)}).", {}
            else:
                text = next(each.text for each in reversed(table.keys.now.whispers[player]) if not each.from_gm)
                notices[f"whisper:{player}"] = (
                    f"{table.players[player].name[:40]} whispers: {one_line(text, 240)}" + "…" * (len(text) > 240),
                    {"Reply…": partial(self.whisper, player), "Dismiss": partial(table.mark_read, player)},
                )
        for connection, waiting in table.waiting.items():
            answers = {"Let in": table.admit, "Turn away": table.turn_away}
            buttons: dict[str, Callable[[], object]] = {text: partial(do, connection) for text, do in answers.items()}
            notices[f"join:{waiting.number}"] = waiting_words(table, waiting), buttons
        for player, request in table.requests.items():
            settle = partial(table.settle, player)
            notices[f"hero:{player}"] = (
                request.text,
                {"Allow": partial(settle, grant=True), "Refuse": partial(settle, grant=False)},
            )
        return notices

    def _press(self, slot: Callable[[], object]) -> None:
        with self._seat.telling():
            slot()

    def _refresh(self) -> None:
        """A banner stays where it is for as long as it holds, so no button moves under the pointer."""
        listening, count = self.host.server is not None, len(self.table.connected)
        self.button.setVisible(listening)
        self.button.setText(f" {count}")
        self.button.setAccessibleName(counted(count, "phone"))
        notices = dict(list(self._notices().items())[:_MOST_BANNERS])
        for name in self._shown.keys() - notices.keys():
            self._banners.take(f"phones:{name}")
        for name, (text, buttons) in notices.items():
            if self._shown.get(name) != text:
                self._banners.put(f"phones:{name}", text, [(n, partial(self._press, s)) for n, s in buttons.items()])
        self._shown = {name: text for name, (text, _) in notices.items()}
        if listening:
            self._banners.take(AGAIN)
        if listening and self.table.keys.now.seated and self._seat.path:
            theme.settings().setValue(LEFT_OPEN, str(self._seat.path))
        self._show_code()

    def _show_code(self) -> None:
        """The players' screen has the code for as long as the GM's dialog does."""
        screen, link = self._screens.screen, self.host.link if self.dialog else ""
        if screen is None:
            return
        notice = screen.findChild(JoinNotice)
        if notice and notice.link != link:
            notice.setParent(None)
            discard(notice)
            notice = None
        if link and notice is None:
            JoinNotice(screen, link)

    def _pass_ping(self, point: Point, elevation: float) -> None:
        self.table.ping(self._seat.play.scene_id, point, elevation)

    def _show_ping(self, scene: str, point: Point, elevation: float) -> None:
        """No camera is moved for a player's ping."""
        screen = self._screens.screen
        for view, seat in ((self._map, self._seat), *([(screen.map_view, screen.seat)] if screen else ())):
            if seat.play.scene_id == scene:
                view.state.ping(point, elevation)
