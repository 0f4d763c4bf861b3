"""The form for any action: its fields, with the cost, the odds and any bar kept up to date."""

from pydantic import ValidationError
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QGridLayout, QLineEdit, QSpinBox, QWidget

from vtt.engine import Action, Field
from vtt.errors import explain
from vtt.ui import theme
from vtt.ui.advice import OddsBar
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import button, caption, column, label, row, scrolling, tip
from vtt.ui.widgets.dialog import Dialog


class ActionForm(Dialog):
    """Not modal, so the map can still be looked at. It closes when the table changes under it."""

    edited = Signal(object)

    def __init__(self, seat: QtSeat, action: Action, parent: QWidget) -> None:
        super().__init__(parent, action.label)
        self.seat, self.action = seat, action
        self.inputs: dict[str, QWidget] = {}
        self._shown: tuple[Field, ...] | None = None
        self._title = label(role="strong", wrap=True)
        self._rule = label(role="muted", wrap=True)
        self._detail = label(wrap=True)
        self._why = label(role="error", wrap=True)
        self._odds = OddsBar()
        self._fields = scrolling(QWidget())
        self.go = button("Go", self._run, "primary")
        self.go.setDefault(True)
        self.go.setMinimumWidth(theme.px(110))
        buttons = row(None, button("Cancel", self.reject), self.go)
        parts = self._title, self._rule, self._fields, self._detail, self._odds, self._why, buttons
        self.setLayout(column(*parts, margin=16, spacing=10))
        self.setMinimumWidth(theme.px(460))
        self._show()
        # Words are what the user has come to give: the other fields have their likeliest values.
        if text := next((each for each in self.inputs.values() if isinstance(each, QLineEdit)), None):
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
            for field in action.fields:
                self._fill(field)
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
        self._shown, self.inputs = self.action.fields, {}
        page = QWidget()
        form = QFormLayout(page)
        form.setContentsMargins(0, 0, 0, 0)
        for field in self.action.fields:
            widget = self.inputs[field.name] = self._input(field)
            widget.setAccessibleName(field.label)
            form.addRow(label("" if field.kind == "flag" else field.label, "muted"), widget)
            self._fill(field)
        # The old page holds the input whose signal is being handled.
        old = self._fields.takeWidget()
        old.setParent(self)
        old.deleteLater()
        self._fields.setWidget(page)
        page.setAutoFillBackground(False)
        self._fields.setFixedHeight(min(page.sizeHint().height(), theme.px(380)))
        self._fields.setMinimumWidth(min(page.minimumSizeHint().width() + theme.px(12), theme.px(760)))
        if focused in self.inputs:
            self.inputs[focused].setFocus()

    def _input(self, field: Field) -> QWidget:
        name = field.name
        if field.kind == "flag":
            flag = QCheckBox(caption(field.label))
            flag.clicked.connect(lambda on: self._set(name, on))
            return flag
        if field.kind == "number":
            number = QSpinBox(minimum=field.low, maximum=field.high)
            number.valueChanged.connect(lambda value: self._set(name, value))
            return number
        if field.kind == "text":
            text = QLineEdit()
            text.textEdited.connect(lambda value: self._set(name, value))
            return text
        if field.kind == "one":
            choice = QComboBox()
            for index, pick in enumerate(field.picks):
                choice.addItem(f"{pick.label} ({pick.barred})" if pick.barred else pick.label)
                choice.setItemData(index, tip(pick.tip), Qt.ItemDataRole.ToolTipRole)
            choice.currentIndexChanged.connect(lambda index: self._set(name, field.picks[index].value))
            return choice
        return self._ticks(field)

    def _ticks(self, field: Field) -> QWidget:
        holder = QWidget()
        grid = QGridLayout(holder)
        grid.setContentsMargins(0, theme.px(2), 0, theme.px(2))
        columns = 2 if len(field.picks) > 4 and all(len(pick.label + pick.barred) < 26 for pick in field.picks) else 1
        for index, pick in enumerate(field.picks):
            box = QCheckBox(caption(f"{pick.label} ({pick.barred})" if pick.barred else pick.label))
            box.setToolTip(tip(pick.tip))
            box.clicked.connect(lambda on, value=pick.value: self._tick(field.name, value, on))
            grid.addWidget(box, *divmod(index, columns))
        return holder

    def _fill(self, field: Field) -> None:
        widget, value = self.inputs[field.name], getattr(self.action.command, field.name)
        with QSignalBlocker(widget):
            if isinstance(widget, QCheckBox):
                widget.setChecked(bool(value))
            elif isinstance(widget, QSpinBox):
                if widget.value() != value:
                    widget.setValue(value or 0)
            elif isinstance(widget, QLineEdit):
                if not widget.hasFocus():
                    widget.setText(value or "")
            elif isinstance(widget, QComboBox):
                widget.setCurrentIndex(next((n for n, pick in enumerate(field.picks) if pick.value == value), -1))
            else:
                for box, pick in zip(widget.findChildren(QCheckBox), field.picks, strict=True):
                    box.setChecked(pick.value in (value or ()))

    def _tick(self, name: str, value: object, on: bool) -> None:
        others = tuple(each for each in getattr(self.action.command, name) or () if each != value)
        self._set(name, (*others, value) if on else others)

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
