"""The selected people's lore and regard, with a button for each thing that a hero beside them can do."""

from functools import partial

from PySide6.QtWidgets import QWidget

from vtt.campaign.people import help_for, helpers_of
from vtt.engine.people.census import lore_in_words, person_of, regard_of, where_in_words
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import Elided, button, clear, column, frame, label, row
from vtt.words import capitalised


class PersonSheet(QWidget):
    """Hidden unless people are selected."""

    def __init__(self, seat: QtSeat) -> None:
        super().__init__()
        self.seat = seat
        self._shown: object = None
        self.facts, self._rows = label(wrap=True), column(spacing=3)
        self.setLayout(column(self.facts, self._rows))
        self.hide()

    def refresh(self) -> None:
        seat, play = self.seat, self.seat.play
        person = person_of(play, seat.selected or "")
        self.setVisible(person is not None)
        if person is None:
            return
        community, lore = play.campaign.communities.get(person.community), lore_in_words(play, person.lore)
        state = f"{capitalised(where_in_words(play.campaign, person))}, and {regard_of(play.campaign, person)}"
        lines = [state, community.name if community else "", f"Lore: {', '.join(lore)}" * bool(lore), person.notes]
        self.facts.setText("\n".join(line[:300] for line in lines if line))
        heroes = (hero for hero in helpers_of(play, person) if seat.may_play(hero.id))
        offered = [(hero.name, list(help_for(play, hero.id, person))) for hero in heroes]
        if offered == self._shown:
            return
        self._shown = offered
        clear(self._rows)
        for name, actions in offered:
            line = row(Elided(name, "muted"), spacing=3)
            line.setStretch(0, 1)
            for action in actions:
                verb, about = action.id.partition(":")[0].title(), f"{action.label}: {action.note}\n{action.tip}"
                line.addWidget(button(verb, partial(seat.act, action), "chip", about=about))
            self._rows.addWidget(frame(line))
