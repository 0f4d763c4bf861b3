"""All the phones at one campaign: who waits, who is seated, and what they ask of the GM. For the window's thread."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from secrets import compare_digest, randbelow
from typing import NamedTuple, Protocol

from vtt.errors import Refused
from vtt.model import Creature, Entry, Player, Point
from vtt.phones import messages
from vtt.phones.connection import PhoneConnection
from vtt.phones.keys import PhoneKeys, digest
from vtt.phones.painter import PhonePainter
from vtt.phones.phone import SeatedPhone
from vtt.seats import Seat
from vtt.seats.player.pictures import pictured
from vtt.seats.player.requests import HeroRequest, add_player, player_called
from vtt.seats.player.seat import PlayerSeat, PlayersRoom
from vtt.storage import packs

MOST_WAITING = 12
LONGEST_NEW_NAME = 40


class TableListener(Protocol):
    """What the window hears."""

    def news(self) -> None:
        """Who is there, or what the GM is asked, has changed."""

    def outdated(self) -> None:
        """`refresh_one` has work, to be done once the window is idle."""

    def pinged(self, scene: str, point: Point, elevation: float) -> None: ...


class WaitingPhone(NamedTuple):
    name: str
    number: int
    """Shown on the phone and to the GM, who can then tell it from another that gives the same name."""


class PhoneTable:
    def __init__(self, gm: Seat, painter: PhonePainter, listener: TableListener) -> None:
        self.gm, self._painter, self._listener = gm, painter, listener
        self.keys = PhoneKeys(gm.path)
        self.phones: dict[str, SeatedPhone] = {}
        """By the digests of their keys."""
        self.waiting: dict[PhoneConnection, WaitingPhone] = {}
        self.requests: dict[str, HeroRequest] = {}
        self.unread: set[str] = set()
        """The players whose last whisper the GM has yet to read."""
        self.pause_wanted = False
        self._invited: set[PhoneConnection] = set()
        self._due: list[SeatedPhone] = []
        self._room = PlayersRoom(cache(self._stock), self._outdate)
        self._room.read_only = self.keys.now.read_only

    def _stock(self) -> Sequence[Entry]:
        return list(packs.entries_of(packs.installed(self.gm.play.ruleset.id)).values())

    @property
    def players(self) -> dict[str, Player]:
        return self.gm.play.campaign.players

    @property
    def connected(self) -> dict[str, SeatedPhone]:
        return {name: phone for name, phone in self.phones.items() if phone.connection}

    def close(self) -> None:
        """Forget the connections. The keys stay good."""
        for phone in self.phones.values():
            phone.seat.leave()
        self.phones, self.waiting, self._invited, self._due = {}, {}, set(), []

    # Keeping the pages fresh

    def _outdate(self) -> None:
        self._due = list(self.connected.values())
        self._listener.outdated()

    def refresh_one(self) -> bool:
        """Bring one phone up to date, so that the window never waits long. Returns whether others remain."""
        self._drop_departed()
        if self._due:
            self._due.pop(0).refresh()
        return bool(self._due)

    def map_painted(self) -> None:
        for phone in self.phones.values():
            if phone.tab in ("map", "realm"):
                phone.outdate()
        self._outdate()

    def _drop_departed(self) -> None:
        """A later player could get the same id."""
        for name, player in self.keys.now.seated.items():
            if player not in self.players:
                self.remove(name)

    # What phones say

    def hear(self, connection: PhoneConnection, message: messages.Message) -> None:
        """Raises UserError with what to tell the phone."""
        self._drop_departed()
        if phone := self._phone_on(connection):
            phone.seat.catch_up()
            try:
                self._hear_seated(phone, connection, phone.aliases.as_meant(message))
            finally:
                phone.refresh(surely=True)
        elif isinstance(message, messages.Hello):
            self._greet(connection, message)
        elif isinstance(message, messages.AskToJoin) and connection in self._invited:
            self._queue(connection, message.name)
        else:
            connection.send({"door": {"state": "unknown"}}, last=True)

    def _hear_seated(self, phone: SeatedPhone, connection: PhoneConnection, message: messages.Message) -> None:
        seat = phone.seat
        match message:
            case messages.OpenTab():
                phone.tab, phone.reading = message.tab, message.note
            case messages.AimAt():
                seat.aim(message.hero, message.target)
            case messages.FillField():
                seat.set_field(message.form, message.field, message.value, message.on)
            case messages.CloseForm():
                seat.close_form()
            case messages.PingMap():
                if painted := phone.painted_map():
                    self._listener.pinged(seat.play.scene_id, *painted.point_at((message.x, message.y)))
            case messages.WhisperToGM():
                self.unread.add(seat.player)
                self.whisper(seat.player, message.text, from_gm=False)
            case messages.AskForPause():
                self.pause_wanted = True
                connection.send({"said": "The GM sees that someone wants a pause, and not who."})
                self._listener.news()
            case messages.Hello() | messages.AskToJoin() | messages.StillHere():
                pass
            case _:
                if wanted := phone.tap(message):
                    self.requests[seat.player] = HeroRequest(self.players[seat.player], wanted)
                    self._tell(seat.player)
                    self._listener.news()

    def _greet(self, connection: PhoneConnection, hello: messages.Hello) -> None:
        if self.keys.player_with(hello.key):
            self._seat(connection, hello.key, hello.tab)
        elif compare_digest(digest(hello.link), digest(self.keys.now.link)):
            self._invited.add(connection)
            connection.send({"door": {"state": "names", "names": [each.name for each in self.players.values()]}})
        else:
            connection.send({"door": {"state": "unknown"}}, last=True)

    def _queue(self, connection: PhoneConnection, name: str) -> None:
        if len(self.waiting) >= MOST_WAITING and connection not in self.waiting:
            raise Refused("Too many phones are waiting. Try again once the GM has let some in.")
        if len(name) > LONGEST_NEW_NAME and not player_called(self.gm, name):
            raise Refused(f"A name has room for {LONGEST_NEW_NAME} characters.")
        taken = {each.number for each in self.waiting.values()}
        free = [number for number in range(10, 100) if number not in taken]
        waiting = self.waiting[connection] = WaitingPhone(name, free[randbelow(len(free))])
        connection.send({"door": {"state": "waiting", "name": name, "number": waiting.number}})
        self._listener.news()

    def _seat(self, connection: PhoneConnection, key: str, tab: messages.Tab) -> None:
        name, player = digest(key), self.keys.now.seated[digest(key)]
        self._invited.discard(connection)
        self.waiting.pop(connection, None)
        if name not in self.phones:
            self.phones[name] = SeatedPhone(PlayerSeat(self.gm, player, self._room), self._painter)
        self.phones[name].connect(connection, tab)
        self.phones[name].refresh()
        self._tell(player)
        self._listener.news()

    def _tell(self, player: str) -> None:
        """Send what is between one player and the GM."""
        whispers = [each.model_dump() for each in self.keys.now.whispers.get(player, ())]
        request = self.requests.get(player)
        for phone in self.phones.values():
            if phone.seat.player == player:
                phone.show({"whispers": whispers, "asked": request.action.label if request else ""})

    def disconnected(self, connection: PhoneConnection) -> None:
        self._invited.discard(connection)
        phone = self._phone_on(connection)
        if phone:
            phone.connection = None
        if self.waiting.pop(connection, None) or phone:
            self._listener.news()

    def _phone_on(self, connection: PhoneConnection) -> SeatedPhone | None:
        return next((each for each in self.phones.values() if each.connection is connection), None)

    def picture(self, key: str, name: str) -> Callable[[], bytes] | None:
        """What makes a picture's bytes, on any thread; None unless that phone's seat may see it."""
        phone = self.phones.get(digest(key))
        if phone is None:
            return None
        phone.seat.catch_up()
        if name.startswith(("map/", "realm/")):
            painted = phone.painted_map() if name.startswith("map/") else phone.painted_realm()
            return partial(bytes, painted.data) if painted and painted.name == name else None
        found = pictured(phone.seat, name)
        if isinstance(found, Creature):
            return partial(bytes, self._painter.token(found))
        return partial(self._painter.handout, found) if found else None

    # What the GM does

    def admit(self, connection: PhoneConnection) -> None:
        if waiting := self.waiting.get(connection):
            player = player_called(self.gm, waiting.name)
            if player is None:
                player = add_player(self.gm, waiting.name)
                self.keys.forget_whispers(player.id)
            key = self.keys.issue(player.id)
            connection.send({"key": key})
            self._seat(connection, key, "act")

    def turn_away(self, connection: PhoneConnection) -> None:
        connection.send({"door": {"state": "refused"}}, last=True)
        self.disconnected(connection)

    def remove(self, name: str) -> None:
        """Revoke a phone's key."""
        if phone := self.phones.pop(name, None):
            phone.seat.leave()
            self.requests.pop(phone.seat.player, None)
            self._due = [each for each in self._due if each is not phone]
            if phone.connection:
                phone.connection.send({"door": {"state": "removed"}}, last=True)
        self.keys.revoke(name)
        self._listener.news()

    def renew_link(self) -> None:
        """The old code lets nobody ask any more. Seated phones stay."""
        for connection in list(self._invited):
            connection.send({"door": {"state": "unknown"}}, last=True)
            self.disconnected(connection)
        self.keys.renew_link()
        self._listener.news()

    def set_read_only(self, on: bool) -> None:
        self._room.read_only = on
        for phone in self.phones.values():
            phone.outdate()
        self._outdate()
        self.keys.change(read_only=on)

    def settle(self, player: str, *, grant: bool) -> None:
        """Answer a player's request for a hero. One that can't be granted stays."""
        if grant and player in self.requests:
            self.requests[player].grant(self.gm)
        self.requests.pop(player, None)
        self._tell(player)
        for phone in () if grant else self.phones.values():
            if phone.connection and phone.seat.player == player:
                phone.connection.send({"said": "The GM has said no to that hero."})
        self._listener.news()

    def whisper(self, player: str, text: str, *, from_gm: bool = True) -> None:
        self.keys.add_whisper(player, text, from_gm=from_gm)
        self._tell(player)
        self._listener.news()

    def mark_read(self, player: str) -> None:
        if player in self.unread:
            self.unread.remove(player)
            self._listener.news()

    def end_pause(self) -> None:
        self.pause_wanted = False
        self._listener.news()

    def ping(self, scene: str, point: Point, elevation: float) -> None:
        for phone in self.phones.values():
            looking = phone.tab == "map" and phone.seat.play.scene_id == scene
            if phone.connection and looking and (painted := phone.painted_map()):
                phone.connection.send({"ping": painted.shares(point, elevation)})
