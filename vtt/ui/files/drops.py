"""What becomes of files and pictures that are dropped or pasted on the map."""

from pathlib import Path

from vtt.seats.viewer import FOR_THE_GM
from vtt.storage.campaign_file import database
from vtt.storage.formats import hero_file
from vtt.storage.formats.foe_csv import foes_from_file
from vtt.storage.formats.scene_file import kind_of
from vtt.ui.atlas.actions import import_file
from vtt.ui.files.heroes import import_hero
from vtt.ui.files.opening import open_file
from vtt.ui.pictures.actions import lay_backdrop, set_portrait
from vtt.ui.pictures.sources import Source
from vtt.ui.seat import QtSeat
from vtt.ui.shell.window import MainWindow


def _add_foes(seat: QtSeat, path: Path) -> None:
    with seat.telling():
        command = foes_from_file(seat.play.ruleset, seat.play.campaign, path)
        if seat.do(command):
            seat.say(" ".join((f"{command.title}.", *command.notes)))


def receive(window: MainWindow, sources: list[Source], on: str | None = None) -> None:
    """One picture becomes a creature's portrait or the backdrop. Several, and maps and scenes, become new scenes."""
    seat = window.seat
    if seat.for_players:
        seat.say(FOR_THE_GM)
        return
    for source in sources:
        path = source.path
        kind = (kind_of(path) or path.suffix.lower()) if path else "picture"
        if path and kind == hero_file.ENDING:
            import_hero(seat, window, path)
        elif path and kind in (".csv", ".tsv"):
            _add_foes(seat, path)
        elif path and kind == database.SUFFIX:
            # The window is another one after this.
            open_file(window, path)
            return
        elif kind == "scene" or len(sources) > 1:
            import_file(seat, window, source)
        elif on:
            set_portrait(seat, window, on, source)
        else:
            lay_backdrop(window.map_view, source)
