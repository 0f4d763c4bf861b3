"""Reading a file for a campaign, for the window and the command line alike. Only a scene loads Qt."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from vtt.engine import Play
from vtt.engine.commands.library import entrance
from vtt.errors import about
from vtt.seats.files import ImportedFile
from vtt.storage.campaign_file.rows import picture_hash
from vtt.storage.campaign_file.store import Report
from vtt.storage.formats import Becomes
from vtt.storage.formats.foe_csv import foes_from_file
from vtt.storage.formats.hero_file import read_hero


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


READERS: dict[Becomes, Callable[[ImportRequest], ImportedFile]] = {"scene": _scene, "hero": _hero, "foes": _foes}
"""Each changes nothing, and so may run on any thread."""
