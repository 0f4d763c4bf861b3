"""The pool builder's top line: on whom or what the roll is made."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from vtt.engine import Play
from vtt.model import Spot
from vtt.rules.ardor.actions.attacks import PoolAttack
from vtt.rules.ardor.actions.base import PoolAction
from vtt.rules.ardor.actions.maneuvers import Maneuver, Negate
from vtt.rules.ardor.actions.moves import Dash, next_spans
from vtt.rules.ardor.actions.subterfuge import SlipPast
from vtt.rules.ardor.character.sheet import LONGEST_NAME, key, named, sheet_of
from vtt.rules.ardor.combat.recovery import Heal
from vtt.rules.ardor.combat.state import EVERYWHERE, current_stage, span_name
from vtt.rules.ardor.combat.turns import everyone
from vtt.rules.ardor.content.catalog import book, skill_of
from vtt.rules.ardor.display.action_list import healings, negate, put_on, removable, removable_elsewhere, sample_for
from vtt.rules.ardor.rolls.aspects import holder_name
from vtt.ui.ardor.chips import DieChip, chip_flow
from vtt.ui.ardor.traits import rank_input
from vtt.ui.forms.choices import ChoiceInput
from vtt.ui.forms.inputs import Input, LineInput
from vtt.ui.widgets import Elided, clear, column, label, row


class PoolAim(QWidget):
    """The line's inputs are made anew for each kind of roll, and are in `inputs` by their names."""

    def __init__(self, change: Callable[[PoolAction], object], for_players: bool) -> None:
        super().__init__()
        self._change, self._for_players = change, for_players
        self._shown: object = None
        self.inputs: dict[str, Input[Any]] = {}
        self.samples: dict[str, DieChip] = {}
        self._column = column()
        self.setLayout(self._column)

    def show_action(self, play: Play, pool_action: PoolAction) -> None:
        self.play, self.pool_action = play, pool_action
        held = (
            (pool_action.aspect.section, pool_action.aspect.holder)
            if isinstance(pool_action, Maneuver | Negate)
            else None
        )
        if (shown := (play, type(pool_action), pool_action.other, held)) != self._shown:
            self._shown = shown
            self._build()
        if isinstance(pool_action, Maneuver):
            self.inputs["Aspect"].set_value(pool_action.aspect.name)
            for aspect, chip in self.samples.items():
                chip.setChecked(key(aspect) == key(pool_action.aspect.name))

    def _set(self, field: str, value: object) -> None:
        self._change(self.pool_action.but(**{field: value}))

    def _add(self, name: str, control: Input[Any]) -> None:
        self.inputs[name] = control.describe(name)
        self._line.addWidget(label(name, "muted"))
        self._line.addWidget(control)
        self._line.addSpacing(self._line.spacing())

    def _choose(self, name: str, choices: list[tuple[Any, str]], now: object, pick: Callable[[Any], object]) -> None:
        letters = min(34, max((len(text) for _, text in choices), default=0))
        choice = ChoiceInput(letters=min(letters, 14) if name in ("On", "Against") else letters)
        # The first line stands in for a value that is not on offer, so choosing that line again counts too.
        choice.activated.connect(lambda: pick(choice.value()))
        self._add(name, choice.offer(dict(choices), now))

    def _people(self) -> list[tuple[Any, str]]:
        return [(who, self.play.name(who)) for who in everyone(self.play) if who != self.pool_action.who]

    def _against(self, nobody: str = "Nobody") -> None:
        self._choose("Against", [(None, nobody), *self._people()], self.pool_action.other, partial(self._set, "other"))

    def _build(self) -> None:
        focused = next((name for name, control in self.inputs.items() if control.hasFocus()), "")
        clear(self._column)
        self.inputs, self.samples, self._line = {}, {}, row()
        self._column.addLayout(self._line)
        play, pool_action = self.play, self.pool_action
        match pool_action:
            case Maneuver():
                self._maneuver(pool_action)
            case Negate():
                near = removable(play, pool_action.who, pool_action.other)
                refs = dict.fromkeys((*near, *removable_elsewhere(play, pool_action.who), pool_action.aspect))
                aspects = [(ref, f"{ref.name}, on {holder_name(play, ref)}") for ref in refs]
                self._choose(
                    "Aspect", aspects, pool_action.aspect, lambda ref: self._change(negate(play, pool_action.who, ref))
                )
                self._against()
            case Heal():
                self._heal(pool_action)
            case Dash():
                spans = dict.fromkeys((*next_spans(play, pool_action.who), pool_action.to.span))
                names = [(span, span_name(play, span)) for span in spans]
                self._choose("To", names, pool_action.to.span, lambda span: self._set("to", Spot(span=span)))
                self._against()
            case SlipPast():
                stage = current_stage(play)
                guard = play.name(pool_action.other) if pool_action.other else "whoever keeps the best watch"
                words = f"{play.name(pool_action.who)}, the least sneaky, rolls for all against {guard}"
                self._line.addWidget(Elided(f"{stage.name}: {words}" if stage else words))
            case _:
                self._against("Choose someone" if isinstance(pool_action, PoolAttack) else "Nobody")
        self._line.addStretch(1)
        if focused in self.inputs:
            self.inputs[focused].setFocus()

    def _heal(self, pool_action: Heal) -> None:
        cases = {(each.patient, each.injury): each for each in healings(self.play, pool_action.who, pool_action.other)}
        names = []
        for patient, name in cases:
            injury = named(sheet_of(self.play, patient).injuries, name)
            names.append(((patient, name), f"{self.play.name(patient)}: {injury.title if injury else name}"))
        self._choose("Injury", names, (pool_action.patient, pool_action.injury), lambda case: self._change(cases[case]))

    def _maneuver(self, pool_action: Maneuver) -> None:
        play = self.play
        self._add("Aspect", LineInput("Any words", LONGEST_NAME).on_change(self._rename))
        spans = [span.id for span in play.scene.spans.values() if span.known and not span.sky]
        holders = [
            *((("aspects", who), play.name(who)) for who in everyone(play)),
            *((("scene", span), f"Place: {span_name(play, span)}") for span in spans),
            (("scene", EVERYWHERE), "The whole scene"),
        ]
        self._choose("On", holders, (pool_action.aspect.section, pool_action.aspect.holder), self._put_on)
        self._against()
        if not self._for_players:
            self._add("Rank", rank_input(pool_action.rank).on_change(partial(self._set, "rank")))
        for sample in book().maneuvers:
            about = f"{sample.how} Usually by {skill_of(play, sample.skill).name}."
            self.samples[sample.aspect] = DieChip(sample.aspect, None, partial(self._sample, sample.aspect), about)
            self.samples[sample.aspect].setCheckable(True)
        self._column.addWidget(chip_flow(self.samples.values()))

    def _rename(self, name: str) -> None:
        if isinstance(self.pool_action, Maneuver):
            self._set("aspect", self.pool_action.aspect.checked(name=name))

    def _put_on(self, holder: tuple[str, str]) -> None:
        if isinstance(self.pool_action, Maneuver):
            self._change(put_on(self.play, self.pool_action, *holder))

    def _sample(self, aspect: str) -> None:
        pool_action = self.pool_action
        if isinstance(pool_action, Maneuver):
            holder = (
                pool_action.aspect.holder
                if pool_action.aspect.section == "aspects" and pool_action.aspect.holder != pool_action.who
                else None
            )
            self._change(
                sample_for(self.play, pool_action.who, pool_action.other or holder, aspect).but(rank=pool_action.rank)
            )
