"""The realm view: the islands' altitudes, which of them are sinking, and the calendar."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from vtt.campaign.calendar import DEEPEST, PassDays, days_left
from vtt.campaign.scenes import title_of
from vtt.model import Scene
from vtt.ui import theme
from vtt.ui.atlas.actions import edit_scene
from vtt.ui.atlas.realm_sky import RealmSky
from vtt.ui.forms.inputs import NumberInput
from vtt.ui.seat import QtSeat
from vtt.ui.shell.undo import UndoRedo
from vtt.ui.widgets import Elided, button, column, label, row
from vtt.ui.widgets.dialog import Dialog

_USUAL_DAYS = 10
"""An island that is set sinking has about so long, until the GM says otherwise."""


class Realm(Dialog):
    def __init__(self, seat: QtSeat, history: UndoRedo, window: QWidget) -> None:
        super().__init__(window, "Realm")
        self.seat = seat
        if seat.past is not None:
            seat.look_at(None)
        self.addActions([history.undo, history.redo])
        self.sky, self._area = RealmSky(seat), QScrollArea(widgetResizable=True)
        self._area.setWidget(self.sky)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.day, self.name, self.outlook = label(role="title"), Elided(role="strong"), Elided(role="muted")
        self._undo = history.undo
        self.undo = button("", self._undo.trigger, icon="undo", about="Undo")
        self.next_day = button("Next day", lambda: seat.do(PassDays()), "primary", about="Sinking islands go down")
        self.next_week = button("A week on", lambda: seat.do(PassDays(days=7)))
        self.altitude = NumberInput(DEEPEST, -DEEPEST, keyboardTracking=False).describe("Altitude")
        self.rate = NumberInput(DEEPEST, -DEEPEST, keyboardTracking=False, suffix=" a day")
        self.sink = button("", self._toggle_sinking)
        self.go = button("Open the scene", self._open)
        hint = Elided("Drag an island to change its altitude.", "muted")
        self._refusal = Elided(role="error")
        top = row(self.day, label(" "), hint, None, self._refusal, self.undo, self.next_week, self.next_day)
        bottom = row(column(self.name, self.outlook, spacing=0), spacing=8)
        bottom.setStretch(0, 1)
        bottom.addLayout(row(label("Altitude"), self.altitude, label("  Sinks by"), self.rate, self.sink))
        bottom.addLayout(row(self.go, button("Close", self.reject)))
        self.setLayout(column(top, self._area, bottom, margin=12, spacing=10))
        self.resize(QSize(theme.px(1240), theme.px(800)).boundedTo(window.size() * 0.92))
        self.altitude.on_change(self.sky.set_altitude)
        self.rate.describe("Altitude lost each day").on_change(self._set_sinking)
        self.sky.chosen.connect(self._on_chosen)
        self.sky.opened.connect(self._open)
        seat.changed.connect(self._refresh)
        seat.said.connect(self._on_said)
        self._refresh()
        self.sky.setFocus()

    @property
    def scene(self) -> Scene:
        return self.seat.play.campaign.scenes[self.sky.current]

    def showEvent(self, event: object) -> None:
        self._on_chosen()

    def _on_chosen(self) -> None:
        centre = self.sky.centre_of(self.scene).toPoint()
        self._area.ensureVisible(centre.x(), centre.y(), theme.px(110), 0)
        self._refresh()

    def _on_said(self, text: str) -> None:
        """The window's own notice would be hidden behind this dialog."""
        self._refusal.setText(text)

    def _refresh(self) -> None:
        scene, today = self.scene, self.seat.play.campaign.day
        self.day.setText(f"Day {today}")
        self.name.setText(title_of(scene))
        self._refusal.setText("")
        if left := days_left(scene):
            self.outlook.setText(f"It goes beneath the clouds on day {today + left}.")
        elif scene.altitude < 0:
            self.outlook.setText("It has sunk. Its scene can still be played.")
        else:
            self.outlook.setText("It is rising." if scene.sinking else "It holds its altitude.")
        self.altitude.set_value(scene.altitude)
        self.rate.set_value(scene.sinking)
        self.sink.setText("Hold it steady" if scene.sinking else "Set it sinking")
        self.sink.setAccessibleName(self.sink.text())
        self.undo.setEnabled(self._undo.isEnabled())
        self.undo.setToolTip(self._undo.toolTip())
        self.sky.setAccessibleDescription(f"{self.name.text()}, altitude {scene.altitude}. {self.outlook.text()}")

    def _toggle_sinking(self) -> None:
        self._set_sinking(0 if self.scene.sinking else max(1, self.scene.altitude // _USUAL_DAYS))

    def _set_sinking(self, rate: int) -> None:
        name = title_of(self.scene)
        title = f"Set {name} {'sinking' if rate > 0 else 'rising'}" if rate else f"Hold {name} steady"
        edit_scene(self.seat, self.scene.id, title, sinking=rate)

    def _open(self) -> None:
        if self.seat.show_scene(self.sky.current):
            self.accept()
