"""What happened, as data. The log, the dice tray and the animations are drawn from events."""

import re
from typing import Literal

from vtt.model import Record, Spot, Text
from vtt.model.mentions import Mention

Outcome = Literal["success", "partial", "failure"]
OUTCOMES: tuple[Outcome, ...] = ("success", "partial", "failure")
GroundChange = Literal["collapse", "break-off", "shift", "reveal"]
_COUNTING = re.compile(r"(Round|Day|Evening) \d+($|:| dawns$| begins$| ends$)")


class Rolled(Record):
    """One die as it fell."""

    sides: int
    face: int
    name: str = ""
    kept: bool = True


class Line(Record):
    """One line of arithmetic under an event."""

    text: Text
    safe: Text | None = None
    """What players read while the foes' numbers are secret. By default, nothing."""
    notable: bool = False
    """The line belongs in the evening's recap."""


def plain(text: str) -> Line:
    """A line that holds no secret."""
    return Line(text=text, safe=text)


class Event(Record):
    """One entry in the log."""

    text: Text
    """A plain sentence, with no secret number in it."""
    lines: tuple[Line, ...] = ()
    kind: Literal["action", "shot", "move", "fall", "roll", "round", "gm"] = "action"
    outcome: Outcome | None = None
    actor: str | None = None
    targets: tuple[str, ...] = ()
    """Everyone else whom the entry names. The entry is kept from players who can't see them all."""
    mentions: tuple[Mention, ...] = ()
    """Those outside the party whom its words name. The players read each as they know it now."""
    dice: tuple[Rolled, ...] = ()
    reading: Text = ""
    """The dice in words, for the tray: 'higher of d8, d6 = 7'."""
    path: tuple[Spot, Spot] | None = None
    """The start and the end of the actor's move or fall."""
    ground: GroundChange | None = None
    """What happened to the map. Each viewer finds the place by comparing the scene as they know it."""
    note: str | None = None
    """A page of the journal that the window opens."""
    losses: tuple[tuple[str, str], ...] = ()
    """What each creature lost, for the map of those who don't know its numbers: ('kulu', '−2 Life')."""
    mends: int | None = None
    """The step whose losses and gains were taken back, so that it is not done twice."""
    heads: bool = False
    """The entry stands for the rest of its step, up to the next round, until it is opened."""
    notable: bool = False
    """The entry belongs in the evening's recap, as do those of the kind `round` that don't just count rounds."""
    private: bool = False
    """The entry is for the GM alone."""

    @property
    def only_counts(self) -> bool:
        """Whether the entry is a heading that counts rounds, days or evenings, and tells nothing else."""
        return self.kind == "round" and _COUNTING.match(self.text) is not None
