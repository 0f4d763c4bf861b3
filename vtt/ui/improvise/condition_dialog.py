"""A condition of any length, or of the GM's own making."""

from PySide6.QtWidgets import QWidget

from vtt.engine.commands.conditions import GiveCondition
from vtt.engine.commands.library import ForgetEntries
from vtt.engine.conditions.known import known_conditions, own_conditions
from vtt.engine.conditions.words import ICONS, icon_of, what_it_does
from vtt.errors import BadInput
from vtt.model.condition import LONGEST_NAME, MOST_ROUNDS, ActiveCondition
from vtt.ui import theme
from vtt.ui.forms.choices import SegmentsInput
from vtt.ui.forms.effects import EffectsInput
from vtt.ui.forms.groups import Form
from vtt.ui.forms.inputs import LineInput, NumberInput
from vtt.ui.improvise.chips import ChipChoice
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import button, column, frame, label, row, scrolling
from vtt.ui.widgets.dialog import CommandDialog
from vtt.words import listed

_BLANK = ActiveCondition.model_construct(name="")


class ConditionDialog(CommandDialog):
    def __init__(
        self, seat: QtSeat, parent: QWidget, creatures: tuple[str, ...], start: ActiveCondition | None
    ) -> None:
        super().__init__(
            seat, parent, f"A condition for {listed([seat.play.name(who) for who in creatures])}", "Give it"
        )
        self.creatures, self._icon = creatures, _BLANK.icon
        self.known = ChipChoice(lambda key: self._show(known_conditions(seat.play)[key]))
        self.icons = ChipChoice(self._set_icon)
        self.icons.offer((icon, "", icon.capitalize()) for icon in ICONS)
        for icon, chip in self.icons.buttons.items():
            chip.setIcon(theme.icon(icon_of(_BLANK.but(icon=icon))))
        self.until = SegmentsInput({"rounds": "Rounds", "rested": "Until rested", "removed": "Until removed"})
        self.rounds = NumberInput(1, MOST_ROUNDS).describe("Rounds", "One is counted off after each of its turns.")
        self.form = form = Form()
        form.rows.addRow(label("Start from", "muted"), self.known)
        self.name = form.add("name", "Name", LineInput("Soaked, Blinded, Blessed…", LONGEST_NAME))
        form.rows.addRow(label("Icon", "muted"), self.icons)
        form.rows.addRow(label("Lasts", "muted"), row(self.rounds, self.until, None))
        self.modifier = form.hold("modifier", "To its rolls", NumberInput(-99, 99))
        form.rows.addRow(label("To its rolls", "muted"), row(self.modifier, None))
        self.effects = form.add(
            "each_turn", "Each turn", EffectsInput(seat.play, lambda: {"whom": "cause"}, cause="Its bearer")
        )
        self.forget = button("Forget it", self._forget, about="Take it off the list. Whoever has it keeps it.")
        for each in (form, self.until, self.rounds):
            each.changed.connect(self._refresh)
        note = label(
            "One of your own is remembered, and is then in every creature's Condition menu.", "muted", wrap=True
        )
        self.lay_out(column(scrolling(frame(column(form, None))), note), 700, 420, self.forget)
        self._list_known()
        self._show(start or _BLANK)
        self.name.setFocus()

    def _list_known(self) -> None:
        play = self.seat.play
        self.known.offer((key, each.name, what_it_does(play, each)) for key, each in known_conditions(play).items())

    def _show(self, condition: ActiveCondition) -> None:
        self.form.set_value(dict(condition))
        self.until.set_value("rounds" if condition.rounds else condition.length)
        self.rounds.set_value(condition.rounds or _BLANK.rounds)
        self._set_icon(condition.icon)

    def _set_icon(self, icon: str) -> None:
        self._icon = icon
        self._refresh()

    def _own_entry(self) -> str | None:
        key = self.name.value().casefold()
        return next((entry for entry, each in own_conditions(self.seat.play).items() if each.key == key), None)

    def _refresh(self) -> None:
        self.icons.light([self._icon])
        self.known.light([self.name.value().casefold()])
        self.rounds.setEnabled(self.until.value() == "rounds")
        self.forget.setVisible(self._own_entry() is not None)
        self.check()

    def _forget(self) -> None:
        if (entry := self._own_entry()) and self.seat.do(ForgetEntries(entry=entry, name=self.name.value())):
            self._list_known()
            self._show(_BLANK)

    def command(self) -> GiveCondition:
        if not self.name.value():
            raise BadInput("Give it a name.")
        length = self.rounds.value() if self.until.value() == "rounds" else self.until.value()
        condition = ActiveCondition(**self.form.value(), icon=self._icon, length=length)
        return GiveCondition(creatures=self.creatures, condition=condition, remembered=True)
