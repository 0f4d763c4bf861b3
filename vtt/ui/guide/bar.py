"""The guide's bar. It lies above the map, so that it covers nothing, and moves on when its step has been done."""

from importlib import import_module

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame

from vtt.seats import ChangeSet
from vtt.ui import theme
from vtt.ui.guide import progress
from vtt.ui.guide.ring import Ring
from vtt.ui.guide.steps import Cue, GuideStep, Learner
from vtt.ui.map import MapView
from vtt.ui.shell.notices import Banners
from vtt.ui.shell.parts import Parts
from vtt.ui.story.start import StoryControls
from vtt.ui.widgets import button, column, frame, label, row


class Guide(QFrame):
    def __init__(self, learner: Learner, view: MapView, story: StoryControls, banners: Banners, parts: Parts) -> None:
        super().__init__()
        self.seat = seat = learner.seat
        self._learner, self._story, self._parts = learner, story, parts
        self.steps: tuple[GuideStep, ...] = import_module(f"vtt.ui.{seat.play.ruleset.id}.guide").STEPS
        self.number = progress.step_of(seat)
        self.setProperty("role", "banner")
        self.setAccessibleName("Guide")
        self._count, self.title, self.text = label(role="heading"), label(role="strong"), label(wrap=True)
        self.text.setStyleSheet(f"font-size: {theme.px(14)}px")
        self.skip = button("Skip", lambda: self.go_to(self.number + 1), about="Go on to the next step")
        self.dismiss = button("", self.end, "flat", icon="close", about="Close the guide")
        head = frame(column(None, self._count, self.title, None, spacing=0))
        head.setFixedWidth(theme.px(126))
        layout = row(head, self.text, self.skip, self.dismiss, spacing=8)
        layout.setContentsMargins(theme.px(12), 0, theme.px(6), 0)
        layout.setStretchFactor(self.text, 1)
        self.setLayout(layout)
        # One height for all steps, so that the map holds still.
        self.setMinimumHeight(theme.px(60))
        banners.column.insertWidget(0, self)
        self.ring = Ring(view)
        # A cue names cards and buttons, which must have followed the change first.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._show)
        self.ring.moved.connect(self._soon.start)
        seat.changed.connect(self._check)
        for signal in (seat.selection_changed, seat.mode_changed, story.toggled):
            signal.connect(self._check)
        self._show()
        self._soon.start()

    def go_to(self, number: int) -> None:
        finished = number >= len(self.steps)
        self.number = progress.FINISHED if finished else number
        progress.keep(self.seat, self.number)
        self._show()
        if finished and progress.is_lesson(self.seat):
            self._parts.call("guide.welcome:Welcome.after_lesson")
        # The next step may have been done already.
        self._check()

    def end(self) -> None:
        self.number = progress.FINISHED
        progress.keep(self.seat, self.number)
        self._show()

    def _step(self) -> GuideStep | None:
        seat = self.seat
        here = progress.applies(seat) and not (seat.for_players or seat.building) and seat.past is None
        return self.steps[self.number] if here and self.number < len(self.steps) else None

    def _check(self, change: ChangeSet | None = None) -> None:
        done = (step := self._step()) and step.done(self._learner, change or ChangeSet())
        self._learner.asked = self.seat.prompt
        if done:
            self.go_to(self.number + 1)
        self._soon.start()

    def _cue(self, step: GuideStep) -> Cue:
        if self._story.showing:
            text = "A scene opens with a text to read aloud, and a goal. Read it, then click what the ring shows."
            return Cue(text, self._story.card.begin)
        return self._learner.answer() if self.seat.prompt and not step.answers else step.cue(self._learner)

    def _show(self) -> None:
        step = self._step()
        self.setVisible(step is not None)
        cue = self._cue(step) if step else Cue("")
        self.ring.point(cue)
        self.text.setText(cue.text)
        if step:
            self._count.setText(f"STEP {self.number + 1} OF {len(self.steps)}")
            self.title.setText(step.title)
            self.skip.setText("Skip" if self.number + 1 < len(self.steps) else "Done")
