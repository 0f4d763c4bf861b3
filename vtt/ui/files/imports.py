"""Reading a file for a campaign, for the window and the command line alike. Only a scene or a picture loads Qt."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from vtt.engine import Play
from vtt.engine.commands.journal import AddNotes
from vtt.engine.commands.library import entrance
from vtt.errors import about
from vtt.seats.files import ImportedFile
from vtt.storage.campaign_file.rows import picture_hash
from vtt.storage.campaign_file.store import Report, unreported
from vtt.storage.formats import Becomes
from vtt.storage.formats.foe_csv import foes_from_file
from vtt.storage.formats.hero_file import read_hero
from vtt.words import counted, listed


class ImportRequest(NamedTuple):
    path: Path
    play: Play
    in_window: bool = False
    """A hero then joins the scene, and not only the roster."""
    report: Report | None = None
    encoding: str | None = None
    sheet: str | None = None


def _scene(asked: ImportRequest) -> ImportedFile:
    from vtt.ui.atlas.imports import scene_from
    from vtt.ui.pictures.sources import Source

    with about(asked.path.name if asked.in_window else asked.path):
        return scene_from(Source(asked.path).read(), asked.path.stem, asked.play, asked.report)


def _hero(asked: ImportRequest) -> ImportedFile:
    play = asked.play
    hero = read_hero(play.ruleset, play.campaign, asked.path)
    command = hero.arrival(play.campaign, picture_hash, entrance(play, hero.creature.side) if asked.in_window else None)
    return ImportedFile(command, [hero.portrait] if hero.portrait else [], command.notes)


def _foes(asked: ImportRequest) -> ImportedFile:
    command = foes_from_file(asked.play.ruleset, asked.play.campaign, asked.path, asked.encoding, asked.sheet)
    return ImportedFile(command, (), command.notes)


def _notes(asked: ImportRequest) -> ImportedFile:
    from vtt.storage.formats.note_files import read_notes

    def picture(path: Path) -> bytes:
        from vtt.ui.pictures.intake import checked
        from vtt.ui.pictures.sources import Source

        return checked(
            Source(path).read(),
        ).data

    with about(asked.path.name if asked.in_window else asked.path):
        read = read_notes(asked.path, picture, asked.encoding, asked.report or unreported)
    had = asked.play.campaign.notes.values()
    same, titles = {(n.folder, n.title, n.text) for n in had}, {(n.folder, n.title) for n in had}
    fresh = tuple(note for note in read.notes if (note.folder, note.title, note.text) not in same)
    said = [f"{counted(len(fresh), 'note')} added to the journal."]
    if len(fresh) < len(read.notes):
        said.append(f"It already had {counted(len(read.notes) - len(fresh), 'note')}, word for word.")
    if twins := [note.title for note in fresh if (note.folder, note.title) in titles]:
        said.append(f"It now has two versions of {listed(twins[:5] + ['others'] * (len(twins) > 5))}.")
    return ImportedFile(AddNotes(notes=fresh), read.pictures, [*said, *read.notices])


READERS: dict[Becomes, Callable[[ImportRequest], ImportedFile]] = {
    "scene": _scene,
    "hero": _hero,
    "foes": _foes,
    "notes": _notes,
}
"""Each changes nothing, and so may run on any thread."""
