"""History as it is saved.

Steps are only added, though typing may go on in the newest. An undo is one more step, which holds what it really
changed. Each scene has a track, whose undo and redo stacks are chains of steps through `parent`. So history is
read one step at a time, by id.
"""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from vtt.engine import Event
from vtt.model import Change, Key, Record, Text
from vtt.storage.campaign_file.records import Damaged, Data, decode, key_text

JOURNAL = ""
"""The track of steps that touch only notes."""

Count = Annotated[int, Field(ge=0, lt=2**53)]
Time = Annotated[float, Field(ge=0, lt=32e9)]
"""Seconds since 1970."""


def keys_text(keys: Iterable[Key]) -> str:
    """One key to a line, so that history can be scanned for them without unpacking each step."""
    return "\n".join(map(key_text, keys))


class Top(Record):
    """What must be known of a step to offer it for undo or redo."""

    id: Count
    label: Text
    is_edit: bool
    scenes: tuple[str, ...]
    """The scenes from which it can be undone."""
    involves: tuple[str, ...] = ()


class Pending(Record):
    """An action that waits at a prompt."""

    label: Text
    scene: str
    progress: dict[str, Any]
    """Read apart from the rest, because a command that no longer fits must not keep the file shut."""
    stops: Annotated[tuple[Count, ...], Field(min_length=1)]
    """How many entries `progress` had at each prompt."""
    reached: Count
    """How many of those prompts are not undone. At 0 the whole action is, and waits for a redo."""
    after: Count = 0
    """The origin of the step that it follows in its scene."""
    reopens: bool = False
    dice: dict[str, tuple[int, ...]] = Field(default_factory=dict)
    """Every roll so far by request id, so that going back never rolls again."""
    opening: Count = 0
    """How many entries repeat the action that it reopens. Edits among them are in the history already."""
    instead_of: "Pending | None" = None
    """The prompt that was open when a late offer was taken."""
    since: Count = 0
    """The prompt to which that offer led, from which undo returns there. 0 until it has led to one."""

    @property
    def so_far(self) -> "Pending":
        """The waiting action without the prompts that were undone."""
        return self.but(stops=self.stops[: self.reached])


class Typed(Record):
    """Words that took the place of others in a note."""

    note: str
    field: Literal["title", "text"]
    at: Count
    old: Text = ""
    new: Text = ""
    length: Count
    """The length of the whole field afterwards, by which undo knows that it has not changed since."""

    @property
    def key(self) -> Key:
        return ("notes", self.note)


def keys_in(step: Data) -> str:
    """`Step.keys`, from raw JSON."""
    typed = (("notes", each["note"]) for each in step.get("typed", ()))
    return keys_text([*(key for key, *_ in step.get("records", ())), *typed])


class Step(Top):
    """One gesture or action, or the undoing or redoing of one."""

    track: str
    scene: str
    """The scene that was in view."""
    time: Time
    origin: Count
    """The step that this undoes or redoes; otherwise its own id."""
    parent: Count = 0
    """The step beneath it on its stack; 0 for none."""
    depth: Count = 0
    """How many steps of its track lead up to it, itself included."""
    earlier: Count = 0
    """The step before it in the log."""
    reopens: bool = False
    """Whether the step is its parent's action, played again from a late offer."""
    events: tuple[Event, ...] = ()
    progress: dict[str, Any] | None = None
    """The action's command and answers, kept only when it has a late offer."""
    interrupted: Pending | None = None
    """The prompt that it put an end to without answering, which undoing it restores."""
    records: tuple[tuple[Key, Data | None, Data | None], ...] = ()
    """Each changed record, before and after."""
    typed: tuple[Typed, ...] = ()
    """Stands in for `records` in a step that only changed the words of notes."""

    @property
    def top(self) -> Top:
        return Top(id=self.id, label=self.label, is_edit=self.is_edit, scenes=self.scenes, involves=self.involves)

    @property
    def keys(self) -> str:
        return keys_text([*(key for key, _, _ in self.records), *(each.key for each in self.typed)])

    def changes(self) -> list[Change]:
        try:
            return [
                Change(key, None if old is None else decode(key, old), None if new is None else decode(key, new))
                for key, old, new in self.records
            ]
        except Damaged as error:
            raise Damaged(f"step {self.id}: {error}") from error


class LoggedStep(BaseModel, defer_build=True):
    """What the log needs of a step."""

    time: Time
    earlier: Count = 0
    events: tuple[Event, ...] = ()


class Future(Record):
    """Steps that were rewound past, and then left behind by other play."""

    tip: Count
    label: Text
    """The label of the future's last step."""
    steps: Count
    time: Time


class Track(Record):
    """Where one scene's history stands."""

    undo: Top | None = None
    redo: Top | None = None
    tip: Count = 0
    """The last step that redo would reach."""
    rewound: bool = False
    futures: tuple[Future, ...] = ()


class ScreenState(Record):
    """What the players are being shown. It is no part of history."""

    scene: str | None = None
    """The scene that they are held on while the GM prepares another."""
    blank: bool = False
    handout: str | None = None
    story: str | None = None
    """The scene whose read-aloud text and goal are on show."""
    opened: tuple[str, ...] = ()
    """The scenes whose story the GM has been shown, and which therefore open without it."""
    camera: Literal["gm", "action", "locked"] = "gm"
    side_view: bool = False
    log: bool = False
    realm: bool = False
    """The map of the realm takes the place of the scene, unless they are held on one."""
    town: bool = False
    """So does the town's page."""
    table_safe: bool = False
    """The GM's own window shows only what they may see."""


class Position(Record):
    """Where the table stands, apart from its records and tracks."""

    scene: str
    last: Count = 0
    """The id of the newest step."""
    horizon: Count = 0
    """Steps up to this id were dropped by compacting."""
    pending: Pending | None = None
    screen: ScreenState = ScreenState()
