"""The bar over the map while the GM looks at the past."""

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QFrame, QSlider

from vtt.errors import UserError
from vtt.seats.timeline import Timeline
from vtt.ui import theme
from vtt.ui.bindings import PRESENT
from vtt.ui.map import MapView
from vtt.ui.panels.log import Log
from vtt.ui.shell.notices import Banners
from vtt.ui.timeline.rewinding import rewind, time_words
from vtt.ui.widgets import Elided, button, called, column, label, row, tip
from vtt.ui.widgets.keys import key_name
from vtt.words import counted

BEAT_MS = 1300
"""How long each moment stays while the log plays."""


class TimeBar(QFrame):
    def __init__(self, view: MapView, log: Log, banners: Banners) -> None:
        super().__init__()
        self.seat, self._view, self._log, self._banners = view.seat, view, log, banners
        banners.column.addWidget(self)
        self._moments: Timeline | None = None
        self._at = 0
        self._timer = QTimer(self, interval=BEAT_MS)
        self._timer.timeout.connect(self._beat)
        self.setProperty("role", "banner")
        self.setAccessibleName("Timeline")
        self.when, self.what, self.count = label(role="heading"), Elided(), label(role="muted")
        self.what.setFont(theme.font(13, bold=True))
        self.back = button("", self.step_back, icon="back", about=f"Step back ({key_name('Alt+Left')})")
        self.play = button("", self.toggle_playing, icon="play")
        self.forward = button("", self.step_forward, icon="forward", about=f"Step forward ({key_name('Alt+Right')})")
        self.slider = called("Moment in the log", QSlider(Qt.Orientation.Horizontal))
        self.slider.valueChanged.connect(self._slid)
        self.rewind = button("Rewind to here", self.rewind_here, about="Play on from here. What came after is kept.")
        self.present = button(
            "Return to the present", self.leave, "primary", about=f"Change nothing ({key_name(PRESENT)})"
        )
        words = row(self.when, self.what, self.count, spacing=10)
        words.setStretch(1, 1)
        controls = row(self.back, self.play, self.forward, self.slider, self.rewind, self.present)
        controls.setStretch(3, 1)
        self.setLayout(column(words, controls, margin=8, spacing=5))
        self._set_playing(False)
        self.hide()
        self.seat.changed.connect(self._follow)
        self.seat.mode_changed.connect(self._follow)

    @property
    def step(self) -> int | None:
        """The step that is being looked at; None in the present."""
        return self._moments.entries[self._at].step if self._moments else None

    def look_at(self, step: int | None) -> None:
        """Show the table just after a step of the log, or with None after the last."""
        self._set_playing(False)
        try:
            moments = self._moments or self.seat.timeline()
            index = len(moments.entries) - 1 if step is None else moments.index_of(step)
        except UserError as error:
            self.seat.say(str(error))
            return
        if index is None or index < 0:
            self.seat.say("That is no longer in the log." if step else "Nothing has happened in this scene yet.")
        else:
            self.seat.set_building(False)
            self._show(moments, index)

    def step_back(self) -> None:
        self._set_playing(False)
        if self._moments is None:
            self.look_at(None)
        elif self._at:
            self._show(self._moments, self._at - 1)

    def step_forward(self) -> None:
        self._set_playing(False)
        if self._moments and self._at + 1 < len(self._moments.entries):
            self._show(self._moments, self._at + 1)
        else:
            self.leave()

    def toggle_playing(self) -> None:
        self._set_playing(self._moments is not None and not self._timer.isActive())
        if self._timer.isActive():
            self._beat()

    def leave(self) -> None:
        self._set_playing(False)
        self._moments = None
        if self.isAncestorOf(self.window().focusWidget()):
            self._view.setFocus()
        self.hide()
        self._banners.take("rewind")
        self._log.mark(None)
        if self.seat.past is not None:
            self.seat.look_at(None)

    def rewind_here(self) -> None:
        self._set_playing(False)
        if (step := self.step) is not None:
            rewind(self.seat, self._banners, step)

    def _set_playing(self, playing: bool) -> None:
        if playing:
            self._timer.start()
        else:
            self._timer.stop()
        self.play.setIcon(theme.icon("pause" if playing else "play"))
        self.play.setAccessibleName("Pause" if playing else "Play forward from here")
        self.play.setToolTip(tip(self.play.accessibleName()))

    def _beat(self) -> None:
        if self._moments and self._at + 1 < len(self._moments.entries):
            self._show(self._moments, self._at + 1)
        if self._moments is None or self._at + 1 == len(self._moments.entries):
            self._set_playing(False)

    def _slid(self, index: int) -> None:
        if self._moments and index != self._at:
            self._set_playing(False)
            self._show(self._moments, index)

    def _show(self, moments: Timeline, index: int) -> None:
        try:
            index += 0 if index else moments.reach_back()
            past = moments.table_at(index)
        except UserError as error:
            self.leave()
            self.seat.say(str(error))
            return
        moment = moments.entries[index]
        # Moves and dice are shown as they were only on the way forward.
        onward = index > 0 and moments.entries[index - 1].step == self.step
        self._moments, self._at = moments, index
        self._banners.take("rewind")
        self.seat.look_at(past, moment.events if onward else ())
        self._log.mark(moment.step)
        self.when.setText(f"LOOKING BACK · {time_words(moments.time_of(moment.step)).upper()}")
        self.what.setText(moment.events[0].text)
        later = len(moments.entries) - 1 - index
        self.count.setText(f"{counted(later, 'step')} ago" if later else "the last step")
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, len(moments.entries) - 1)
            self.slider.setValue(index)
        self.back.setEnabled(index > 0)
        self.play.setEnabled(later > 0)
        self.rewind.setEnabled(moments.can_rewind(moment.step))
        self.show()

    def _follow(self) -> None:
        seat = self.seat
        if self._moments is None:
            return
        if seat.past is None or seat.building or not self._moments.in_view:
            self.leave()
        elif (past := self._moments.with_todays_notes(seat.past)) is not seat.past:
            seat.look_at(past)

    def take_over(self, old: "TimeBar") -> None:
        if old.step is not None:
            self.look_at(old.step)
