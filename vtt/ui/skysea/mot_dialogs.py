"""The terms of Mot's bargain, and the next hero of a player whose hero is gone."""

from PySide6.QtWidgets import QWidget

from vtt.model import SIDE_MEMBERS
from vtt.rules.skysea.character.sheet import sheet_of
from vtt.rules.skysea.combat.mot import RULE, LayToRest, OfferBargain, successors
from vtt.ui.forms.choices import ChoiceInput
from vtt.ui.forms.inputs import LineInput
from vtt.ui.seat import QtSeat
from vtt.ui.skysea.builder.page import HeroBuilder
from vtt.ui.skysea.library_source import LibrarySource
from vtt.ui.widgets import button, column, heading, label, row
from vtt.ui.widgets.dialog import CommandDialog


class BargainDialog(CommandDialog):
    def __init__(self, seat: QtSeat, window: QWidget, who: str) -> None:
        super().__init__(seat, window, f"Mot's bargain with {seat.play.name(who)}", "Offer it")
        self.who = who
        self.terms = LineInput("A service, a debt or a mark. It stays on the sheet.", 300).describe("What Mot asks")
        rule = label(f"{RULE} The player decides. A hero who accepts has full Life and defenses again.", wrap=True)
        taken = [each for each in sheet_of(seat.play, who).bargains if each.answer == "taken"][-3:]
        earlier = [
            label(f"Already his chosen, since day {each.day}. {each.terms}", "muted", wrap=True) for each in taken
        ]
        self.lay_out(column(rule, *earlier, heading("What Mot asks"), self.terms, None), 560, 190 + 40 * len(taken))
        self.terms.setFocus()

    def command(self) -> OfferBargain:
        return OfferBargain(who=self.who, terms=self.terms.value())


class SuccessorDialog(CommandDialog):
    def __init__(self, sources: LibrarySource, window: QWidget, who: str) -> None:
        seat, name = sources.seat, sources.seat.play.name(who)[:60]
        super().__init__(seat, window, f"After {name}", "Lay to rest")
        self.who, self._sources = who, sources
        self.successor = ChoiceInput(self._choices()).describe("The player carries on with")
        text = (
            f"{name} leaves the party, and is kept under Table › Roster. The player carries on with a new hero, or "
            "with a hero or ally whom nobody plays. A player with a phone can also make one there."
        )
        choice = row(self.successor, button("Make a new hero…", self._build))
        choice.setStretch(0, 1)
        self.lay_out(column(label(text, wrap=True), heading("The player carries on with"), choice, None), 560, 200)

    def _choices(self) -> dict[str | None, str]:
        free = [(each.id, f"{each.name} ({SIDE_MEMBERS[each.side].lower()})") for each in successors(self.seat.play)]
        return dict([(None, "Nobody yet"), *free])

    def _build(self) -> None:
        before, builder = set(self._choices()), HeroBuilder(self._sources, self)
        builder.accepted.connect(lambda: self._succeed(next(iter(self._choices().keys() - before), None)))
        builder.open()

    def _succeed(self, successor: str | None) -> None:
        if self.seat.do(LayToRest(who=self.who, successor=successor)):
            self.seat.select(successor)
            self.accept()

    def command(self) -> LayToRest:
        return LayToRest(who=self.who, successor=self.successor.value())
