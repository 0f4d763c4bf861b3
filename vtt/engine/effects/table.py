"""The effects on the table itself: notes and clocks."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

import pydantic

from vtt.engine.clocks.ticking import clock_choices, clock_title, find_clock, missing_clock, tick
from vtt.engine.commands.journal import heading_of
from vtt.engine.effects.base import Cause, Effect
from vtt.engine.events import Event
from vtt.engine.play import Play
from vtt.engine.view_types import Choice, Field
from vtt.model import with_rows


class NoteEffect(Effect):
    """Open a note for the GM, or share it and show it to the players."""

    tag: ClassVar[str] = "effect.note"
    title: ClassVar[str] = "Show a note"
    note: str = ""
    to_players: bool = False

    def words(self, play: Play) -> str:
        note = play.campaign.notes.get(self.note)
        title = f"“{heading_of(note)}”" if note else "a missing note"
        return f"show {title} to the {'players' if self.to_players else 'GM'}"

    def fields(self, play: Play) -> Sequence[Field]:
        notes = sorted(play.campaign.notes.values(), key=lambda note: (note.scene != play.scene_id, heading_of(note)))
        choices = tuple(Choice(note.id, heading_of(note)) for note in notes)
        return Field("note", "Note", "one", choices), Field("to_players", "To the players too", "flag")

    def missing(self, play: Play) -> str | None:
        if self.note in play.campaign.notes:
            return None
        return "Its note is no longer in the journal." if self.note else "Write a note in the journal first."

    async def apply(self, play: Play, cause: Cause) -> None:
        note = play.campaign.notes[self.note]
        if self.to_players:
            play.campaign = play.campaign.but(notes=with_rows(play.campaign.notes, note.but(shared=True)))
        play.log(Event(text=f"Note: {heading_of(note)}", kind="gm", note=note.id, private=not self.to_players))


class TickEffect(Effect):
    tag: ClassVar[str] = "effect.tick"
    title: ClassVar[str] = "Tick a clock"
    clock: str = ""
    by: Annotated[int, pydantic.Field(ge=-99, le=99)] = 1

    def words(self, play: Play) -> str:
        return f"{clock_title(play, self.clock)}: " + f"{self.by:+}".replace("-", "−")

    def fields(self, play: Play) -> Sequence[Field]:
        return Field("clock", "Clock", "one", clock_choices(play)), Field("by", "Segments", "number", low=-99)

    def missing(self, play: Play) -> str | None:
        return missing_clock(play, self.clock)

    async def apply(self, play: Play, cause: Cause) -> None:
        if key := find_clock(play, self.clock):
            tick(play, key, self.by)
