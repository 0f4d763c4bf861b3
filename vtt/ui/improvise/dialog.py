"""Making up a challenge: who rolls what, how hard it is or against whom, and what is at stake."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from vtt.engine import Choice
from vtt.engine.advice import Chance
from vtt.engine.commands.improvise import Improvise, usual_stakes
from vtt.engine.effects import ChallengeEffect, effects_in_words
from vtt.ui import theme
from vtt.ui.forms.choices import ChoiceInput, MenuInput
from vtt.ui.forms.effects import EffectsInput
from vtt.ui.forms.groups import Form
from vtt.ui.forms.inputs import FlagInput, LineInput, NumberInput
from vtt.ui.group.members import Group
from vtt.ui.improvise.adjusting import NextRollCard
from vtt.ui.improvise.chips import ChipChoice
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import Elided, clear, column, frame, heading, label, row, scrolling, tip
from vtt.ui.widgets.dialog import CommandDialog
from vtt.ui.widgets.odds_bar import OddsBar

_PARTY = ""
"""The key of the party's chip, which no creature has."""
_MOST_ODDS = 8
_FAILS = (Chance("failure", 1),)
"""The odds of someone who is in no state to roll."""


class ImproviseDialog(CommandDialog):
    """Each row of chips sets some fields of `challenge`, and the inputs beside them set the same fields freely."""

    def __init__(self, seat: QtSeat, parent: QWidget, start: ChallengeEffect | None = None) -> None:
        super().__init__(seat, parent, "Improvise", "Roll")
        play, kind = seat.play, seat.play.ruleset.effects.challenge
        assert kind is not None
        self._cast = {each.id: each.name for each in play.present() if each.sheet}
        self._party = tuple(
            each.id for each in play.present() if each.sheet and each.in_party and each.status != "fled"
        )
        first = start or kind()
        chosen = first.creatures or Group.of(seat).members or (seat.selected,)
        rollers = tuple(who for who in chosen if who in self._cast) or self._party
        against = first.against if start else seat.target
        self.challenge = first.but(whom="named", creatures=rollers, against=against if against in self._cast else "")
        self._ways = first.ways(play)
        self.who, self.stakes = ChipChoice(self._choose_who), ChipChoice(self._choose_stakes)
        self.ways = ChipChoice(lambda name: self.change(**self._ways[name]))
        self.grades = ChipChoice(lambda name: self.change(**kind.grades[name], against=""))
        self.who.offer([(_PARTY, "The party", ""), *((who, self._cast[who][:20], "") for who in self._party)])
        self.ways.offer((name, name, "") for name in self._ways)
        self.grades.offer((name, f"{name} {'/'.join(map(str, to.values()))}", "") for name, to in kind.grades.items())
        self.keep = FlagInput("Keep it in the library", "Or keep it after the roll, under the Improvise card's ▾.")
        self.next_roll, self._odds = NextRollCard(seat), column(spacing=2)
        self.odds: dict[str, OddsBar] = {}
        self.form = self._make_form()
        side = frame(column(heading("Odds"), self._odds, None, self.next_roll))
        side.setFixedWidth(theme.px(190))
        self.next_roll.setFixedSize(theme.px(190), theme.px(80))
        self.lay_out(row(scrolling(frame(column(self.form, None))), side, spacing=14), 980, 560, self.keep)
        seat.adviser.ready.connect(self._show_odds)
        self.form.set_value(dict(self.challenge))
        self._offer_stakes()
        self.change()
        self.form.inputs["text"].setFocus()

    def _make_form(self) -> Form:
        play, form = self.seat.play, Form()
        form.add("text", "What", LineInput("Leap the gap (optional)", 80))
        others = form.hold("creatures", "Who rolls", MenuInput(lambda: self._cast, "", "Anyone…", 150))
        rollers = row(self.who, others)
        rollers.setStretch(0, 1)
        form.rows.addRow(label("Who", "muted"), rollers)
        form.rows.addRow(label("Rolls", "muted"), self.ways)
        form.rows.addRow(label("How hard", "muted"), self.grades)
        numbers = row()
        for field in (each for each in self.challenge.own_fields(play) if each.kind == "number"):
            numbers.addWidget(label(field.label, "muted"))
            numbers.addWidget(form.hold(field.name, field.label, NumberInput(field.low, field.high)))
        opponents = ChoiceInput([Choice("", "Nobody"), *(Choice(*pair) for pair in self._cast.items())], 14)
        form.rows.addRow(
            "", row(numbers, label("or against", "muted"), form.hold("against", "Against", opponents), None)
        )
        form.rows.addRow(label("Stakes", "muted"), self.stakes)
        for outcome, name in self.challenge.outcomes.items():
            effects = form.add(outcome, name, EffectsInput(play, lambda: {"whom": "cause"}, nested=True))
            effects.add.setAccessibleName(f"Add an effect on a {name.lower()}")
        for name, each in form.inputs.items():
            each.on_change(partial(self._edit, name))
        return form

    def _edit(self, name: str, value: object) -> None:
        self.change(**{name: value})

    def _choose_who(self, key: str) -> None:
        """From the whole party, a click picks one out. After that it adds or takes away."""
        now = () if set(self.challenge.creatures) == set(self._party) else self.challenge.creatures
        toggled = tuple(who for who in now if who != key) if key in now else (*now, key)
        self.change(creatures=self._party if key == _PARTY else toggled)

    def _offer_stakes(self) -> None:
        play, names = self.seat.play, self.challenge.outcomes
        self._stakes = usual_stakes(play, self.challenge)
        self.stakes.offer(
            (name, name, "\n".join(f"{names[key]}: {effects_in_words(play, some)}" for key, some in to.items() if some))
            for name, to in self._stakes.items()
        )

    def _choose_stakes(self, name: str) -> None:
        self.change(**self._stakes[name])

    def _matching(self, choices: Mapping[str, Mapping[str, object]]) -> list[str]:
        now = dict(self.challenge)
        return [name for name, values in choices.items() if all(now[key] == value for key, value in values.items())]

    def change(self, **values: object) -> None:
        old, self.challenge = self.challenge, self.challenge.but(**values)
        if self.challenge.against != old.against:
            # Stakes that named the old opponent go over to the new one.
            preset = self._matching(self._stakes)
            self._offer_stakes()
            self.challenge = self.challenge.but(**self._stakes.get(preset[0], self._stakes["None"]) if preset else {})
        challenge = self.challenge
        for name, each in self.form.inputs.items():
            if each.value() != getattr(challenge, name):
                each.set_value(getattr(challenge, name))
        everyone = bool(self._party) and set(challenge.creatures) == set(self._party)
        self.who.light([_PARTY] if everyone else challenge.creatures)
        self.ways.light(self._matching(self._ways))
        self.grades.light([] if challenge.against else self._matching(challenge.grades))
        self.stakes.light(self._matching(self._stakes))
        self.check()
        self._show_odds()

    def _show_odds(self) -> None:
        seat, challenge = self.seat, self.challenge
        rollers = [who for who in challenge.creatures if who in seat.play.scene.placements][:_MOST_ODDS]
        if rollers != list(self.odds):
            clear(self._odds)
            self.odds = {who: OddsBar() for who in rollers}
            for who, bar in self.odds.items():
                self._odds.addWidget(Elided(self._cast[who]))
                self._odds.addWidget(bar)
        for who, bar in self.odds.items():
            roll = challenge.bare_roll(seat.play, who)
            refusal = roll.barred(seat.play)
            advice = None if refusal else seat.adviser.on_action(roll)
            bar.chances = advice.chances if advice else _FAILS if refusal else ()
            words = refusal.reason if refusal else advice.tip.partition("\n")[0] if advice else ""
            bar.setToolTip(tip(words))
            bar.setAccessibleName(f"{self._cast[who]}: {words}")
            bar.update()

    def command(self) -> Improvise:
        return Improvise(challenge=self.challenge, keep=self.keep.value())
