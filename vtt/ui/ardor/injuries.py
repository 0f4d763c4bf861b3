"""Saying what an injury is, with the examples to choose from."""

from PySide6.QtWidgets import QRadioButton, QWidget

from vtt.engine import Command
from vtt.rules.ardor.actions.attacks import Describe, Injure
from vtt.rules.ardor.character.ranks import PERMANENT_FROM
from vtt.rules.ardor.character.sheet import LONGEST_NAME, Harm, key, named, sheet_of
from vtt.rules.ardor.content.catalog import SampleInjury, rule, sample_injuries
from vtt.ui.ardor.chips import DieChip, chip_flow
from vtt.ui.ardor.traits import HARMS, rank_input
from vtt.ui.forms.choices import ChoiceInput
from vtt.ui.forms.inputs import FlagInput, LineInput
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import Elided, caption, clear, column, frame, heading, label, row, scrolling
from vtt.ui.widgets.dialog import CommandDialog


class InjuryDialog(CommandDialog):
    """Describes an injury that has been taken, or gives one that the story calls for."""

    def __init__(self, seat: QtSeat, command: Describe | Injure, parent: QWidget) -> None:
        play = seat.play
        super().__init__(seat, parent, command.label(play), "Write it down")
        self._command = command
        self.words = LineInput("Choose an example, or type your own", LONGEST_NAME).describe("Description")
        self.permanent = FlagInput(
            "Permanent", f"Only a d{PERMANENT_FROM} injury can be. Healing turns it into a d8 aspect."
        )
        self.examples: dict[str, DieChip] = {}
        self._examples = column()
        title = Elided(command.label(play), "title")
        if isinstance(command, Describe):
            injury = named(sheet_of(play, command.who).injuries, command.injury)
            self._rank, self._harm = (injury.rank, injury.harm) if injury else (0, None)
            self.attacker = QRadioButton(caption(f"{command.describer(play)[:30]} says what it is"))
            self.victim = QRadioButton(caption(f"{play.name(command.who)[:30]} does, for 1 Ardor"))
            self.attacker.setEnabled(seat.may_do(command.but(by_victim=False)))
            self.victim.setEnabled(seat.may_do(command.but(by_victim=True)))
            (self.victim if command.by_victim or not self.attacker.isEnabled() else self.attacker).setChecked(True)
            self.victim.toggled.connect(self._check)
            self.words.setText(command.description)
            title.setText(f"{play.name(command.who)}'s d{self._rank} injury")
            settings = row(self.attacker, self.victim, None, spacing=16)
        else:
            self._rank, self._harm = command.rank, command.harm
            self.rank = rank_input(command.rank).describe("Rank").on_change(self._set_rank)
            self.harm = ChoiceInput(letters=12).offer(HARMS, command.harm)
            self.harm.describe("Injury to the").on_change(self._set_harm)
            settings = row(label("Rank", "muted"), self.rank, label("to the", "muted"), self.harm, None)
        examples = scrolling(frame(column(self._examples, None)))
        about = label(rule("injuries"), "muted", wrap=True)
        self.lay_out(column(title, about, settings, row(self.words, self.permanent), examples, spacing=10), 620, 440)
        self.words.changed.connect(self._check)
        self.permanent.changed.connect(self._check)
        self._show_examples()
        self.words.selectAll()
        self.words.setFocus()
        seat.changed.connect(self.reject)

    def _set_rank(self, rank: int) -> None:
        self._rank = rank
        self._show_examples()

    def _set_harm(self, harm: Harm) -> None:
        self._harm = harm
        self._show_examples()

    def _show_examples(self) -> None:
        clear(self._examples)
        self.examples = {}
        samples = sample_injuries(self._harm, self._rank)
        for title, lasting in (("Examples", False), ("Permanent examples", True)):
            chips = {each.name: self._chip(each) for each in samples if each.permanent == lasting}
            self.examples |= chips
            if chips:
                self._examples.addWidget(heading(title))
                self._examples.addWidget(chip_flow(chips.values()))
        self.permanent.setEnabled(self._rank >= PERMANENT_FROM)
        self.permanent.setChecked(self.permanent.isChecked() and self.permanent.isEnabled())
        self._check()

    def _chip(self, sample: SampleInjury) -> DieChip:
        def take() -> None:
            self.words.setText(sample.name)
            self.permanent.setChecked(sample.permanent)
            self._check()

        chip = DieChip(sample.name, None, take)
        chip.setCheckable(True)
        return chip

    def command(self) -> Command:
        words, permanent = self.words.text(), self.permanent.isChecked()
        if isinstance(self._command, Describe):
            return self._command.checked(description=words, permanent=permanent, by_victim=self.victim.isChecked())
        return self._command.checked(name=words, permanent=permanent, rank=self._rank, harm=self._harm)

    def _check(self) -> None:
        for name, chip in self.examples.items():
            chip.setChecked(key(name) == key(self.words.text()))
        self.check()
