"""The forms in which the GM writes a clock or a trigger."""

from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from vtt.campaign.effect_list import likely_entry, presets
from vtt.engine.clocks.ticking import clock_choices, scheduled_at
from vtt.engine.clocks.words import SIDES, TICKS, sentence
from vtt.engine.commands.clocks import SetClock, SetTrigger
from vtt.engine.effects.base import as_effects, creature_choices, span_choices
from vtt.model import Clock, Key, Trigger
from vtt.model.clock import MOST_SEGMENTS
from vtt.seats import ChangeSet
from vtt.ui.forms.choices import ChoiceInput, SegmentsInput
from vtt.ui.forms.effects import EffectsInput
from vtt.ui.forms.groups import InputGroup
from vtt.ui.forms.inputs import FlagInput, LineInput, NumberInput
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import Item, button, column, frame, heading, label, row, scrolling
from vtt.ui.widgets.dialog import CommandDialog
from vtt.words import capitalised

_WHEN = {"round": "A round starts", "enters": "Someone enters", "drops": "A creature drops", "clock": "A clock fills"}


def _usual_span(seat: QtSeat) -> str:
    """Where the selected creature is, or else one of the party."""
    play = seat.play
    ground = [str(choice.value) for choice in span_choices(play)]
    near = (seat.selected, *(each.id for each in play.present() if each.in_party))
    return next((span for who in near if who and (span := play.place(who).span) in ground), ground[0] if ground else "")


class _ScheduledDialog(CommandDialog):
    """Some fields, over the effects, over the whole in a sentence."""

    def __init__(self, seat: QtSeat, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(seat, parent, title, verb)
        self.form = InputGroup()
        self.effects = EffectsInput(seat.play, self.likely)
        self.sentence = label(role="muted", wrap=True)
        for each in (self.form, self.effects):
            each.changed.connect(self.refresh)
        seat.changed.connect(self._close_with_scene)

    def arrange(self, effects: str, *rows: Item) -> None:
        self.form.setLayout(column(*rows, spacing=8))
        body = column(
            self.form, heading(effects), scrolling(frame(column(self.effects, None))), self.sentence, spacing=8
        )
        body.setStretch(2, 1)
        self.lay_out(body, 720, 620)

    def likely(self) -> dict[str, object]:
        return self.about(_usual_span(self.seat))

    def about(self, span: str) -> dict[str, object]:
        return {"span": span, "spans": (span,) * bool(span), "entry": likely_entry(self.seat.play)}

    def record(self) -> Clock | Trigger:
        raise NotImplementedError

    def refresh(self) -> None:
        self.sentence.setText(sentence(self.seat.play, self.record())[:400])
        self.check()

    def _close_with_scene(self, change: ChangeSet) -> None:
        if change.everything:
            self.reject()


def _named(name: str, *items: Item) -> QLayout:
    return row(label(name, "muted"), *items, spacing=8)


class ClockDialog(_ScheduledDialog):
    def __init__(self, seat: QtSeat, parent: QWidget, key: Key | None = None) -> None:
        super().__init__(seat, parent, "Edit the clock" if key else "New clock", "Save" if key else "Add the clock")
        old = scheduled_at(seat.play, key) if key else None
        in_fight = seat.play.ruleset.effects.round_number(seat.play)
        self._key, self._clock = (
            key,
            old if isinstance(old, Clock) else Clock(id="", ticks="round" if in_fight else "gm"),
        )
        hold = self.form.hold
        name = hold("name", "Name", LineInput("The tide comes in", 200))
        ticks = SegmentsInput({value: capitalised(text) for value, text in TICKS.items()})
        home = SegmentsInput({False: "This scene", True: "The campaign"})
        self.arrange(
            "When it fills",
            _named("Name", name),
            _named(
                "Segments",
                hold("segments", "Segments", NumberInput(1, MOST_SEGMENTS)),
                _named("Filled", hold("filled", "Filled", NumberInput(0, MOST_SEGMENTS))),
                _named("Ticked", hold("ticks", "Ticked", ticks, "A round ticks it as it ends.")),
                None,
            ),
            _named(
                "Belongs to",
                hold("in_campaign", "Belongs to", home, "A clock of the campaign shows in every scene."),
                hold("secret", "Secret", FlagInput("Secret"), "The players don't see it."),
                hold("repeats", "Starts again when full", FlagInput("Starts again when full")),
                None,
            ),
        )
        self.form.set_value({**dict(self._clock), "in_campaign": bool(key and key[0] == "clocks")})
        self.effects.set_value(tuple(as_effects(self._clock.effects)))
        self.refresh()
        name.setFocus()

    def likely(self) -> dict[str, object]:
        return self.about("") if self.form.value()["in_campaign"] else super().likely()

    def record(self) -> Clock:
        values = {name: value for name, value in self.form.value().items() if name in Clock.model_fields}
        return self._clock.but(**values, effects=self.effects.value())

    def command(self) -> SetClock:
        return SetClock(clock=self.record(), old=self._key, in_campaign=self.form.value()["in_campaign"])


class TriggerDialog(_ScheduledDialog):
    """A new trigger, perhaps on a `span` or a `creature`; or the one under a `key`."""

    def __init__(
        self, seat: QtSeat, parent: QWidget, key: Key | None = None, span: str = "", creature: str = ""
    ) -> None:
        super().__init__(seat, parent, "Edit the trigger" if key else "New trigger", "Save" if key else "Arm it")
        play, hold = seat.play, self.form.hold
        old = scheduled_at(play, key) if key else None
        foes = (each.id for each in play.present() if each.side == "foes")
        clocks = clock_choices(play)
        self._on_creature = bool(creature)
        self._trigger = Trigger(
            id="",
            when="drops" if creature else "enters" if span else "round",
            round=play.ruleset.effects.round_number(play) + 1,
            span=span or (play.place(creature).span if creature else _usual_span(seat)),
            creature=creature or seat.target or next(foes, ""),
            clock=str(clocks[0].value) if clocks else "",
        )
        if isinstance(old, Trigger):
            self._trigger = old
        choose = partial(ChoiceInput, letters=18, unlisted="Choose…")
        side = hold("side", "Who enters", ChoiceInput({key: capitalised(text) for key, text in SIDES.items()}, 0))
        self._rows = {
            "round": frame(_named("Round", hold("round", "Round", NumberInput(1, 999)))),
            "enters": frame(row(side, _named("enters", hold("span", "Span", choose(span_choices(play)))))),
            "drops": frame(row(hold("creature", "Creature", choose(creature_choices(play.present()))))),
            "clock": frame(row(hold("clock", "Clock", choose(clocks)))),
        }
        self.presets = {name: button(name, partial(self._start_from, name), "chip") for name in presets(play, "", "")}
        self.arrange(
            "Then",
            *([] if key else [_named("Start from", *self.presets.values(), None)]),
            _named("Name", hold("name", "Name", LineInput("For you alone, and optional", 200))),
            _named("When", hold("when", "When", SegmentsInput(_WHEN)), None),
            row(
                *self._rows.values(),
                hold("repeats", "Every time", FlagInput("Every time"), "Otherwise it fires once."),
                None,
                spacing=12,
            ),
        )
        self._show(self._trigger)
        self.form.inputs["name"].setFocus()

    def _show(self, trigger: Trigger) -> None:
        self.form.set_value(dict(trigger))
        self.effects.set_value(tuple(as_effects(trigger.effects)))
        self.refresh()

    def _start_from(self, name: str) -> None:
        now = self.record()
        preset = presets(self.seat.play, now.span, now.creature)[name].but(clock=now.clock)
        keeps_moment = self._on_creature or now.when == "clock"
        self._show(preset.but(when=now.when, repeats=False) if keeps_moment else preset)

    def likely(self) -> dict[str, object]:
        now = self.record()
        return self.about(now.span) | ({"whom": "cause"} if now.when == "enters" else {})

    def refresh(self) -> None:
        for when, fields in self._rows.items():
            fields.setVisible(when == self.form.value()["when"])
        super().refresh()

    def record(self) -> Trigger:
        values = {name: "" if value is None else value for name, value in self.form.value().items()}
        return self._trigger.but(**values, effects=self.effects.value())

    def command(self) -> SetTrigger:
        return SetTrigger(trigger=self.record())
