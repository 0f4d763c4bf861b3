"""What a guide is made of. Each game writes its own, in `ui/<game>/guide.py`."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from vtt.model import Spot
from vtt.seats import ChangeSet, Prompt
from vtt.ui.panels.action_bar import ActionBar
from vtt.ui.panels.character import CharacterPanel
from vtt.ui.panels.strip import ReactionStrip
from vtt.ui.seat import QtSeat
from vtt.ui.shell.top_bar import TopBar
from vtt.ui.tracker.bar import Tracker


class Cue(NamedTuple):
    """The one thing to do next."""

    text: str
    at: QWidget | str | None = None
    """A control, or the id of a creature for its token."""
    to: Spot | None = None
    """Where that token is to be dragged."""


class Learner:
    """The table in front of the learner, and the cues that any step may need."""

    def __init__(
        self,
        seat: QtSeat,
        tracker: Tracker,
        bar: ActionBar,
        strip: ReactionStrip,
        top: TopBar,
        character: CharacterPanel,
    ) -> None:
        self.character = character
        self.seat, self.tracker, self.bar, self.strip, self.top = seat, tracker, bar, strip, top
        self.asked: Prompt | None = None
        """The prompt that was open before the last change."""

    def is_up(self, who: str) -> bool:
        return who in self.seat.play.scene.placements and not self.seat.summary(who).down

    def has_undone(self, change: ChangeSet) -> bool:
        return bool(change.keys) and not change.events and self.seat.step_label("redo") is not None

    def select(self, who: str, text: str = "") -> Cue | None:
        """A click on a token might make it the target, so this points at the tracker where it can."""
        if self.seat.selected == who:
            return None
        card = self.tracker.heroes.buttons.get(who) or self.tracker.others.buttons.get(who)
        return Cue(f"{text} Click {self.seat.play.name(who)}, at the top.".strip(), card or who)

    def answer(self) -> Cue:
        """For a prompt that is not the step's subject."""
        strip = self.strip
        first = strip.buttons[0] if strip.buttons else None
        text = "The strip under the map has a question. Any answer will do here, and passing is always safe."
        return Cue(text, first if strip.default.isHidden() else strip.default)


class GuideStep(NamedTuple):
    title: str
    cue: Callable[[Learner], Cue]
    """Asked anew after every click, so that it leads on from wherever the learner has strayed to."""
    done: Callable[[Learner, ChangeSet], bool]
    answers: bool = False
    """Whether the step has its own cue for an open prompt."""
