"""A character's skills by rank, each rank with what it means and how many a new hero has."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from vtt.rules.ardor.character.new_hero import SKILL_RANKS
from vtt.rules.ardor.character.ranks import RANKS, UNSKILLED, meaning
from vtt.rules.ardor.content.catalog import Skill
from vtt.ui.forms.choices import ChipsInput
from vtt.ui.widgets import clear, column, heading, label, row


class SkillRanks(QWidget):
    changed = Signal()

    def __init__(self, skills: Callable[[], Sequence[Skill]]) -> None:
        super().__init__()
        self._skills, self._counted = skills, False
        self.ranks: dict[str, int] = {}
        self.inputs: dict[int, ChipsInput] = {}
        self._rows = column(spacing=3)
        self.setLayout(self._rows)

    def show_ranks(self, ranks: Mapping[str, int], *, counted: bool) -> None:
        """With `counted`, each rank is set against a new hero's allowance."""
        self.ranks = {skill: rank for skill, rank in ranks.items() if rank != UNSKILLED}
        self._counted, self._tallies = counted, {rank: label(role="muted") for rank in RANKS[1:]}
        clear(self._rows)
        names = {skill.id: skill.name for skill in self._skills()}
        for rank in reversed(RANKS):
            self._rows.addLayout(row(heading(f"Skills at d{rank}"), None, self._tallies.get(rank)))
            self._rows.addWidget(label(meaning(rank), "muted", wrap=True))
            if rank != UNSKILLED:
                self.inputs[rank] = ChipsInput(names).describe(f"Skills at d{rank}")
                self._rows.addWidget(self.inputs[rank].on_change(partial(self._train, rank)))
                self._rows.addSpacing(4)
        self._follow()

    def _train(self, rank: int, skills: Sequence[str]) -> None:
        """A skill that is added at one rank leaves any other."""
        self.ranks = {skill: has for skill, has in self.ranks.items() if has != rank} | dict.fromkeys(skills, rank)
        self._follow(but=rank)
        self.changed.emit()

    def _follow(self, but: int | None = None) -> None:
        for rank, chips in self.inputs.items():
            held = tuple(skill for skill, has in self.ranks.items() if has == rank)
            if rank != but:
                chips.set_value(held)
            allowed = SKILL_RANKS.get(rank, 0)
            tally = f"{len(held)} of a new hero's {allowed}" if allowed else "beyond a new hero" * bool(held)
            self._tallies[rank].setText(tally if self._counted else "")
