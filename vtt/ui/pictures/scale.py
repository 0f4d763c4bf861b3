"""Saying how large the backdrop is, and where it lies."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QFormLayout, QWidget

from vtt.mapping.edits.backdrop import WIDEST, ScaleBackdrop
from vtt.model import Backdrop
from vtt.storage.formats.uvtt import METRES_PER_SQUARE
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import button, column, default_button, label, row
from vtt.ui.widgets.dialog import Dialog

_NARROWEST = 2.0


class ScaleDialog(Dialog):
    """Width, height and grid are three ways to give the one scale."""

    def __init__(self, seat: QtSeat, backdrop: Backdrop, parent: QWidget) -> None:
        super().__init__(parent, "Backdrop scale")
        self.seat, self._backdrop = seat, backdrop
        self._scale = backdrop.metres_per_pixel
        self._form = QFormLayout()
        longest = max(backdrop.width, backdrop.height)
        least, most = min(self._scale, _NARROWEST / longest), max(self._scale, WIDEST / longest)
        self.across = self._field("Width", least * backdrop.width, most * backdrop.width, " m")
        self.down = self._field("Height", least * backdrop.height, most * backdrop.height, " m")
        self.grid = self._field("A five-foot square", METRES_PER_SQUARE / most, METRES_PER_SQUARE / least, " pixels")
        self.east = self._field("Left edge", -100_000, 100_000, " m east")
        self.south = self._field("Top edge", -100_000, 100_000, " m south")
        self.east.setValue(backdrop.at[0])
        self.south.setValue(backdrop.at[1])
        self.spans = label("", "muted")
        self.with_spans = QCheckBox("The spans and all on them go with it")
        self.with_spans.setChecked(True)
        self.with_spans.setVisible(bool(seat.play.scene.spans))
        self._show_scale(None)
        for field in (self.across, self.down, self.grid):
            field.valueChanged.connect(partial(self._typed, field))
        self.done_button = default_button("Set the scale", self._apply)
        buttons = row(None, button("Cancel", self.reject), self.done_button)
        self.setLayout(column(self._form, self.spans, self.with_spans, buttons, margin=16, spacing=10))

    def _field(self, name: str, low: float, high: float, unit: str) -> QDoubleSpinBox:
        field = QDoubleSpinBox(decimals=2, minimum=max(low, 0.01) if low > 0 else low, maximum=high, suffix=unit)
        field.setAccessibleName(name)
        self._form.addRow(name, field)
        return field

    def _typed(self, field: QDoubleSpinBox, value: float) -> None:
        side = self._backdrop.width if field is self.across else self._backdrop.height
        self._scale = min(1000, METRES_PER_SQUARE / value if field is self.grid else value / side)
        self._show_scale(field)

    def _show_scale(self, typed_in: QDoubleSpinBox | None) -> None:
        across, down = self._scale * self._backdrop.width, self._scale * self._backdrop.height
        for field, value in ((self.across, across), (self.down, down), (self.grid, METRES_PER_SQUARE / self._scale)):
            if field is not typed_in:
                with QSignalBlocker(field):
                    field.setValue(value)
        span = self.seat.play.scene.span_metres
        self.spans.setText(f"That is {across / span:.1f} by {down / span:.1f} spans of {span:g} m.")

    def _apply(self) -> None:
        at = (self.east.value(), self.south.value())
        if self.seat.do(ScaleBackdrop(metres_per_pixel=self._scale, at=at, with_spans=self.with_spans.isChecked())):
            self.accept()
