"""A scene's log as moments to step through, read from the newest back only as far as is needed."""

from itertools import groupby
from typing import NamedTuple

from vtt.document import Document
from vtt.engine import Event
from vtt.model import Campaign

PAGE = 300


class Moment(NamedTuple):
    step: int
    events: tuple[Event, ...]


class Moments:
    def __init__(self, document: Document) -> None:
        self._document = document
        self.scene = document.scene_id
        self.entries: list[Moment] = []
        """Oldest first."""
        self.reach_back()

    def reach_back(self) -> int:
        """Read older moments in. Returns how many there were."""
        before = self.entries[0].step if self.entries else None
        page = groupby(self._document.log(PAGE, before, self.scene), key=lambda logged: logged.step)
        older = [Moment(step, tuple(logged.event for logged in some)) for step, some in page if step is not None]
        self.entries[:0] = older
        return len(older)

    def index_of(self, step: int) -> int | None:
        """None for a step that is no longer in the log."""
        while self.entries and self.entries[0].step >= step and self.reach_back():
            pass
        return next((index for index, moment in enumerate(self.entries) if moment.step == step), None)

    def table_at(self, index: int) -> Campaign:
        """The campaign just after a moment. The journal is no part of the table, and stays as it is today."""
        return self._document.state_at(self.entries[index].step).but(notes=self._document.campaign.notes)
