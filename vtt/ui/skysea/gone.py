"""A banner for a hero who is gone, with the next thing to decide. The hero's menu has the same choices."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from vtt.model import Creature
from vtt.rules.skysea.character.sheet import sheet_of
from vtt.rules.skysea.combat.mot import AnswerBargain, OfferBargain, standing
from vtt.ui.seat import QtSeat
from vtt.ui.shell.notices import Banners
from vtt.ui.shell.parts import Parts

_Choices = list[tuple[str, Callable[[], object]]]


class GoneHeroes(QObject):
    def __init__(self, seat: QtSeat, banners: Banners, parts: Parts, window: QWidget) -> None:
        super().__init__(window)
        self.seat, self._banners, self._parts = seat, banners, parts
        self._told: dict[str, object] = {}
        seat.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        seat, campaign = self.seat, self.seat.play.campaign
        heroes = campaign.creatures.values() if seat.past is None else ()
        gone = [hero for hero in heroes if standing(hero)]
        told: dict[str, object] = {hero.id: (self._words(hero), seat.for_players) for hero in gone}
        for who in self._told.keys() - told.keys():
            self._banners.take(f"gone:{who}")
        for hero in gone:
            if told[hero.id] != self._told.get(hero.id):
                self._banners.put(f"gone:{hero.id}", self._words(hero), self._choices(hero), dismiss="Later")
        self._told = told

    def _words(self, hero: Creature) -> str:
        play, name = self.seat.play, hero.name[:60]
        if standing(hero) == "undecided":
            return f"{name}'s soul has drifted away. Mot, the god of Death, may take notice."
        if standing(hero) == "offered":
            terms = sheet_of(play, hero.id).bargains[-1].terms[:300]
            return f"Mot offers {name} life again, as one of his chosen. {terms}".strip()
        player = play.campaign.players.get(hero.player or "")
        return f"{name} is gone for good. {player.name[:60] if player else 'The player'} needs another hero."

    def _open(self, dialog: str, who: str) -> None:
        self._parts.call(f"skysea.mot_dialogs:{dialog}", who=who).open()

    def _choices(self, hero: Creature) -> _Choices:
        do, who = self.seat.do, hero.id
        if standing(hero) == "offered":
            return [
                ("Take the bargain", partial(do, AnswerBargain(who=who))),
                ("Refuse it", partial(do, AnswerBargain(who=who, take=False))),
            ]
        if self.seat.for_players:
            return []
        if standing(hero) == "final":
            return [("Another hero…", partial(self._open, "SuccessorDialog", who))]
        return [
            ("Offer Mot's bargain…", partial(self._open, "BargainDialog", who)),
            ("Mot takes no notice", partial(do, OfferBargain(who=who, noticed=False))),
        ]

    def add_entries(self, menu: QMenu, who: str) -> None:
        hero = self.seat.play.creature(who)
        if standing(hero):
            for text, slot in self._choices(hero):
                menu.addAction(text, slot)
        if standing(hero) == "final" and not self.seat.for_players:
            menu.addAction("Offer Mot's bargain after all…", partial(self._open, "BargainDialog", who))
