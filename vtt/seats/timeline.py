"""A scene's past, for the GM: its log as moments to step through, rewinding, and what was rewound."""

from itertools import groupby
from typing import NamedTuple

from vtt.document import Document, Future
from vtt.document.rewinding import Jump
from vtt.engine import Event
from vtt.model import Campaign
from vtt.storage.campaign_file.store import Report

PAGE = 300


class Moment(NamedTuple):
    step: int
    events: tuple[Event, ...]


class Timeline:
    """A scene's past. Moments are read from the newest back, only as far as is needed."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self.scene = document.scene_id
        self.entries: list[Moment] = []
        """Oldest first."""
        self.reach_back()

    @property
    def in_view(self) -> bool:
        return self._document.scene_id == self.scene

    def reach_back(self) -> int:
        """Read older moments in. Returns how many there were."""
        before = self.entries[0].step if self.entries else None
        page = groupby(self._document.log(PAGE, before, self.scene), key=lambda logged: logged.step)
        older = [Moment(step, tuple(logged.event for logged in some)) for step, some in page if step is not None]
        self.entries[:0] = older
        return len(older)

    def index_of(self, step: int) -> int | None:
        """A step's place among the moments; None for a step that is no longer in the log."""
        while self.entries and self.entries[0].step >= step and self.reach_back():
            pass
        return next((index for index, moment in enumerate(self.entries) if moment.step == step), None)

    def table_at(self, index: int) -> Campaign:
        """The campaign just after a moment."""
        return self.with_todays_notes(self._document.state_at(self.entries[index].step))

    def with_todays_notes(self, past: Campaign) -> Campaign:
        """The journal is no part of the table, and stays as it is today."""
        notes = self._document.campaign.notes
        return past if past.notes is notes else past.but(notes=notes)

    def time_of(self, step: int) -> float | None:
        return self._document.time_of(step)

    def can_rewind(self, step: int) -> bool:
        """Whether anything came after the step, and the campaign can be changed."""
        document, newest = self._document, next(self._document.steps(), None)
        later = document.pending_scene == self.scene or (newest is not None and newest.id != step)
        return later and not document.read_only

    def rewinding(self, step: int, report: Report) -> Jump:
        """Work out a rewind, on any thread."""
        return self._document.rewinding(step, report)

    def returning(self, future: Future | None, report: Report) -> Jump:
        """Work out recovering a future or, with None, redoing up to any step that would overwrite later work."""
        return self._document.returning(future, report)

    def jump(self, jump: Jump) -> None:
        self._document.jump(jump)

    def futures(self) -> list[Future]:
        return self._document.futures()

    @property
    def redo_label(self) -> str | None:
        return self._document.redo_label
