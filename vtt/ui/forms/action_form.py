"""The form for any action: its fields, with the cost, the odds and any bar kept up to date."""

from functools import partial
from typing import Any

from pydantic import ValidationError
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from vtt.engine import Action, Field
from vtt.errors import explain
from vtt.ui import theme
from vtt.ui.forms.choices import ChoiceInput, TicksInput
from vtt.ui.forms.groups import Form
from vtt.ui.forms.inputs import FlagInput, Input, LineInput, NumberInput
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import button, column, default_button, label, row, scrolling, tip
from vtt.ui.widgets.dialog import Dialog
from vtt.ui.widgets.odds_bar import OddsBar


def input_for(field: Field) -> Input[Any]:
    match field.kind:
        case "flag":
            return FlagInput(field.label)
        case "number":
            return NumberInput(field.low, field.high)
        case "text":
            return LineInput()
        case "one":
            return ChoiceInput(field.choices, 0, unlisted="")
        case "several":
            return TicksInput(field.choices)


class ActionForm(Dialog):
    """The dialog is not modal, so the map can still be looked at. It closes when the table changes under it."""

    edited = Signal(object)

    def __init__(self, seat: QtSeat, action: Action, parent: QWidget) -> None:
        super().__init__(parent, action.label)
        self.seat, self.action = seat, action
        self.inputs: dict[str, Input[Any]] = {}
        self._shown: tuple[Field, ...] | None = None
        self._title = label(role="strong", wrap=True)
        self._rule = label(role="muted", wrap=True)
        self._detail = label(wrap=True)
        self._why = label(role="error", wrap=True)
        self._odds = OddsBar()
        self._fields = scrolling(QWidget())
        self.go = default_button("Go", self._run)
        self.go.setMinimumWidth(theme.px(110))
        buttons = row(None, button("Cancel", self.reject), self.go)
        parts = self._title, self._rule, self._fields, self._detail, self._odds, self._why, buttons
        self.setLayout(column(*parts, margin=16, spacing=10))
        self.setMinimumWidth(theme.px(460))
        self._show()
        # Words are what the user has come to give: the other fields have their likeliest values.
        if text := next((each for each in self.inputs.values() if isinstance(each, LineInput)), None):
            text.setFocus()
            text.selectAll()
        seat.changed.connect(self.reject)
        seat.adviser.ready.connect(self._show_odds)

    def _show(self) -> None:
        action = self.action
        self._title.setText(action.label)
        for line, text in (
            (self._rule, action.tip),
            (self._detail, action.detail),
            (self._why, action.refusal and action.refusal.reason),
        ):
            line.setText(text or "")
            line.setVisible(bool(text))
        waivable = action.refusal is not None and action.refusal.waivable and not self.seat.for_players
        self.go.setText("Allow it anyway" if waivable else "Go")
        self.go.setEnabled(action.refusal is None or waivable)
        if action.fields != self._shown:
            self._build_fields()
        else:
            self._fill()
        self._show_odds()

    def _show_odds(self) -> None:
        advice = (
            self.seat.adviser.on_action(self.action.command)
            if self.seat.sees_odds and not self.action.refusal
            else None
        )
        self._odds.chances = advice.chances if advice else ()
        self._odds.setToolTip(tip(advice.tip) if advice else "")
        self._odds.setVisible(bool(self._odds.chances))
        self._odds.update()
        # A window doesn't grow by itself for wrapped text, or for odds that come late.
        if self.isVisible():
            self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def _build_fields(self) -> None:
        focused = next((name for name, widget in self.inputs.items() if widget.hasFocus()), "")
        page = Form()
        page.rows.setSpacing(-1)
        self._shown, self.inputs = self.action.fields, page.inputs
        for field in self.action.fields:
            page.add(field.name, field.label, input_for(field)).on_change(partial(self._set, field.name))
        self._fill()
        # The old page holds the input whose signal is being handled.
        old = self._fields.takeWidget()
        old.setParent(self)
        old.deleteLater()
        self._fields.setWidget(page)
        page.setAutoFillBackground(False)
        self._fields.setFixedHeight(
            min(page.sizeHint().height(), self.screen().availableGeometry().height() - theme.px(270))
        )
        self._fields.setMinimumWidth(min(page.minimumSizeHint().width() + theme.px(12), theme.px(760)))
        if focused in self.inputs:
            self.inputs[focused].setFocus()

    def _fill(self) -> None:
        for name, each in self.inputs.items():
            if not (isinstance(each, LineInput) and each.hasFocus()):
                each.set_value(getattr(self.action.command, name))

    def _set(self, name: str, value: object) -> None:
        try:
            command = self.action.command.checked(**{name: value})
        except ValidationError as error:
            self._why.setText(explain(error))
            self._why.show()
            self.go.setEnabled(False)
            return
        self.action = self.seat.describe(command)
        self._show()
        self.edited.emit(self.action)

    def _run(self) -> None:
        # The change that this makes closes the form.
        if self.isVisible() and self.seat.do(self.action.command, waive=self.action.refusal is not None):
            self.close()
