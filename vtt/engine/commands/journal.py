"""The journal's commands. A note's text, pin and sharing are changed with `Edit`."""

from typing import ClassVar

from vtt.engine.command import Command, Giver
from vtt.engine.play import Play
from vtt.errors import Refused
from vtt.model import Note, fresh_id, with_rows, without
from vtt.notes.links import as_words
from vtt.words import counted


def heading_of(note: Note) -> str:
    """A note's title, or failing that its first words."""
    words = note.title.strip() or as_words(note.text)[:400].strip().partition("\n")[0].strip("#*_> ")[:60]
    return words or ("Untitled handout" if note.picture else "Untitled note")


class DeleteNote(Command):
    tag: ClassVar[str] = "delete-note"
    given_by: ClassVar[Giver] = "gm"
    note: str

    def label(self, play: Play) -> str:
        if self.note not in play.campaign.notes:
            raise Refused("That note is no longer in the journal.")
        return f"Delete {heading_of(play.campaign.notes[self.note])}"

    async def run(self, play: Play) -> None:
        play.campaign = play.campaign.but(notes=without(play.campaign.notes, self.note))


class AddNotes(Command):
    """Notes from files. Each gets an id of its own, so none replaces a note in the journal."""

    tag: ClassVar[str] = "add-notes"
    given_by: ClassVar[Giver] = "gm"
    notes: tuple[Note, ...]

    def label(self, play: Play) -> str:
        return f"Import {counted(len(self.notes), 'note')}"

    async def run(self, play: Play) -> None:
        notes = dict(play.campaign.notes)
        for note in self.notes:
            key = fresh_id(f"note {note.title}", notes)
            notes[key] = note.but(id=key)
        play.campaign = play.campaign.but(notes=with_rows({}, *notes.values()))
