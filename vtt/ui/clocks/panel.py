"""The GM's list of the clocks and triggers of the scene and the campaign."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from vtt.engine.clocks.ticking import scheduled_in
from vtt.engine.clocks.words import TICKS, fault_of, sentence, title_of
from vtt.engine.commands.clocks import ArmScheduled, DeleteScheduled, DisarmScheduled, SetOff, TickClock
from vtt.model import Clock, Key, Trigger
from vtt.ui.clocks.dialogs import ClockDialog, TriggerDialog
from vtt.ui.clocks.dials import Dial
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import Elided, Item, button, clickable, column, discard, frame, label, row, scrolling
from vtt.ui.widgets.popups import drop_down

_EMPTY = (
    "Nothing is armed here.\n\nA clock counts rounds or days toward something. A trigger makes things happen when a "
    "round starts, someone enters a span, a creature drops or a clock fills."
)


class _Listing(NamedTuple):
    """All that a card shows."""

    record: Clock | Trigger
    title: str
    sentence: str
    fault: str | None
    waits: bool
    """It is waiting, and the strip is free for what it may ask."""


class ClockPanel(QWidget):
    def __init__(self, seat: QtSeat) -> None:
        super().__init__()
        self.seat = seat
        self.cards: dict[Key, QWidget] = {}
        self._listed: dict[Key, _Listing] = {}
        self._cards, self._empty = column(), label(_EMPTY, "muted", wrap=True)
        add = row(
            button("+ Clock", lambda: ClockDialog(seat, self).open()),
            button("+ Trigger", lambda: TriggerDialog(seat, self).open()),
        )
        self.setLayout(column(add, scrolling(frame(column(self._empty, self._cards, None))), margin=10))
        seat.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        listed = {key: self._listing(record) for key, record in scheduled_in(self.seat.play).items()}
        for key in [key for key in self.cards if listed.get(key) != self._listed[key]]:
            self._cards.removeWidget(self.cards[key])
            discard(self.cards.pop(key))
        for index, (key, listing) in enumerate(listed.items()):
            if key not in self.cards:
                self.cards[key] = self._card(key, listing)
                self._cards.insertWidget(index, self.cards[key])
        self._listed = listed
        self._empty.setVisible(not listed)

    def _listing(self, record: Clock | Trigger) -> _Listing:
        play, waits = self.seat.play, record.state == "waiting" and not self.seat.pending
        return _Listing(record, title_of(play, record), sentence(play, record), fault_of(play, record), waits)

    def _card(self, key: Key, listing: _Listing) -> QWidget:
        record, do = listing.record, self.seat.do
        facts = [{"armed": "Armed", "waiting": "Waiting for you", "spent": "Spent"}[record.state]]
        top: list[Item] = [Elided(listing.title, "muted" if record.state == "spent" else "strong"), None]
        if isinstance(record, Clock):
            facts += [TICKS[record.ticks], *["secret"] * record.secret, *["campaign"] * (key[0] == "clocks")]
            back = button("−", partial(do, TickClock(key=key, by=-1)), "chip", about=f"Turn {record.title} back")
            dial = Dial(record)
            clickable(dial)
            dial.clicked.connect(lambda: do(TickClock(key=key)))
            top = [
                dial,
                back,
                button("+", partial(do, TickClock(key=key)), "chip", about=f"Tick {record.title}"),
            ]
        facts += ["repeats"] * record.repeats
        body = column(row(*top, self._more(key, listing), spacing=4), margin=8, spacing=4)
        # What has happened has often taken its own span away, and is better left unsaid.
        if record.state != "spent":
            for text, role in ((listing.sentence, ""), (listing.fault, "error")):
                if text:
                    body.addWidget(label(text[:600], role, wrap=True))
        last = row(label(" · ".join(facts), "muted", wrap=True))
        last.setStretch(0, 1)
        if listing.waits:
            last.addWidget(button("Now", partial(do, SetOff(key=key)), "primary"))
        last.addWidget(button("Edit…", partial(self._edit, key), "chip"))
        body.addLayout(last)
        return frame(body, "notice" if record.state == "waiting" else "card")

    def _more(self, key: Key, listing: _Listing) -> QPushButton:
        made, do = button("", role="flat", icon="more", about=f"More for {listing.title}"), self.seat.do
        menu = QMenu(made)
        if listing.record.effects:
            menu.addAction("Set it off now", partial(do, SetOff(key=key)))
        if listing.record.state != "armed":
            menu.addAction("Arm it again", partial(do, ArmScheduled(key=key)))
        if listing.record.state != "spent":
            menu.addAction("Disarm it", partial(do, DisarmScheduled(key=key)))
        menu.addAction("Delete", partial(do, DeleteScheduled(key=key)))
        made.clicked.connect(lambda: drop_down(menu, made))
        return made

    def _edit(self, key: Key) -> None:
        (ClockDialog if key[-2] == "clocks" else TriggerDialog)(self.seat, self, key).open()
