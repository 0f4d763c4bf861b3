"""One seated phone: what it says goes to its seat, and it is sent the parts of its page that have changed."""

from typing import assert_never

from vtt.campaign.islands import ChooseCourse
from vtt.engine import Action
from vtt.model.public_ids import telling_ids
from vtt.phones import messages
from vtt.phones.aliases import Aliases
from vtt.phones.connection import PhoneConnection
from vtt.phones.painter import PaintedMap, PaintedRealm, PhonePainter
from vtt.seats.player import pages
from vtt.seats.player.fields import Data
from vtt.seats.player.realm import realm_page, town_cards
from vtt.seats.player.seat import PlayerSeat


class SeatedPhone:
    """It outlasts its connection, so that a form is still open after the phone has slept."""

    def __init__(self, seat: PlayerSeat, painter: PhonePainter) -> None:
        self.seat, self._painter = seat, painter
        self.connection: PhoneConnection | None = None
        self.tab: messages.Tab = "act"
        self.reading: str | None = None
        self.aliases = Aliases()
        self._sent: Data = {}
        self._sent_at: int | None = None

    def connect(self, connection: PhoneConnection, tab: messages.Tab) -> None:
        if self.connection:
            self.connection.send({"door": {"state": "elsewhere"}}, last=True)
        self.connection, self.tab, self._sent, self._sent_at = connection, tab, {}, None

    def tap(self, message: messages.Tap) -> Action | None:
        """Returns what is to be put to the GM."""
        seat, for_the_gm = self.seat, None
        match message:
            case messages.TakeOffered():
                for_the_gm = seat.take(message.listing, message.action, message.revision, options=message.options)
            case messages.SubmitForm():
                for_the_gm = seat.submit(message.form, message.revision)
            case messages.AnswerPrompt():
                seat.answer(message.prompt, message.reply)
            case messages.PassThisRound():
                seat.pass_this_round(message.prompt)
            case messages.TakeLateOffer():
                seat.reopen(message.request, message.option, revision=message.revision)
            case messages.PickCourse():
                seat.do(ChooseCourse(island=message.island))
            case messages.UndoOwn():
                seat.turn("undo", revision=message.revision)
            case _:
                assert_never(message)
        seat.spend_revision()
        return for_the_gm

    def painted_map(self) -> PaintedMap | None:
        seat = self.seat
        return None if seat.screen.blank else self._painter.map(seat.play, seat.hero)

    def painted_realm(self) -> PaintedRealm | None:
        return self._painter.realm(self.seat.play.ruleset, self.seat.realm())

    def _map(self) -> Data:
        seat, painted = self.seat, self.painted_map()
        if painted is None:
            return {
                "picture": "",
                "why": "The GM is getting something ready." if seat.screen.blank else "Drawing the map…",
            }
        return {
            "picture": painted.name,
            "scene": seat.play.scene.name,
            "size": painted.size,
            "labels": [{"text": text, "at": at} for text, at in painted.labels],
            "tokens": [pages.token(seat, who, at) for who, at in painted.feet(seat.play).items()],
        }

    def _open_tab(self) -> Data | None:
        match self.tab:
            case "act":
                return pages.act(self.seat)
            case "sheet":
                return pages.sheet(self.seat)
            case "map":
                return self._map()
            case "realm":
                painted = self.painted_realm()
                more = {"picture": painted.name if painted else "", "town": town_cards(self.seat.play)}
                return realm_page(self.seat.realm()) | more
            case "journal":
                return pages.journal(self.seat, self.reading)

    def refresh(self, *, surely: bool = False) -> None:
        """A change that the seat can't see sends nothing, so not even the moment of a secret one is told."""
        seat = self.seat
        seat.catch_up()
        if self.connection and (surely or self._sent_at != seat.revision):
            self._sent_at = seat.revision
            page = {"head": pages.head(seat), "prompt": pages.prompt(seat), "form": pages.form(seat)}
            page = self.aliases.to_send({**page, self.tab: self._open_tab()}, telling_ids(seat.play.campaign))
            self.show({"door": {"state": "seated"}, **page})

    def outdate(self) -> None:
        self._sent_at = None

    def show(self, parts: Data) -> None:
        changed = {name: part for name, part in parts.items() if name not in self._sent or self._sent[name] != part}
        if changed and self.connection:
            self._sent |= changed
            self.connection.send(changed)
